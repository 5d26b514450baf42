#include "softshade/core/model.h"

namespace softshade {

std::shared_ptr<const Model> Model::of(MeshData data) {
  auto model = std::make_shared<Model>();
  model->parts.push_back({.mesh = std::make_shared<const Mesh>(std::move(data))});
  model->slots.emplace_back();
  return model;
}

Bounds Model::bounds() const {
  Bounds result;
  for (const ModelPart& part : parts) result.add(part.mesh->bounds().transformed(part.transform));
  return result;
}

}  // namespace softshade
