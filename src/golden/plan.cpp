// Decides which cases a run has, and which reference belongs to each.
#include "golden/plan.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <set>

#include "golden/discovery.h"
#include "softshade/core/error.h"
#include "softshade/scene/scene_file.h"

namespace softshade {
namespace {

namespace fs = std::filesystem;

using Cases = std::vector<PlannedCase>;

struct Found {
  Cases scenes;
  std::set<fs::path> mirrors;  // folders of references, all of whose scenes were found
};

void findScenes(const fs::path& given, const SuiteOptions& options, Found& found) {
  if (given.empty()) throw Error("a scene's path is empty");
  const bool whole = isFolder(given);
  const fs::path folder = whole ? given : given.has_parent_path() ? given.parent_path() : ".";
  const fs::path root = rootOf(folder, options);
  if (options.update && sameFile(root, options.references)) {
    throw Error(options.references,
                "references need a folder of their own: beside the scenes, an update could replace "
                "a texture");
  }
  if (options.update && !whole && !options.root) checkOnlyNamesake(given, root);

  const std::vector<fs::path> files = whole ? findFiles(given, ".toml") : std::vector{given};
  if (files.empty()) throw Error(given, "the folder holds no scenes (*.toml)");
  for (const fs::path& file : files) {
    found.scenes.push_back({pathFrom(root, file).replace_extension(), file, root});
  }
  if (whole) found.mirrors.insert(options.references / pathFrom(root, given));
}

Cases casesOf(PlannedCase scene) {
  Cases cases{scene};
  try {
    const SceneFile file(scene.scene);
    for (const SceneCase& sceneCase : file.cases()) {
      cases.push_back({scene.name + "." + sceneCase.name, scene.scene, scene.root, sceneCase.name});
    }
  } catch (const std::exception& error) {
    scene.problem = error.what();
    scene.parsed = false;
    cases = {scene};
  }
  return cases;
}

/// Sorted, and each once although its scene was named twice.
Cases allCases(const Cases& scenes) {
  std::vector<Cases> perScene(scenes.size());
  tbb::parallel_for(std::size_t{0}, scenes.size(),
                    [&](std::size_t i) { perScene[i] = casesOf(scenes[i]); });
  Cases cases;
  for (Cases& some : perScene) std::ranges::move(some, std::back_inserter(cases));
  std::ranges::stable_sort(cases, {}, &PlannedCase::name);
  const auto repeats = std::unique(cases.begin(), cases.end(), [](const auto& a, const auto& b) {
    return a.name == b.name && sameFile(a.scene, b.scene);
  });
  cases.erase(repeats, cases.end());
  return cases;
}

/// Two cases with one reference would accept each other's picture, so neither runs.
void refuseSharedReferences(Cases& cases, const SuiteOptions& options) {
  for (std::size_t i = 1; i < cases.size(); ++i) {
    PlannedCase& a = cases[i - 1];
    PlannedCase& b = cases[i];
    if (a.name != b.name) continue;
    const std::string problem = fmt::format(
        "{} and {} would share the reference {}; rename one, or give a --root that holds both",
        a.scene.string(), b.scene.string(), referenceOf(a, options).string());
    for (PlannedCase* planned : {&a, &b}) planned->problem = planned->problem.value_or(problem);
  }
}

std::vector<fs::path> unownedReferences(const Cases& cases, const std::set<fs::path>& mirrors,
                                        const SuiteOptions& options) {
  const auto named = [&](const std::string& name) {
    const auto found = std::ranges::lower_bound(cases, name, {}, &PlannedCase::name);
    return found != cases.end() && found->name == name ? &*found : nullptr;
  };
  const auto isOwned = [&](fs::path path) {
    if (path.extension() != ".png") return false;
    if (named(path.replace_extension())) return true;
    // A scene that does not parse may have any case.
    while (path.has_extension()) {
      const PlannedCase* const scene = named(path.replace_extension());
      if (scene && !scene->parsed) return true;
    }
    return false;
  };

  std::set<fs::path> unowned;
  for (const fs::path& mirror : mirrors) {
    if (!isFolder(mirror)) continue;
    for (const fs::path& file : findFiles(mirror, ".png")) {
      if (!isOwned(pathFrom(options.references, file))) unowned.insert(file);
    }
  }
  return {unowned.begin(), unowned.end()};
}

void applyFilters(Cases& cases, const SuiteOptions& options) {
  if (options.filters.empty()) return;
  // A scene that does not parse always stays: one of its cases may be the one that is wanted.
  const auto keeps = [&](const std::string& filter, const PlannedCase& planned) {
    if (!planned.parsed) return true;
    if (options.exact) return planned.name == filter;
    return planned.name.find(filter) != std::string::npos ||
           fnmatch(filter.c_str(), planned.name.c_str(), 0) == 0;
  };
  for (const std::string& filter : options.filters) {
    if (std::ranges::none_of(cases, [&](const auto& planned) { return keeps(filter, planned); })) {
      throw Error(fmt::format(R"(the filter "{}" fits no case; their names are like "{}")", filter,
                              cases.back().name));
    }
  }
  std::erase_if(cases, [&](const PlannedCase& planned) {
    return std::ranges::none_of(options.filters,
                                [&](const auto& filter) { return keeps(filter, planned); });
  });
}

/// Deals the cases out in turn, so that one heavy scene's cases spread over the shards.
Cases shardOf(Cases cases, Shard shard) {
  if (shard.index < 1 || shard.index > shard.count) {
    throw Error(fmt::format("there is no shard {}/{}: in I/N, I runs from 1 to N", shard.index,
                            shard.count));
  }
  Cases kept;
  for (std::size_t i = shard.index - 1; i < cases.size(); i += shard.count) {
    kept.push_back(std::move(cases[i]));
  }
  if (kept.empty()) {
    throw Error(fmt::format("shard {}/{} is empty: use no more shards than cases ({})", shard.index,
                            shard.count, cases.size()));
  }
  return kept;
}

}  // namespace

fs::path referenceOf(const PlannedCase& planned, const SuiteOptions& options) {
  return options.references / (planned.name + ".png");
}

Plan planSuite(const SuiteOptions& options) {
  if (options.scenes.empty()) throw Error("no scenes were given");
  if (options.references.empty()) throw Error("no folder of references was given");
  Found found;
  for (const fs::path& given : options.scenes) findScenes(given, options, found);

  Cases cases = allCases(found.scenes);
  refuseSharedReferences(cases, options);
  std::vector<fs::path> unowned = unownedReferences(cases, found.mirrors, options);
  applyFilters(cases, options);
  return {shardOf(std::move(cases), options.shard), std::move(unowned)};
}

}  // namespace softshade
