#include "study/server/live_scene.h"

#include "softshade/core/error.h"

namespace softshade {

LiveScene::LiveScene(std::filesystem::path file, LoadOptions options)
    : file_(std::move(file)), options_(std::move(options)), stamps_{{file_, stampOf(file_)}} {
  load();
  if (!error_.empty()) throw Error(error_);
}

bool LiveScene::refresh() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stampOf(file);
    changed |= now != stamp;
    stamp = now;
  }
  if (changed) load();
  return changed && error_.empty();
}

LiveScene::Stamp LiveScene::stampOf(const std::filesystem::path& file) {
  std::error_code missing;  // which gives a stamp of its own
  return {last_write_time(file, missing), file_size(file, missing)};
}

void LiveScene::load() {
  std::vector<std::filesystem::path> files{file_};
  LoadOptions options = options_;
  options.files = &files;
  error_.clear();
  try {
    scene_ = loadScene(file_, options);
  } catch (const Error& error) {
    error_ = error.what();
  }
  // A known file keeps its stamp from before loading, so that a change meanwhile is not missed.
  std::map<std::filesystem::path, Stamp> stamps;
  for (const std::filesystem::path& file : files) {
    stamps.emplace(file, stamps_.contains(file) ? stamps_.at(file) : stampOf(file));
  }
  stamps_ = std::move(stamps);
}

}  // namespace softshade
