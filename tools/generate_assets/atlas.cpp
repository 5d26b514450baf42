#include "atlas.h"

#include <array>
#include <deque>
#include <map>
#include <numeric>

namespace generator {
namespace {

constexpr int margin = 3;  // texels about each chart

struct Chart {
  std::vector<std::uint32_t> indices;
  std::vector<vec2> corners;  // one for each index, from (0, 0) to `size`
  vec2 size{0};
  ivec2 place{0};  // in texels
};

/// Projects a chart along `normal`, turned so that its box is smallest.
void flatten(Chart& chart, const MeshData& mesh, vec3 normal) {
  float leastArea = 1e9f;
  for (int step = 0; step < 18; ++step) {
    const glm::mat3 axes =
        softshade::math::lookRotation(-normal) * eulerRotation({0, 0, 10 * step});
    Bounds box;
    for (const auto index : chart.indices) box.add(mesh.positions[index] * axes);
    const vec2 size = box.max - box.min;
    if (size.y > size.x * 1.001f || size.x * size.y >= leastArea) continue;
    leastArea = size.x * size.y;
    chart.size = size;
    chart.corners.clear();
    for (const auto index : chart.indices) {
      chart.corners.emplace_back(mesh.positions[index] * axes - box.min);
    }
  }
}

/// What a chart covers when seen along its normal, so that it never winds over itself.
class Footprint {
 public:
  Footprint(vec3 normal, float cellSize)
      : axes_(softshade::math::lookRotation(normal) / cellSize) {}

  /// False if the triangle lies over or under an earlier one.
  bool claim(const glm::mat3& corners) {
    const glm::mat3 seen = transpose(axes_) * corners;
    const int steps = 2 + static_cast<int>(distance(seen[0], seen[1]) + distance(seen[0], seen[2]));
    std::map<std::pair<int, int>, float> depths;
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; i + j <= steps; ++j) {
        const vec3 point =
            floor(seen * vec3(ratio(i, steps), ratio(j, steps), ratio(steps - i - j, steps)));
        const std::pair<int, int> cell(point.x, point.y);
        const auto earlier = depths_.find(cell);
        if (earlier != depths_.end() && abs(earlier->second - point.z) > 3) return false;
        depths.emplace(cell, point.z);
      }
    }
    depths_.merge(depths);
    return true;
  }

 private:
  glm::mat3 axes_;
  std::map<std::pair<int, int>, float> depths_;
};

glm::mat3 cornersOf(const MeshData& mesh, const std::vector<vec3>& values, std::size_t triangle) {
  const std::uint32_t* index = &mesh.indices[3 * triangle];
  return {values[index[0]], values[index[1]], values[index[2]]};
}

/// Grows each chart from the largest triangle left, over all that face much the same way.
std::vector<Chart> cutCharts(const MeshData& mesh) {
  const std::size_t count = mesh.indices.size() / 3;
  const auto vertex = [&](std::size_t triangle, int i) {
    return mesh.indices[3 * triangle + i % 3];
  };
  std::vector<vec3> areas;
  float wholeArea = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> ownerOfEdge;
  for (std::size_t t = 0; t < count; ++t) {
    const glm::mat3 corners = cornersOf(mesh, mesh.positions, t);
    areas.push_back(cross(corners[1] - corners[0], corners[2] - corners[0]));
    wholeArea += length(areas.back());
    for (int i = 0; i < 3; ++i) ownerOfEdge[{vertex(t, i), vertex(t, i + 1)}] = t;
  }
  std::vector<std::size_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 0);
  std::ranges::stable_sort(seeds, {}, [&](std::size_t t) { return -length(areas[t]); });

  std::vector<Chart> charts;
  std::vector<bool> taken(count);
  for (const std::size_t seed : seeds) {
    if (taken[seed] || length(areas[seed]) == 0) continue;
    const vec3 normal = normalize(areas[seed]);
    Chart& chart = charts.emplace_back();
    Footprint footprint(normal, std::sqrt(wholeArea) / 500);
    taken[seed] = footprint.claim(cornersOf(mesh, mesh.positions, seed));
    for (std::deque queue{seed}; !queue.empty(); queue.pop_front()) {
      for (int i = 0; i < 3; ++i) {
        chart.indices.push_back(vertex(queue.front(), i));
        const auto other =
            ownerOfEdge.find({vertex(queue.front(), i + 1), vertex(queue.front(), i)});
        if (other == ownerOfEdge.end() || taken[other->second]) continue;
        if (dot(areas[other->second], normal) <= 0.5f * length(areas[other->second])) continue;
        if (!footprint.claim(cornersOf(mesh, mesh.positions, other->second))) continue;
        taken[other->second] = true;
        queue.push_back(other->second);
      }
    }
    flatten(chart, mesh, normal);
  }
  std::ranges::stable_sort(charts, {}, [](const Chart& chart) { return -chart.size.y; });
  return charts;
}

/// The rows that a chart and its margin span, in each column of texels.
std::vector<ivec2> outlineOf(const Chart& chart, float density) {
  std::vector<ivec2> columns(static_cast<int>(chart.size.x * density) + 2 * margin + 1,
                             {1 << 20, 0});
  for (std::size_t i = 0; i < chart.corners.size(); i += 3) {
    const auto [a, b, c] = std::array{chart.corners[i], chart.corners[i + 1], chart.corners[i + 2]};
    const ivec2 low = glm::min(a, glm::min(b, c)) * density;
    const ivec2 high = ivec2(glm::max(a, glm::max(b, c)) * density) + 2 * margin;
    for (int x = low.x; x <= high.x; ++x) {
      columns[x] = {min(columns[x].x, low.y), max(columns[x].y, high.y + 1)};
    }
  }
  return columns;
}

/// Drops each chart where it comes to rest lowest. False if they overflow.
bool pack(std::vector<Chart>& charts, int size, float density) {
  std::vector<int> skyline(size);
  for (Chart& chart : charts) {
    const std::vector<ivec2> outline = outlineOf(chart, density);
    const int width = static_cast<int>(outline.size());
    chart.place.y = size;
    for (int x = 0; x + width <= size; ++x) {
      int y = 0;
      for (int i = 0; i < width; ++i) y = max(y, skyline[x + i] - outline[i].x);
      if (y < chart.place.y) chart.place = {x, y};
    }
    if (chart.place.y + static_cast<int>(chart.size.y * density) + 2 * margin >= size) return false;
    for (int i = 0; i < width; ++i) {
      int& top = skyline[chart.place.x + i];
      top = max(top, chart.place.y + outline[i].y);
    }
  }
  return true;
}

struct Texel {
  vec3 point{0};
  vec3 normal{0};
  float gap = 1.5f;  // to the nearest triangle, in texels; this far and more is bare
};

float crossOf(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

/// The point of the mesh that each texel shows, with V as the row.
softshade::BasicImage<Texel> locateTexels(const MeshData& mesh, int size) {
  softshade::BasicImage<Texel> texels(size, size, {});
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto uv = [&](int k) { return mesh.uvs[mesh.indices[i + k]] * static_cast<float>(size); };
    const auto [a, b, c] = std::array{uv(0), uv(1), uv(2)};
    const vec3 sides(distance(b, c), distance(c, a), distance(a, b));
    const ivec2 low = glm::max(ivec2(glm::min(a, glm::min(b, c))) - 1, 0);
    const ivec2 high = glm::min(ivec2(glm::max(a, glm::max(b, c))) + 1, size - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const vec2 p = vec2(x, y) + 0.5f;
        // Front faces are clockwise.
        const vec3 areas(crossOf(c - p, b - p), crossOf(a - p, c - p), crossOf(b - p, a - p));
        const float gap = -min({areas.x / sides.x, areas.y / sides.y, areas.z / sides.z});
        vec3 weights = glm::max(areas, 1e-9f);
        weights /= weights.x + weights.y + weights.z;
        if (gap < texels.at(x, y).gap) {
          texels.at(x, y) = {cornersOf(mesh, mesh.positions, i / 3) * weights,
                             normalize(cornersOf(mesh, mesh.normals, i / 3) * weights), gap};
        }
      }
    }
  }
  return texels;
}

/// Gives each bare pixel the colour of the nearest that is not.
void spread(Image& image, const std::function<bool(ivec2)>& isBare) {
  std::deque<ivec2> queue;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (isBare({x, y})) {
        image.at(x, y).a = 0;
      } else {
        queue.emplace_back(x, y);
      }
    }
  }
  for (; !queue.empty(); queue.pop_front()) {
    const ivec2 from = queue.front();
    for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
      const ivec2 to = glm::clamp(from + step, ivec2(0), image.size() - 1);
      if (image.at(to.x, to.y).a != 0) continue;
      image.at(to.x, to.y) = image.at(from.x, from.y);
      queue.push_back(to);
    }
  }
}

}  // namespace

Atlas::Atlas(const MeshData& mesh, int size) {
  std::vector<Chart> charts = cutCharts(mesh);
  float area = 0;
  for (const Chart& chart : charts) area += chart.size.x * chart.size.y;
  float density = 1.15f * static_cast<float>(size) / std::sqrt(area);
  while (!pack(charts, size, density)) density *= 0.98f;

  for (const Chart& chart : charts) {
    std::map<std::uint32_t, std::uint32_t> copies;
    for (std::size_t i = 0; i < chart.indices.size(); ++i) {
      const auto [copy, isNew] = copies.emplace(chart.indices[i], mesh_.positions.size());
      mesh_.indices.push_back(copy->second);
      if (!isNew) continue;
      mesh_.positions.push_back(mesh.positions[copy->first]);
      mesh_.normals.push_back(mesh.normals[copy->first]);
      mesh_.uvs.push_back((chart.corners[i] * density + vec2(chart.place + margin)) /
                          vec2(ivec2(size)));
    }
  }
}

Image Atlas::bake(int size, const std::function<vec3(vec3 point, vec3 normal)>& colorAt) const {
  const auto texels = locateTexels(mesh_, size);
  const auto isBare = [](const Texel& texel) { return texel.gap >= Texel().gap; };
  Image image = paint(ivec2(size), [&](vec2 uv) {
    const ivec2 at = uv * static_cast<float>(size);
    const Texel& texel = texels.at(at.x, at.y);
    return isBare(texel) ? vec3(0) : colorAt(texel.point, texel.normal);
  });
  spread(image, [&](ivec2 pixel) { return isBare(texels.at(pixel.x, size - 1 - pixel.y)); });
  return image;
}

}  // namespace generator
