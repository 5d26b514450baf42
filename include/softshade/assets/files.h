#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace softshade {

/// A file's bytes. Throws, naming the file and the cause, if it is missing, is no regular file or
/// is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::size_t maxBytes);

/// A file that is written in pieces and replaced in one step. Until `commit` returns, whether an
/// error is thrown or the process ends, the old file is whole and nothing else is left behind.
/// A symbolic link is followed and permissions are kept. A device or pipe is written to as it is.
class OutputFile {
 public:
  /// Throws at once if the path cannot be written.
  explicit OutputFile(const std::filesystem::path& file);
  ~OutputFile();

  /// Not buffered: each call goes to the system.
  void write(std::string_view bytes);
  void commit();

 private:
  class Draft;
  std::filesystem::path file_;
  std::unique_ptr<Draft> draft_;
};

/// An OutputFile written in one piece.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace softshade
