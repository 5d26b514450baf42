#include "study/mapping.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "softshade/core/math.h"

namespace softshade {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

struct Extent {
  float least = infinity;
  float greatest = -infinity;

  void add(Extent other) {
    least = std::min(least, other.least);
    greatest = std::max(greatest, other.greatest);
  }

  std::optional<ValueRange> range() const {
    if (least > greatest) return {};
    return ValueRange{least + 0, greatest + 0};  // adding 0 turns -0 into 0
  }
};

struct Survey {
  Extent inside;  // of the values that are not extrapolated
  Extent all;
  std::size_t pixels = 0;
  bool hasNan = false;
  bool hasInfinity = false;

  void add(float number, bool extrapolated) {
    if (std::isfinite(number)) {
      all.add({number, number});
      if (!extrapolated) inside.add({number, number});
    } else {
      (std::isnan(number) ? hasNan : hasInfinity) = true;
    }
  }

  void add(const Survey& other) {
    inside.add(other.inside);
    all.add(other.all);
    pixels += other.pixels;
    hasNan |= other.hasNan;
    hasInfinity |= other.hasInfinity;
  }
};

int shownComponents(const Field& field) { return std::min(field.components, 3); }

Survey surveyOf(const Field& field) {
  const Layer<glm::vec4>& layer = field.layer;
  const int components = shownComponents(field);
  std::vector<Survey> rows(layer.size().y);
  forEachRow(layer.size().y, [&](int y) {
    Survey row;
    for (int x = 0; x < layer.size().x; ++x) {
      bool filled = false;
      for (int sample = 0; sample < layer.samples(); ++sample) {
        const std::size_t index = layer.indexOf(x, y, sample);
        const glm::vec4* value = layer.find(index);
        if (value == nullptr) continue;
        filled = true;
        for (int i = 0; i < components; ++i) row.add((&value->x)[i], layer.isExtrapolated(index));
      }
      row.pixels += filled;
    }
    rows[y] = row;
  });
  Survey whole;
  for (const Survey& row : rows) whole.add(row);
  return whole;
}

/// Interpolation takes a unit vector or a UV a little past its bounds.
constexpr float slack = 0.05f;

bool fitsUnit(ValueRange found) { return found.low >= -slack && found.high <= 1 + slack; }

ValueRange chooseRange(Meaning meaning, ValueRange found) {
  const float reach = std::max(-found.low, found.high);
  const bool nearOne = reach <= 1 + slack;
  switch (meaning) {
    case Meaning::Uv:
    case Meaning::Color:
    case Meaning::Light:
      return {0, 1};
    case Meaning::Direction:
      return nearOne ? ValueRange{-1, 1} : ValueRange{-reach, reach};
    case Meaning::Count:
      return {0, std::max(std::ceil(found.high), 4.f)};
    case Meaning::Extent:
      if (found.low < found.high) return found;
      break;
    case Meaning::Plain:
      break;
  }
  // Values that would all look alike from 0 to 1 are stretched.
  const bool faint = reach < 0.1f && found.low < found.high;
  const float top = nearOne && !faint ? 1 : reach;
  return {found.low < -slack * top ? -top : 0, top};
}

/// Rises in brightness, so it reads without colour too.
glm::vec3 heat(float share) {
  static constexpr std::array<glm::vec3, 5> stops{
      {{0, 0, 0}, {0.15f, 0.2f, 0.7f}, {0.8f, 0.2f, 0.35f}, {1, 0.7f, 0.1f}, {1, 1, 1}}};
  const int stop = std::min(static_cast<int>(share * 4), 3);
  return glm::mix(stops[stop], stops[stop + 1], share * 4 - static_cast<float>(stop));
}

std::uint8_t toByte(float share) {
  return static_cast<std::uint8_t>(std::floor(share * 255 + 0.5f));
}

/// For 0 to 1.
std::uint8_t toSrgbByte(float linear) {
  constexpr int steps = 16383;
  static const auto bytes = [] {
    std::array<std::uint8_t, steps + 1> table{};
    for (int i = 0; i <= steps; ++i) {
      table[i] = toByte(math::linearToSrgb(static_cast<float>(i) / steps));
    }
    return table;
  }();
  return bytes[static_cast<std::size_t>(std::floor(linear * steps + 0.5f))];
}

std::string textOf(ValueRange range) {
  return fmt::format("{:.4g} to {:.4g}", range.low, range.high);
}

class Mapping {
 public:
  Mapping(const Field& field, ValueRange range, bool repeats)
      : components_(shownComponents(field)),
        isHeat_(field.meaning == Meaning::Count),
        isLight_(field.meaning == Meaning::Light),
        repeats_(repeats),
        range_(range),
        scale_(1 / (double{range.high} - range.low)) {}

  /// Before it is encoded.
  glm::vec3 colorOf(const glm::vec4& value) const {
    glm::vec3 color(0);
    bool infinite = false;
    for (int i = 0; i < components_; ++i) {
      const float number = (&value.x)[i];
      if (std::isnan(number)) return glm::vec3(nanColor) / 255.f;
      infinite |= std::isinf(number);
      const double share = (double{number} - range_.low) * scale_;
      (&color.x)[i] =
          static_cast<float>(repeats_ ? share - std::floor(share) : std::clamp(share, 0.0, 1.0));
    }
    if (infinite) return glm::vec3(infinityColor) / 255.f;
    if (components_ > 1) return color;
    return isHeat_ ? heat(color.x) : glm::vec3(color.x);
  }

  Rgba8 encode(glm::vec3 color) const {
    if (isLight_) return {toSrgbByte(color.r), toSrgbByte(color.g), toSrgbByte(color.b), 255};
    return {toByte(color.r), toByte(color.g), toByte(color.b), 255};
  }

  std::string description() const {
    const char* const form = isHeat_            ? "black through blue, red and yellow to white"
                             : components_ == 1 ? "black to white"
                             : components_ == 2 ? "x in red and y in green"
                                                : "in red, green and blue";
    return fmt::format("range {}{}, {}", textOf(range_),
                       repeats_   ? " repeating"
                       : isLight_ ? " encoded as sRGB"
                                  : "",
                       form);
  }

 private:
  int components_;
  bool isHeat_;
  bool isLight_;
  bool repeats_;
  ValueRange range_;
  double scale_;
};

/// Tinted, so that it is not taken for a dark grey.
Rgba8 checkerboard(int x, int y) {
  return ((x ^ y) & 8) == 0 ? Rgba8(24, 30, 48, 255) : Rgba8(31, 38, 59, 255);
}

void paintRow(const Field& field, const Mapping& mapping, int y, std::span<Rgba8> row) {
  const Layer<glm::vec4>& layer = field.layer;
  const float perSample = 1 / static_cast<float>(layer.samples());
  for (int x = 0; x < layer.size().x; ++x) {
    if (!field.overPicture) row[x] = checkerboard(x, y);
    glm::vec3 sum(0);
    int missing = layer.samples();
    for (int sample = 0; sample < layer.samples(); ++sample) {
      if (const glm::vec4* value = layer.find(layer.indexOf(x, y, sample))) {
        sum += mapping.colorOf(*value);
        --missing;
      }
    }
    if (missing == layer.samples()) continue;
    if (missing != 0) sum += glm::vec3(row[x]) * (static_cast<float>(missing) / 255);
    row[x] = mapping.encode(sum * perSample);
  }
}

}  // namespace

ValuePicture paint(Field field, std::string_view name, std::optional<ValueRange> range) {
  const Survey survey = surveyOf(field);
  ValuePicture result{.image = std::move(field.picture), .pixels = survey.pixels};
  result.found = survey.inside.range() ? survey.inside.range() : survey.all.range();
  const ValueRange found = result.found.value_or(ValueRange());
  result.range = range.value_or(chooseRange(field.meaning, found));
  const Mapping mapping(field, *result.range,
                        field.meaning == Meaning::Uv && !range && !fitsUnit(found));

  const glm::ivec2 size = field.layer.size();
  if (result.image.size() != size) result.image = Image(size.x, size.y);
  forEachRow(size.y, [&](int y) { paintRow(field, mapping, y, result.image.row(y)); });

  if (survey.pixels == 0) {
    result.summary = fmt::format("{}: no pixel of this picture has it", name);
    return result;
  }
  std::string values = result.found ? "values from " + textOf(found) : "no finite value";
  if (const std::string all = textOf(survey.all.range().value_or(found)); all != textOf(found)) {
    values += " (" + all + " at MSAA's edges)";
  }
  result.summary = fmt::format("{}: {}; {}{}{}", name, values, mapping.description(),
                               survey.hasNan ? "; NaN is magenta" : "",
                               survey.hasInfinity ? "; infinity is cyan" : "");
  return result;
}

void dim(Image& image) {
  forEachRow(image.height(), [&](int y) {
    for (Rgba8& pixel : image.row(y)) {
      const auto grey = static_cast<std::uint8_t>((3 * pixel.r + 6 * pixel.g + pixel.b) / 25);
      pixel = {grey, grey, grey, 255};
    }
  });
}

}  // namespace softshade
