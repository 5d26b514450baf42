#include <algorithm>

#include "softshade/shaders/registry.h"
#include "softshade/shaders/single_fragment.h"

namespace softshade {

// A WATCH shows itself only by running. So each pass runs with all its toggles on, which reaches
// the optional layers, and then as it is by default.
std::vector<WatchedValue> watchedValues(const ShaderInfo& shader) {
  const FrameUniforms frame{};
  const ObjectUniforms object{};
  const Sampler grab;
  std::vector<WatchedValue> values;
  for (std::size_t pass = 0; pass < shader.program->passCount(); ++pass) {
    for (const bool togglesOn : {true, false}) {
      std::vector<BoundProperty> properties;
      for (const PropertyInfo& property : shader.properties) {
        const auto [x, y, z, w] = property.defaultValue;
        properties.push_back(
            {{togglesOn && property.type == PropertyType::Toggle ? 1 : x, y, z, w}});
      }
      const ShaderInputs inputs{&frame, &object, properties.data(), &grab};
      const PassState state = shader.program->kernels(Build::Watching, pass).state(inputs);
      if (state.lightMode != LightMode::Forward) continue;
      for (const WatchRecord& seen :
           runFragment(*shader.program, pass, Build::Watching, inputs, {}).log) {
        const WatchSite& site = seen.site;
        if (std::ranges::count(values, site.name, &WatchedValue::name) != 0) continue;
        values.push_back({site.name, seen.components, site.file, site.line,
                          site.kind == WatchKind::Varying, site.kind == WatchKind::Step});
      }
    }
  }
  return values;
}

}  // namespace softshade
