#pragma once

#include <GL/glcorearb.h>

#include <string>

namespace softshade::llvmpipe {

/// Makes an OpenGL 4.5 context current, with no surface, and returns the driver's name and version.
/// The context, and every object made in it, lives as long as the process.
std::string openContext();

/// Throws if any OpenGL call has failed.
void checkGl();

}  // namespace softshade::llvmpipe
