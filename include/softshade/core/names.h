#pragma once

#include <span>
#include <string>
#include <string_view>

namespace softshade {

/// The message for a misspelt name: `unknown key "positon"; did you mean "position"?`.
std::string unknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string> known);

}  // namespace softshade
