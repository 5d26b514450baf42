#include "scene/object_names.h"

#include <fmt/core.h>

#include <limits>
#include <string>

#include "softshade/core/error.h"
#include "softshade/core/names.h"

namespace softshade {

std::size_t ObjectNames::find(std::string_view name) {
  constexpr std::size_t shared = std::numeric_limits<std::size_t>::max();
  if (indices_.empty()) {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (objects_[i].name.empty()) continue;
      const auto [entry, isNew] = indices_.try_emplace(objects_[i].name, i);
      if (!isNew) entry->second = shared;
    }
  }
  const auto entry = indices_.find(name);
  if (entry == indices_.end()) {
    std::vector<std::string> known;
    for (const Object& object : objects_) {
      if (!object.name.empty()) known.push_back(object.name);
    }
    throw Error(unknownName("object", name, known));
  }
  if (entry->second == shared) throw Error(fmt::format("several objects are named \"{}\"", name));
  return entry->second;
}

}  // namespace softshade
