#pragma once

#include <filesystem>

#include "common.h"

namespace generator {

/// Where the assets go.
class Folder {
 public:
  explicit Folder(std::filesystem::path path) : path_(std::move(path)) {}

  /// As OBJ, mirrored in X so that importing it mirrors it back.
  void save(const std::filesystem::path& name, const MeshData& mesh) const;
  /// As JPEG or PNG, whichever the name says.
  void save(const std::filesystem::path& name, const Image& image) const;

 private:
  void write(const std::filesystem::path& name, std::string_view bytes) const;

  std::filesystem::path path_;
};

// Each of these makes one group of assets.
void makeDragon(const Folder& folder);
void makeWitch(const Folder& folder);
void makeGlen(const Folder& folder);
void makeStreams(const Folder& folder);
void makeProps(const Folder& folder);
void makeMasonry(const Folder& folder);
void makeSkies(const Folder& folder);

}  // namespace generator
