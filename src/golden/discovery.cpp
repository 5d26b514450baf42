#include "golden/discovery.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>

#include "softshade/core/error.h"

namespace softshade {
namespace {

namespace fs = std::filesystem;

/// Absolute, with no dots and no separator at the end.
fs::path fullPath(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path();
}

/// `above` holds the folders that lead here, so that a link back to one of them is not followed.
void collect(const fs::path& folder, const std::string& extension, std::vector<fs::path>& above,
             std::vector<fs::path>& files) {
  const fs::path real = fs::canonical(folder);
  if (std::ranges::find(above, real) != above.end()) return;
  above.push_back(real);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (path.filename().native().starts_with('.')) continue;
    if (isFolder(path)) {
      collect(path, extension, above, files);
    } else if (strcasecmp(path.extension().c_str(), extension.c_str()) == 0) {
      files.push_back(path);
    }
  }
  above.pop_back();
}

}  // namespace

bool isFolder(const fs::path& path) {
  std::error_code unused;
  return fs::is_directory(path, unused);
}

bool sameFile(const fs::path& a, const fs::path& b) {
  std::error_code unused;
  return a == b || fs::equivalent(a, b, unused);
}

std::vector<fs::path> findFiles(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> above;
  std::vector<fs::path> files;
  try {
    collect(folder, std::string(extension), above, files);
  } catch (const fs::filesystem_error& error) {
    throw Error(error.path1().empty() ? folder : error.path1(),
                "cannot list the folder: " + error.code().message());
  }
  std::ranges::sort(files);
  return files;
}

fs::path pathFrom(const fs::path& root, const fs::path& path) {
  const fs::path relative = fullPath(path).lexically_relative(fullPath(root));
  if (relative.empty() || *relative.begin() == "..") {
    throw Error(path, "it lies outside the root " + root.string());
  }
  return relative == "." ? fs::path() : relative;
}

fs::path rootOf(const fs::path& folder, const SuiteOptions& options) {
  if (options.root) return *options.root;
  fs::path root = folder;
  fs::path ancestor = folder;
  fs::path tail;
  for (fs::path rest = fullPath(folder); rest.has_filename(); rest = rest.parent_path()) {
    tail = rest.filename() / tail;
    ancestor = (ancestor / "..").lexically_normal();
    // If the folder has such a subfolder itself, that is what the references mirror.
    if (isFolder(options.references / tail) && !isFolder(folder / tail)) root = ancestor;
  }
  return root;
}

void checkOnlyNamesake(const fs::path& scene, const fs::path& root) {
  const fs::path name = pathFrom(root, scene);
  for (fs::path folder = fullPath(root); folder.has_filename();) {
    folder = folder.parent_path();
    std::error_code unused;
    if (!fs::exists(folder / name, unused)) continue;
    throw Error(scene, fmt::format("its reference may be that of {}; say with --root which folder "
                                   "the references mirror",
                                   (folder / name).string()));
  }
}

}  // namespace softshade
