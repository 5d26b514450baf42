// All that a shader file needs. docs/writing-shaders.md is the guide.
#pragma once

#include "softshade/shading/blit.h"
#include "softshade/shading/kernels.h"
#include "softshade/shading/shadow_caster.h"
#include "softshade/shading/unity.h"
