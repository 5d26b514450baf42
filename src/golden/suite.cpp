#include "softshade/golden/suite.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>

#include "golden/discovery.h"
#include "golden/output.h"
#include "golden/plan.h"
#include "golden/report.h"
#include "golden/suite_text.h"
#include "softshade/assets/files.h"
#include "softshade/core/error.h"
#include "softshade/render/threads.h"
#include "softshade/scene/scene_file.h"

namespace softshade {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

SceneCase caseOf(const SceneFile& file, const PlannedCase& planned) {
  if (planned.caseName.empty()) return {.tolerance = file.tolerance()};
  const auto found = std::ranges::find(file.cases(), planned.caseName, &SceneCase::name);
  if (found == file.cases().end()) throw Error(planned.scene, "the file changed during the run");
  return *found;
}

struct FinishedCase {
  CaseResult result;
  std::string viewer;  // its pictures, for the report
};

class SuiteRun {
 public:
  explicit SuiteRun(const SuiteOptions& options)
      : options_(options), workers_([&] { return Worker{Renderer({.isa = options.render.isa})}; }) {
    workers_.local();  // an instruction set that the CPU lacks is no scene's fault
  }

  SuiteResult run(const std::function<void(const CaseResult&)>& onCase) {
    const Clock::time_point start = Clock::now();
    Plan plan = planSuite(options_);
    if (options_.report) report_.emplace(*options_.report);
    std::optional<OutputFile> junit;  // opened now, so that a wrong path costs no run
    if (options_.junit) {
      makeFolder(options_.junit->parent_path());
      junit.emplace(*options_.junit);
    }

    SuiteResult suite{.unowned = std::move(plan.unowned)};
    runInOrder(plan.cases, [&](FinishedCase finished) {
      if (onCase) onCase(finished.result);
      if (report_) report_->addViewer(finished.viewer);
      suite.cases.push_back(std::move(finished.result));
    });
    if (std::ranges::any_of(suite.cases, [](const auto& c) { return !c.acceptCommand.empty(); })) {
      suite.acceptCommand = acceptCommand(options_);
    }
    suite.seconds = secondsSince(start);

    if (junit) {
      junit->write(junitOf(suite));
      junit->commit();
    }
    if (report_) report_->write(suite);
    return suite;
  }

 private:
  struct Worker {
    Renderer renderer;
    Image image;
    std::filesystem::path path;  // of the last scene, which the next case may well share
    std::optional<SceneFile> file;
  };

  /// Only a few cases are under way at a time, which is what keeps memory flat.
  void runInOrder(const std::vector<PlannedCase>& cases,
                  const std::function<void(FinishedCase)>& finish) {
    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& flow) {
      if (next == cases.size()) flow.stop();
      return next++;
    };
    const auto work = [&](std::size_t index) {
      // While this thread waits for its own tiles or assets, it must not begin another case.
      return tbb::this_task_arena::isolate([&] { return runCase(cases[index]); });
    };
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        4 * tbb::this_task_arena::max_concurrency(),
        tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, take) &
            tbb::make_filter<std::size_t, FinishedCase>(filter_mode::parallel, work) &
            tbb::make_filter<FinishedCase, void>(filter_mode::serial_in_order, finish));
  }

  FinishedCase runCase(const PlannedCase& planned) {
    const Clock::time_point start = Clock::now();
    FinishedCase finished{{planned.name, planned.scene}};
    CaseResult& result = finished.result;
    try {
      if (planned.problem) throw Error(*planned.problem);
      result.verdict = check(planned, finished.viewer);
    } catch (const std::exception& error) {
      result.verdict = {Outcome::Broken, error.what()};
    }
    if (isFailure(result.verdict.outcome) && result.verdict.outcome != Outcome::Broken) {
      result.acceptCommand = acceptCommand(options_, planned);
    }
    result.seconds = secondsSince(start);
    return finished;
  }

  Verdict check(const PlannedCase& planned, std::string& viewer) {
    auto& [renderer, image, path, file] = workers_.local();
    if (path != planned.scene) {
      file = SceneFile(planned.scene);
      path = planned.scene;
    }
    const SceneCase sceneCase = caseOf(*file, planned);
    const std::filesystem::path reference = referenceOf(planned, options_);
    std::vector<std::filesystem::path> inputs;
    const LoadOptions loading{.settings = options_.settings, .cache = &assets_, .files = &inputs};
    renderer.render(file->load(sceneCase, loading), image);
    if (std::ranges::any_of(inputs,
                            [&](const auto& input) { return sameFile(input, reference); })) {
      throw Error(reference, "the scene is read from this file, so it cannot be its reference");
    }

    const bool shown = report_ && report_->hasRoom();
    std::optional<Evidence> evidence;
    Verdict verdict = checkReference(image, reference, sceneCase.tolerance, options_.update,
                                     shown ? &evidence : nullptr);
    if (shown && verdict.outcome != Outcome::Passed) viewer = viewerOf(image, evidence, verdict);
    return verdict;
  }

  const SuiteOptions& options_;
  AssetCache assets_;
  tbb::enumerable_thread_specific<Worker> workers_;
  std::optional<Report> report_;
};

}  // namespace

std::size_t SuiteResult::count(Outcome outcome) const {
  return std::ranges::count(cases, outcome, [](const CaseResult& c) { return c.verdict.outcome; });
}

bool SuiteResult::passed() const {
  return !cases.empty() &&
         std::ranges::none_of(cases, [](const auto& c) { return isFailure(c.verdict.outcome); });
}

SuiteResult runSuite(const SuiteOptions& options,
                     const std::function<void(const CaseResult&)>& onCase) {
  SuiteResult result;
  // The renderers share these threads, so the last cases of a run still use them all.
  Threads(options.render.threads).run([&] { result = SuiteRun(options).run(onCase); });
  return result;
}

}  // namespace softshade
