#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "softshade/scene/scene_file.h"

namespace softshade {

/// A scene that follows its files. While they are broken, it stays as it last loaded.
class LiveScene {
 public:
  /// Throws if the scene does not load.
  LiveScene(std::filesystem::path file, LoadOptions options);

  /// Loads again if a file has changed. Returns whether that gave a new scene.
  bool refresh();

  const Scene& scene() const { return scene_; }
  /// Why the files do not load; empty if they do.
  const std::string& error() const { return error_; }

 private:
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp stampOf(const std::filesystem::path& file);
  void load();

  std::filesystem::path file_;
  LoadOptions options_;
  Scene scene_;
  std::string error_;
  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace softshade
