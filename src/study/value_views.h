// Gathers one watched value over the whole picture.
#pragma once

#include <set>
#include <string>

#include "study/mapping.h"
#include "study/value_names.h"

namespace softshade {

/// Each pixel has the value of its top fragment. Where that has none and is see-through, it has
/// the value from under it. `components` is 0 if no fragment had the value.
Field gatherValue(Renderer& renderer, const Scene& scene, const ValueName& name,
                  const ShowOptions& options);

/// The picture as it would be if shaders returned at this step, before any bloom.
Field gatherStep(Renderer& renderer, const Scene& scene, const ValueName& name,
                 const ShowOptions& options);

/// Every name that the frame's fragments record, with the mip levels and the later uses.
std::set<std::string> recordedNames(Renderer& renderer, const Scene& scene);

}  // namespace softshade
