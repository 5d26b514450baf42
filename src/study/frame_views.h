// The pictures that every scene has, whatever its shaders watch.
#pragma once

#include <span>

#include "softshade/study/show.h"

namespace softshade {

struct FrameView {
  const char* name;
  ValuePicture (*draw)(Renderer&, const Scene&, const ShowOptions&);
};

std::span<const FrameView> frameViews();

}  // namespace softshade
