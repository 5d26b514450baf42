// Finds a suite's files, and the folder of scenes that the references mirror.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "softshade/golden/suite.h"

namespace softshade {

// Both are false for a path that cannot be looked at.
bool isFolder(const std::filesystem::path& path);
bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Those under `folder` whose extension is `extension` in any case, sorted. Follows links, and
/// skips names that begin with a dot.
std::vector<std::filesystem::path> findFiles(const std::filesystem::path& folder,
                                             std::string_view extension);

/// `path` as seen from `root`, by their names alone. Empty for the root itself.
std::filesystem::path pathFrom(const std::filesystem::path& root,
                               const std::filesystem::path& path);

/// The root for the scenes of `folder`. That is the folder itself, unless the options name one, or
/// the references show it to be part of a suite: scenes/water beside references/water.
std::filesystem::path rootOf(const std::filesystem::path& folder, const SuiteOptions& options);

/// Throws if writing the reference of a scene that was named by itself could replace the reference
/// of a scene with the same name further up.
void checkOnlyNamesake(const std::filesystem::path& scene, const std::filesystem::path& root);

}  // namespace softshade
