#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "softshade/scene/scene.h"

namespace softshade {

/// Finds objects by name. Its index is built on first use, so a scene with no parents pays nothing.
class ObjectNames {
 public:
  explicit ObjectNames(const std::vector<Object>& objects) : objects_(objects) {}

  /// Throws unless exactly one object has the name.
  std::size_t find(std::string_view name);

 private:
  const std::vector<Object>& objects_;
  std::unordered_map<std::string_view, std::size_t> indices_;
};

}  // namespace softshade
