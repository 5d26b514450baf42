// softshade_add_shaders() adds this to a target, to register its shaders as it loads.
#include "softshade/shaders/sources.h"
#include "softshade/shading/program.h"

SOFTSHADE_PUBLISHED(softshade_shaders, softshade::CompiledShader)

[[gnu::constructor]] static void registerOwnShaders() {
  softshade::registerShaders(softshade_shaders());
  softshade::registerSources(softshade_shaders(), softshade::ownShaderSources());
}
