#include "render/renderables.h"

#include <map>

namespace softshade {
namespace {

/// `assigned` with the slot's base texture where it asks for that, or else the slot's own material.
Material materialForSlot(const Material* assigned, const ModelMaterial& slot) {
  if (assigned == nullptr) return materialOf(slot);
  Material material = *assigned;
  const TextureSlot base = baseTextureOf(slot);
  if (!base.texture) return material;
  for (const std::string& property : assigned->slotTextures) material.properties[property] = base;
  return material;
}

}  // namespace

Renderables::Renderables(const Scene& scene, const std::vector<Placement>& placements) {
  std::map<std::pair<const Material*, const ModelMaterial*>, const Material*> forSlots;
  items.reserve(scene.objects.size());
  for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
    const Object& object = scene.objects[index];
    if (!object.model) continue;
    for (const ModelPart& part : object.model->parts) {
      const Material* material = assignedMaterial(scene, object, part.slot);
      if (material == nullptr || !material->slotTextures.empty()) {
        const ModelMaterial& slot = object.model->slots.at(part.slot);
        const Material*& made = forSlots[{material, &slot}];
        if (made == nullptr) made = keep(materialForSlot(material, slot));
        material = made;
      }
      items.push_back({index, part.mesh.get(), placements[index].objectToWorld * part.transform,
                       material, object.castShadows, object.receiveShadows});
    }
  }
}

}  // namespace softshade
