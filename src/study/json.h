#pragma once

#include <nlohmann/json.hpp>

namespace softshade {

/// Keeps keys in order, and prints a float as 0.7 and not as 0.699999988079071.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                  std::int64_t, std::uint64_t, float>;

/// Bytes that are not UTF-8, as a file's name or a comment may hold, become U+FFFD.
inline std::string textOf(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace softshade
