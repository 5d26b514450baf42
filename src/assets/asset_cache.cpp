#include "softshade/assets/asset_cache.h"

#include <sys/stat.h>

#include <array>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <variant>

#include "assets/input.h"
#include "core/tasks.h"
#include "softshade/assets/image_files.h"

namespace softshade {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t idleBytesKept = 64 << 20;
constexpr std::size_t latestKept = 8;  // whatever their size
/// Counted for every entry, which bounds their number.
constexpr std::size_t entryBytes = 64 << 10;

std::size_t bytesOf(const Texture& texture) {
  const TexelSheet& sheet = texture.sheet();
  const std::size_t rows = sheet.levels > 1 ? sheet.height * 3 / 2 : sheet.height;
  return rows * sheet.stride * bytesPerPixel(sheet.format);
}

std::size_t bytesOf(const Model& model) {
  std::size_t bytes = model.parts.size() * sizeof(ModelPart);
  std::set<const void*> counted{nullptr};
  for (const ModelPart& part : model.parts) {
    if (!counted.insert(part.mesh.get()).second) continue;
    const MeshData& data = part.mesh->data();
    bytes += [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); }(
                 data.positions, data.normals, data.tangents, data.uvs, data.colors, data.indices);
  }
  for (const ModelMaterial& slot : model.slots) {
    for (const TextureSlot* map : {&slot.colorMap, &slot.normalMap, &slot.emissionMap,
                                   &slot.metallicGlossMap, &slot.occlusionMap}) {
      if (counted.insert(map->texture.get()).second) bytes += bytesOf(*map->texture);
    }
  }
  return bytes;
}

/// Changes when the file does.
using Stamp = std::array<std::int64_t, 4>;

Stamp stampOf(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

using Key = std::pair<fs::path, std::variant<TextureOptions, ModelOptions>>;

/// The file's own name is kept, because a model looks for its textures beside a link to it.
fs::path resolveFolder(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::canonical(fs::absolute(file, error).parent_path(), error);
  return error ? file : folder / file.filename();
}

struct Entry {
  Key key;
  std::mutex mutex;  // held while loading; guards the rest
  std::shared_ptr<const void> asset;
  std::size_t bytes = 0;
  std::map<fs::path, Stamp> files;

  bool isFresh() const {
    for (const auto& [file, stamp] : files) {
      if (stampOf(file) != stamp) return false;
    }
    return asset != nullptr;
  }
};

}  // namespace

struct AssetCache::Entries {
  using List = std::list<std::shared_ptr<Entry>>;

  std::mutex mutex;
  List latestFirst;
  std::map<Key, List::iterator> index;
  std::size_t addedSinceSweep = 0;

  std::shared_ptr<Entry> find(const Key& key) {
    const std::lock_guard lock(mutex);
    const auto [place, isNew] = index.try_emplace(key);
    if (isNew) {
      // Less often as the list grows, so that a scene of many files loads in linear time.
      if (++addedSinceSweep * 256 > latestFirst.size()) dropIdle();
      latestFirst.push_front(std::make_shared<Entry>());
      latestFirst.front()->key = key;
    } else {
      latestFirst.splice(latestFirst.begin(), latestFirst, place->second);
    }
    place->second = latestFirst.begin();
    return latestFirst.front();
  }

  void dropIdle() {
    addedSinceSweep = 0;
    std::size_t idleCount = 0;
    std::size_t idleBytes = 0;
    latestFirst.remove_if([&](const std::shared_ptr<Entry>& entry) {
      if (entry.use_count() > 1) return false;
      const std::lock_guard lock(entry->mutex);
      if (entry->asset.use_count() > 1) return false;
      idleBytes += entryBytes + entry->bytes;
      return ++idleCount > latestKept && idleBytes > idleBytesKept && index.erase(entry->key) > 0;
    });
  }

  template <class Asset, class Options, class Load>
  std::shared_ptr<const Asset> get(const fs::path& file, Options options, Load load) {
    const std::shared_ptr<Entry> entry = find({resolveFolder(file), options});
    const std::lock_guard lock(entry->mutex);
    if (!entry->isFresh()) {
      entry->asset = nullptr;
      entry->bytes = 0;
      entry->files = {{file, stampOf(file)}};
      std::vector<fs::path> files;
      const auto stampFiles = [&] {
        for (const fs::path& path : files) entry->files.try_emplace(path, stampOf(path));
      };
      try {
        // As a task, the load cannot pick up another scene's request for the lock that it holds.
        runTasks(1, [&](std::size_t) { entry->asset = load(files); });
      } catch (...) {
        stampFiles();
        throw;
      }
      stampFiles();
      entry->bytes = bytesOf(*static_cast<const Asset*>(entry->asset.get()));
    }
    return std::static_pointer_cast<const Asset>(entry->asset);
  }
};

AssetCache::AssetCache() : entries_(std::make_unique<Entries>()) {}

AssetCache::~AssetCache() = default;

std::shared_ptr<const Texture> AssetCache::texture(const fs::path& file, TextureOptions options) {
  return entries_->get<Texture>(file, options, [&](std::vector<fs::path>& /*files*/) {
    const Image image = loadImage(file);
    return assets::blaming(file, [&] { return std::make_shared<const Texture>(image, options); });
  });
}

std::shared_ptr<const Model> AssetCache::model(const fs::path& file, ModelOptions options) {
  return entries_->get<Model>(
      file, options, [&](std::vector<fs::path>& files) { return loadModel(file, options, files); });
}

std::vector<fs::path> AssetCache::modelFiles(const fs::path& file, ModelOptions options) {
  const std::shared_ptr<Entry> entry = entries_->find({resolveFolder(file), options});
  const std::lock_guard lock(entry->mutex);
  std::vector<fs::path> files;
  files.reserve(entry->files.size());
  for (const auto& [path, stamp] : entry->files) files.push_back(path);
  return files;
}

}  // namespace softshade
