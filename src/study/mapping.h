// Turns numbers into colours.
#pragma once

#include "softshade/study/show.h"
#include "study/layer.h"

namespace softshade {

inline constexpr Rgba8 nanColor{255, 0, 255, 255};
inline constexpr Rgba8 infinityColor{0, 255, 255, 255};

/// What the numbers are. It settles their range, unless the user gives one.
enum class Meaning : std::uint8_t {
  Plain,      // 0 to 1 or -1 to 1 if they suit that, otherwise their own extent
  Direction,  // -1 to 1
  Uv,         // repeats outside 0 to 1, as a texture does
  Color,      // 0 to 1
  Light,      // a colour in linear space, which is encoded as a screen needs it
  Extent,     // from the least to the greatest
  Count,      // from 0 up, as heat
};

struct Field {
  Layer<glm::vec4> layer;
  int components = 1;  // one is grey; more go to red, green and blue
  Meaning meaning = Meaning::Plain;
  bool overPicture = false;  // a pixel with no value shows `picture`, and not a checkerboard
  Image picture;
};

ValuePicture paint(Field field, std::string_view name, std::optional<ValueRange> range);

/// The picture in dark greys, for marks to stand out on.
void dim(Image& image);

}  // namespace softshade
