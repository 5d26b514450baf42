#include "softshade/core/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace softshade {
namespace {

constexpr std::size_t longestShown = 80;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Levenshtein's, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::string extensionOf(const std::filesystem::path& file) {
  return lowercase(file.extension().string());
}

std::string unknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string> known) {
  const std::string_view shown = name.substr(0, longestShown);
  std::string message = fmt::format("unknown {} \"{}\"", kind, shown);
  if (known.empty()) return message;
  const auto nearest = std::ranges::min_element(known, {}, [&](std::string_view candidate) {
    // A bare "Freeze" is nearest to "Custom/Freeze".
    candidate = candidate.substr(0, longestShown);
    const std::string_view last = candidate.substr(candidate.rfind('/') + 1);
    return std::min(editDistance(shown, candidate), editDistance(shown, last));
  });
  return fmt::format("{}; did you mean \"{}\"?", message, *nearest);
}

}  // namespace softshade
