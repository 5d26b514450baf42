// A comparison in words and as JSON.
#include <fmt/core.h>

#include <cmath>

#include "softshade/golden/compare.h"

namespace softshade {
namespace {

std::string sizeText(glm::ivec2 size) { return fmt::format("{}x{}", size.x, size.y); }

std::string levelsText(double levels) {
  return fmt::format("{:.3g} level{}", levels, levels == 1 ? "" : "s");
}

std::string percentText(const Comparison& comparison, std::int64_t pixels) {
  const double percent = 100 * comparison.shareOf(pixels);
  // Three significant digits, without an exponent.
  const int decimals = percent > 0 ? 2 - static_cast<int>(std::floor(std::log10(percent))) : 0;
  return fmt::format("{:.{}f}%", percent, decimals);
}

}  // namespace

std::string summaryOf(const Comparison& comparison) {
  if (comparison.expectedSize != comparison.actualSize) {
    return fmt::format("the sizes differ: expected {}, actual {}",
                       sizeText(comparison.expectedSize), sizeText(comparison.actualSize));
  }
  if (comparison.differingPixels == 0) {
    return fmt::format("all {} compared pixels are equal", comparison.comparedPixels);
  }
  std::string summary = fmt::format(
      "{} of {} pixels differ{} ({}), by up to {}", comparison.differingPixels,
      comparison.comparedPixels, comparison.differingPixels == 1 ? "s" : "",
      percentText(comparison, comparison.differingPixels), levelsText(comparison.largestError));
  if (comparison.pixelsOverLimit != comparison.differingPixels) {
    summary += fmt::format("; {} over the limit ({})", comparison.pixelsOverLimit,
                           percentText(comparison, comparison.pixelsOverLimit));
  }
  return summary;
}

std::string textOf(const Comparison& comparison) {
  std::string text =
      fmt::format("{}: {}\n", comparison.matches ? "match" : "different", summaryOf(comparison));
  if (!comparison.bounds) return text;

  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<17}{}\n", label, value);
  };
  if (comparison.expectedSize != comparison.actualSize) {
    add("in the overlap", fmt::format("{} of {} pixels differ", comparison.differingPixels,
                                      comparison.comparedPixels));
  }
  add("largest error", fmt::format("{}, at {},{}", levelsText(comparison.largestError),
                                   comparison.worstPixel.x, comparison.worstPixel.y));
  if (comparison.largestDeltaE) {
    add("largest delta E", fmt::format("{:.3g}", *comparison.largestDeltaE));
  }
  add("mean error", levelsText(comparison.meanError));
  add("PSNR", fmt::format("{:.2f} dB", comparison.psnr));
  const Region& box = *comparison.bounds;
  add("bounding box", fmt::format("{}x{}, at {},{}", box.width, box.height, box.x, box.y));
  return text;
}

std::string jsonOf(const Comparison& comparison) {
  std::string members;
  const auto add = [&](std::string_view key, const auto& value) {
    members += fmt::format("{}\n  \"{}\": {}", members.empty() ? "" : ",", key, value);
  };
  const auto pair = [](glm::ivec2 value) { return fmt::format("[{}, {}]", value.x, value.y); };
  const bool differs = comparison.bounds.has_value();
  const Region box = comparison.bounds.value_or(Region{});

  add("match", comparison.matches);
  add("expected_size", pair(comparison.expectedSize));
  add("actual_size", pair(comparison.actualSize));
  add("compared_pixels", comparison.comparedPixels);
  add("differing_pixels", comparison.differingPixels);
  add("differing_ratio", comparison.shareOf(comparison.differingPixels));
  add("pixels_over_limit", comparison.pixelsOverLimit);
  add("ratio_over_limit", comparison.shareOf(comparison.pixelsOverLimit));
  add("max_delta", comparison.largestError);
  add("max_delta_at", differs ? pair(comparison.worstPixel) : "null");
  add("max_delta_e",
      comparison.largestDeltaE ? fmt::format("{}", *comparison.largestDeltaE) : "null");
  add("mean_error", comparison.meanError);
  add("psnr", differs ? fmt::format("{}", comparison.psnr) : "null");
  add("bounding_box", differs ? fmt::format(R"({{"x": {}, "y": {}, "width": {}, "height": {}}})",
                                            box.x, box.y, box.width, box.height)
                              : "null");
  return "{" + members + "\n}\n";
}

}  // namespace softshade
