#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace softshade {

/// A file's bytes. Throws, naming the file and the cause, if it is missing, is no regular file or
/// is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::size_t maxBytes);

/// Replaces a file in one step. If this throws or the process ends, the old file is still whole.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace softshade
