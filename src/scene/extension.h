#pragma once

#include <filesystem>
#include <string>

namespace softshade {

/// With its dot, in lower case.
inline std::string extensionOf(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

}  // namespace softshade
