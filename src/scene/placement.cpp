// Where the objects and the camera stand.
#include "scene/placement.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "core/tasks.h"
#include "scene/name_index.h"
#include "softshade/core/math.h"

namespace softshade {
namespace {

/// The share of the picture's width or height that a framed scene fills.
constexpr float framedShare = 0.88f;

/// Calls `visit` with each point that must be in view, in the axes of the camera.
template <class Visit>
void forEachPoint(const Scene& scene, const std::vector<Placement>& placements, Fit fit,
                  const glm::mat3& cameraRotation, Visit visit) {
  const glm::mat4 worldToAxes(glm::transpose(cameraRotation));
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    if (!scene.objects[i].model) continue;
    const glm::mat4 objectToAxes = worldToAxes * placements[i].objectToWorld;
    for (const ModelPart& part : scene.objects[i].model->parts) {
      const Bounds& box = part.mesh->bounds();
      if (box.empty()) continue;
      const glm::mat4 partToAxes = objectToAxes * part.transform;
      const auto visitPoint = [&](glm::vec3 at) {
        visit(glm::vec3(partToAxes * glm::vec4(at, 1)));
      };
      if (fit == Fit::Vertices) {
        std::ranges::for_each(part.mesh->data().positions, visitPoint);
      } else {
        for (int corner = 0; corner < 8; ++corner) visitPoint(box.corner(corner));
      }
    }
  }
}

}  // namespace

CameraPose frameObjects(const Scene& scene, const std::vector<Placement>& placements, Fit fit) {
  const Camera& camera = scene.camera;
  CameraPose pose{.position = {0, 1, -10},  // that of a new Unity scene
                  .rotation = math::eulerRotation(camera.rotation),
                  .near = camera.near,
                  .far = camera.far};
  const auto slopeY = static_cast<float>(framedShare * math::sinDegrees(camera.fov / 2) /
                                         math::cosDegrees(camera.fov / 2));
  const glm::vec2 size(scene.image.size);
  const glm::vec2 slope(slopeY * size.x / size.y, slopeY);
  // Each side of the view slides in until it touches a point. These are where they then cross z =
  // 0.
  glm::vec2 low(std::numeric_limits<float>::infinity());
  glm::vec2 high = -low;
  Bounds bounds;
  forEachPoint(scene, placements, fit, pose.rotation, [&](glm::vec3 point) {
    bounds.add(point);
    low = glm::min(low, glm::vec2(point) + slope * point.z);
    high = glm::max(high, glm::vec2(point) - slope * point.z);
  });
  if (bounds.empty() || bounds.min == bounds.max) return pose;

  glm::vec2 target = camera.orthographicSize ? glm::vec2(bounds.center()) : (low + high) / 2.f;
  if (camera.lookAt) target = *camera.lookAt * pose.rotation;
  const glm::vec2 fitsAt = glm::min(low - target, target - high) / slope;
  const glm::vec3 extent = bounds.max - bounds.min;
  // A long, thin scene that is seen end on must not touch the camera.
  const float clear = bounds.min.z - 0.1f * std::max({extent.x, extent.y, extent.z});
  const float cameraZ = std::min({fitsAt.x, fitsAt.y, clear});
  pose.position = pose.rotation * glm::vec3(target, cameraZ);
  pose.near = std::min(pose.near, (bounds.min.z - cameraZ) / 2);
  pose.far = std::max(pose.far, (bounds.max.z - cameraZ) * 2);
  return pose;
}

void standAt(const CameraPose& framed, Camera& camera) {
  camera.position = framed.position;
  camera.lookAt.reset();
  camera.near = framed.near;
  camera.far = framed.far;
}

std::vector<Placement> placeObjects(const Scene& scene) {
  constexpr std::size_t objectsPerTask = 2048;
  std::vector<Placement> placements(scene.objects.size());
  runBlocks(placements.size(), objectsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Object& object = scene.objects[i];
      placements[i].objectToWorld =
          math::transform(object.position, math::eulerRotation(object.rotation), object.scale);
    }
  });

  NameIndex names("object", scene.objects);
  std::vector<bool> awaitsParent(placements.size());
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (scene.objects[i].parent.empty()) continue;
    placements[i].parent = names.find(scene.objects[i].parent);
    awaitsParent[i] = true;
  }
  const auto joinParent = [&](const auto& self, std::size_t index) -> void {
    Placement& placement = placements[index];
    if (!placement.parent || !awaitsParent[index]) return;
    awaitsParent[index] = false;
    self(self, *placement.parent);
    placement.objectToWorld = placements[*placement.parent].objectToWorld * placement.objectToWorld;
  };
  for (std::size_t i = 0; i < placements.size(); ++i) joinParent(joinParent, i);
  return placements;
}

CameraPose placeCamera(const Scene& scene, const std::vector<Placement>& placements) {
  const Camera& camera = scene.camera;
  if (!camera.position) return frameObjects(scene, placements, Fit::Boxes);
  return {.position = *camera.position,
          .rotation = camera.lookAt ? math::lookRotation(*camera.lookAt - *camera.position)
                                    : math::eulerRotation(camera.rotation),
          .near = camera.near,
          .far = camera.far};
}

}  // namespace softshade
