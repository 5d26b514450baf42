#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "softshade/core/error.h"
#include "softshade/core/names.h"

namespace softshade {

/// Finds objects or lights by name. It is built on first use, so a scene that never refers to one
/// pays nothing.
template <class Element>
class NameIndex {
 public:
  NameIndex(const char* kind, const std::vector<Element>& elements)
      : kind_(kind), elements_(elements) {}

  /// Throws unless exactly one element has the name.
  std::size_t find(std::string_view name) {
    if (indices_.empty()) build();
    const auto entry = indices_.find(name);
    if (entry == indices_.end()) {
      std::vector<std::string> known;
      for (const Element& element : elements_) {
        if (!element.name.empty()) known.push_back(element.name);
      }
      throw Error(unknownName(kind_, name, known));
    }
    if (entry->second == ambiguous) {
      throw Error("several " + std::string(kind_) + "s are named \"" + std::string(name) + "\"");
    }
    return entry->second;
  }

 private:
  static constexpr std::size_t ambiguous = std::numeric_limits<std::size_t>::max();

  void build() {
    indices_.reserve(elements_.size());
    for (std::size_t i = 0; i < elements_.size(); ++i) {
      if (elements_[i].name.empty()) continue;
      const auto [entry, isNew] = indices_.try_emplace(elements_[i].name, i);
      if (!isNew) entry->second = ambiguous;
    }
  }

  const char* kind_;
  const std::vector<Element>& elements_;
  std::unordered_map<std::string_view, std::size_t> indices_;
};

}  // namespace softshade
