// A witch who rides side-saddle along -X with her cat, and faces -Z. Each part is a mesh of its
// own, so that an outline runs between them. One texture serves them all: two faces, and a row
// of swatches along its foot.
#include <array>

#include "folder.h"
#include "sculpture.h"
#include "sheets.h"

namespace generator {
namespace {

enum Swatch : std::uint8_t { Skin, Hair, Felt, Ribbon, Dress, Gold, Wood, Straw, Leather, Fur };
constexpr std::array swatches{rgb(0xffe2cc), rgb(0xff9a52), rgb(0x6a62c8), rgb(0xe8446c),
                              rgb(0xf0eaf0), rgb(0xffd648), rgb(0xa06c48), rgb(0xe8bc68),
                              rgb(0x7a4c58), rgb(0xc8cce4)};
constexpr vec3 ink = rgb(0x40203c);

/// A square of the texture, projected along Z on to the front of a head.
struct Face {
  Frame head;
  float halfWidth;
  vec2 center;  // in the texture
  float radius;
};

const Face witchFace{
    {{-0.03f, 0.66f, -0.02f}, eulerRotation({2, 8, -7})}, 0.3f, {0.375f, 0.625f}, 0.375f};
const Face catFace{
    {{0.66f, 0.3f, -0.02f}, eulerRotation({0, 18, 8})}, 0.14f, {0.875f, 0.875f}, 0.125f};

float ellipse(vec2 p, vec2 center, vec2 radii) {
  return (length((p - center) / radii) - 1) * min(radii.x, radii.y);
}

struct Canvas {
  vec3 color;
  void fill(float outside, vec3 with) {
    color = mix(color, with, fade(-0.0008f, 0.0008f, outside));
  }
};

vec3 paintWitch(vec2 p) {
  Canvas canvas{swatches[Skin]};
  const float side = p.x < 0 ? -1 : 1;
  const vec2 half(abs(p.x), p.y);
  canvas.color =
      mix(canvas.color, rgb(0xff9c9c),
          0.75f * fade(-0.025f, 0.012f, ellipse(half, {0.16f, -0.125f}, {0.048f, 0.028f})));

  const vec2 eye = half - vec2(0.112f, -0.04f);
  const float opening = ellipse(eye, {0, 0}, {0.06f, 0.068f});
  const vec2 gaze(eye.x * side + 0.009f, eye.y + 0.002f);
  const float iris = max(opening, ellipse(gaze, {0, 0}, {0.046f, 0.062f}));
  canvas.fill(opening, vec3(1));
  canvas.fill(iris, ink);
  canvas.fill(iris + 0.004f, mix(rgb(0x6cf0c8), rgb(0x14587c), smoothstep(-0.055f, 0.03f, gaze.y)));
  canvas.fill(ellipse(gaze, {0, 0.006f}, {0.021f, 0.032f}), rgb(0x182848));
  canvas.fill(ellipse(gaze, {-0.018f, 0.026f}, {0.016f, 0.017f}), vec3(1));
  canvas.fill(ellipse(gaze, {0.02f, -0.028f}, {0.007f, 0.007f}), vec3(1));
  const float lid = max(ellipse(eye, {0.003f, 0.008f}, {0.067f, 0.07f}),
                        -ellipse(eye, {-0.002f, -0.012f}, {0.066f, 0.073f}));
  canvas.fill(min(lid, distanceToSegment(eye, {0.052f, 0.04f}, {0.076f, 0.052f}) - 0.005f), ink);

  const float mouth =
      smoothMax(ellipse(p, {0, -0.135f}, {0.034f, 0.045f}), p.y + 0.138f - 3 * square(p.x), 0.008f);
  canvas.fill(mouth - 0.003f, ink);
  canvas.fill(mouth, rgb(0xb83850));
  canvas.fill(max(mouth, ellipse(p, {0.004f, -0.18f}, {0.026f, 0.022f})), rgb(0xff8c90));
  canvas.fill(ellipse(p, {0, -0.1f}, {0.005f, 0.004f}), rgb(0xe09484));
  return canvas.color;
}

vec3 paintCat(vec2 p) {
  Canvas canvas{swatches[Fur]};
  const vec2 half(abs(p.x), p.y);
  const vec2 eye(half.x - 0.048f, p.y);
  canvas.fill(ellipse(p, {0, -0.05f}, {0.05f, 0.035f}), vec3(1));
  canvas.fill(ellipse(eye, {0, 0}, {0.022f, 0.027f}), ink);
  canvas.fill(ellipse({eye.x * glm::sign(p.x), p.y}, {-0.007f, 0.01f}, {0.008f, 0.009f}), vec3(1));
  canvas.fill(max(abs(ellipse(half, {0.014f, -0.036f}, {0.014f, 0.013f})) - 0.0025f, p.y + 0.036f),
              ink);
  canvas.fill(ellipse(p, {0, -0.027f}, {0.01f, 0.007f}), swatches[Ribbon]);
  return canvas.color;
}

vec3 paintSheet(vec2 uv) {
  if (uv.y < 0.125f) return swatches[static_cast<std::size_t>(uv.x * swatches.size())];
  const auto on = [&](const Face& face) {
    return (uv - face.center) / face.radius * face.halfWidth;
  };
  return uv.x < 0.75f ? paintWitch(on(witchFace)) : paintCat(on(catFace));
}

struct Figure {
  MeshData mesh;

  /// Normals that ignore detail under `softness` give the bands a cleaner edge.
  void add(const Sculpture& part, Swatch swatch, int triangles, float softness = 0.005f) {
    MeshData more = part.mesh(0.005f, triangles);
    for (std::size_t i = 0; i < more.normals.size(); ++i) {
      more.normals[i] =
          normalize(part.normal(more.positions[i], softness) + 0.3f * more.normals[i]);
    }
    more.uvs.assign(more.positions.size(), {ratio(2 * swatch + 1, 2 * swatches.size()), 0.06f});
    append(mesh, more);
  }

  void add(const Sculpture& part, const Face& face, int triangles) {
    MeshData more = part.mesh(0.005f, triangles);
    for (const vec3 position : more.positions) {
      vec3 local = face.head.toLocal(position) / face.halfWidth;
      local.y += 2 * max(local.z, 0.f);  // the back of the head slides off the face
      more.uvs.push_back(face.center + face.radius * clamp(vec2(local), -0.95f, 0.95f));
    }
    append(mesh, more);
  }
};

void addHead(Figure& figure) {
  const Frame& head = witchFace.head;
  Sculpture skull;
  skull.add(head * ball({0, 0.01f, 0}, {0.255f, 0.24f, 0.235f}));
  skull.add(head * ball({0, -0.095f, -0.04f}, {0.225f, 0.135f, 0.18f}), 0.04f);
  figure.add(skull, witchFace, 700);

  Sculpture hair;
  hair.add(head * ball({0, 0.04f, 0.07f}, {0.295f, 0.27f, 0.25f}));
  for (int i = -2; i <= 2; ++i) {
    const auto at = [&](float turn, float radius, float y) {
      return revolved(0.75f + 0.066f * static_cast<float>(i) + turn, radius, y);
    };
    const float tip = i == 0 ? 0.005f : abs(i) == 1 ? 0.055f : 0.02f;
    hair.add(head * limb({{at(0, 0.13f, 0.22f), 0.06f},
                          {at(0.002f, 0.212f, 0.135f), 0.053f},
                          {at(0.014f, 0.252f, tip), 0.007f}}),
             0.008f);
  }
  for (const float x : {-1.f, 1.f}) {
    hair.add(head * limb({{0.2f * x, 0.15f, -0.09f, 0.06f},
                          {0.255f * x, -0.03f, -0.1f, 0.052f},
                          {0.235f * x, -0.17f, -0.12f, 0.032f},
                          {0.17f * x, -0.26f, -0.14f, 0.006f}}),
             0.01f);
  }
  // The rest streams in the wind.
  hair.add(head * limb({{0.15f, 0, 0.12f, 0.13f},
                        {0.34f, -0.1f, 0.1f, 0.1f},
                        {0.52f, -0.05f, 0.1f, 0.06f},
                        {0.66f, 0.05f, 0.1f, 0.007f}}),
           0.02f);
  hair.add(head * limb({{0.1f, -0.1f, 0.12f, 0.12f},
                        {0.27f, -0.22f, 0.08f, 0.08f},
                        {0.43f, -0.21f, 0.06f, 0.045f},
                        {0.54f, -0.14f, 0.05f, 0.007f}}),
           0.012f);
  hair.add(head * limb({{-0.16f, -0.02f, 0.1f, 0.12f},
                        {-0.2f, -0.2f, 0.1f, 0.085f},
                        {-0.1f, -0.34f, 0.13f, 0.02f}}),
           0.02f);
  figure.add(hair, Hair, 2000, 0.04f);

  const Frame hat{head.toWorld({0.01f, 0.185f, 0.03f}), head.rotation * eulerRotation({14, 0, -5})};
  const auto brim = [](vec3 p) {
    const float radius = length(vec2(p.x, p.z));
    const float wave = square(radius) * (0.1f * sinTurns(3 * turnsOf({p.x, p.z}) + 0.1f) - 0.08f);
    return 0.9f * length(vec2(max(radius - 0.52f, 0.f), p.y - wave)) - 0.014f;
  };
  const Shape cone = limb({{0, 0.01f, 0, 0.275f},
                           {0.01f, 0.25f, 0, 0.17f},
                           {0.07f, 0.44f, 0, 0.095f},
                           {0.22f, 0.54f, 0, 0.055f},
                           {0.38f, 0.46f, 0, 0.014f}});
  Sculpture felt;
  felt.add(hat * Shape{brim, {{-0.56f, -0.1f, -0.56f}, {0.56f, 0.1f, 0.56f}}});
  felt.add(hat * Shape{[=](vec3 p) { return max(cone.distance(p), -p.y); }, cone.bounds}, 0.02f);
  figure.add(felt, Felt, 1500);
  const auto band = [=](vec3 p) {
    return smoothMax(cone.distance(p) - 0.014f, abs(p.y - 0.07f) - 0.05f, 0.012f);
  };
  figure.add(Sculpture().add(hat * Shape{band, cone.bounds}), Ribbon, 300);

  std::vector<vec2> points;
  points.reserve(10);
  for (int i = 0; i < 10; ++i)
    points.push_back(onCircle(0.25f + ratio(i, 10)) * (i % 2 == 0 ? 0.07f : 0.032f));
  const Shape star{
      [=](vec3 p) { return length(vec2(max(distanceToPolygon(p, points), 0.f), p.z)) - 0.012f; },
      {vec3(-0.09f), vec3(0.09f)}};
  Sculpture charms;
  charms.add(Frame{hat.toWorld({0.43f, 0.38f, 0}), eulerRotation({0, 0, 25})} * star);
  charms.add(
      Frame{hat.toWorld({-0.11f, 0.085f, -0.27f}), hat.rotation * eulerRotation({5, 22, 10})} *
      star);
  figure.add(charms, Gold, 400);
}

void addBody(Figure& figure) {
  const auto skirt = [](vec3 p) {
    const float pleats = 0.011f * sinTurns(11 * turnsOf({p.x, p.z})) * fade(0, 0.22f, p.y);
    const float bell = ball({0.01f, 0, -0.04f}, {0.25f, 0.25f, 0.235f}).distance(p) + pleats;
    return smoothMax(bell, -p.y + 0.25f * p.z + 0.01f, 0.025f);
  };
  const Curve holding{
      {-0.09f, 0.39f, 0, 0.04f}, {-0.2f, 0.27f, -0.02f, 0.048f}, {-0.3f, 0.14f, -0.02f, 0.056f}};
  const Curve waving{
      {0.09f, 0.39f, -0.02f, 0.04f}, {0.2f, 0.33f, -0.12f, 0.048f}, {0.29f, 0.39f, -0.2f, 0.056f}};
  Sculpture dress;
  dress.add(limb({{0, 0.2f, 0, 0.115f}, {-0.01f, 0.37f, 0, 0.1f}}));
  dress.add({skirt, {{-0.28f, -0.1f, -0.3f}, {0.28f, 0.27f, 0.25f}}}, 0.015f);
  dress.add(limb(holding), 0.01f).add(limb(waving), 0.01f);
  Sculpture skin;
  skin.add(ball({-0.345f, 0.075f, -0.02f}, {0.048f, 0.045f, 0.048f}));
  skin.add(ball({0.335f, 0.45f, -0.235f}, {0.04f, 0.044f, 0.03f}));
  for (const float turns : {0.07f, 0.16f, 0.25f, 0.4f}) {
    const vec3 palm(0.335f, 0.45f, -0.24f);
    skin.add(limb({{palm, 0.018f}, {palm + vec3(0.065f * onCircle(turns), -0.01f), 0.014f}}),
             0.005f);
  }
  Sculpture boots;
  for (const float x : {-0.07f, 0.08f}) {
    const vec3 knee(x, -0.02f, -0.19f);
    const vec3 ankle = knee + (x < 0 ? vec3(-0.02f, -0.27f, -0.05f) : vec3(0.1f, -0.24f, 0.03f));
    skin.add(limb({{x, 0.05f, -0.05f, 0.055f}, {knee, 0.05f}}))
        .add(limb({{knee, 0.05f}, {ankle, 0.036f}}));
    const Shape shaft = limb({{knee, 0.072f}, {ankle, 0.045f}});
    const auto aboveCuff = [=](vec3 p) { return 0.13f - dot(p - knee, normalize(ankle - knee)); };
    boots.add(
        {[=](vec3 p) { return smoothMax(shaft.distance(p), aboveCuff(p), 0.015f); }, shaft.bounds});
    boots.add(
        limb({{ankle - vec3(0, 0.02f, 0), 0.047f}, {ankle + vec3(-0.05f, -0.07f, -0.05f), 0.044f}}),
        0.02f);
  }
  figure.add(dress, Dress, 1400);
  figure.add(skin, Skin, 700);
  figure.add(boots, Leather, 400);

  Sculpture cape;
  cape.add(ball({-0.01f, 0.385f, 0.01f}, {0.175f, 0.075f, 0.135f}));
  for (int i = 0; i < 4; ++i) {
    const float t = ratio(i, 3);
    cape.add(limb({{0.02f, 0.37f, 0.07f, 0.06f},
                   {0.2f - 0.08f * t, 0.3f - 0.12f * t, 0.14f, 0.06f},
                   {0.4f - 0.1f * t, 0.3f - 0.24f * t, 0.17f, 0.045f},
                   {0.55f - 0.08f * t, 0.36f - 0.3f * t, 0.18f, 0.012f}}),
             0.035f);
  }
  figure.add(cape, Felt, 700, 0.03f);

  Sculpture ribbons;
  const vec3 knot(-0.02f, 0.365f, -0.135f);
  ribbons.add(ball(knot, vec3(0.024f)));
  for (const float x : {-1.f, 1.f}) {
    ribbons.add(limb({{knot, 0.01f}, {knot + vec3(0.06f * x, 0.004f, 0.005f), 0.032f}}));
    ribbons.add(limb({{knot, 0.01f}, {knot + vec3(0.035f * x + 0.01f, -0.08f, 0), 0.016f}}));
  }
  ribbons.add(box({0.56f, -0.005f, 0}, {0.03f, 0.07f, 0.07f}, 0.028f));
  figure.add(ribbons, Ribbon, 450);
}

void addBroom(Figure& figure) {
  figure.add(Sculpture().add(limb({{-0.98f, 0.17f, 0, 0.032f},
                                   {-0.8f, 0.07f, 0, 0.024f},
                                   {-0.35f, 0.035f, 0, 0.025f},
                                   {0.55f, 0, 0, 0.026f}})),
             Wood, 300);
  Sculpture straw;
  for (int i = 0; i < 9; ++i) {
    const vec2 out = i == 8 ? vec2(0) : onCircle(ratio(i, 8));
    const float reach = 1.1f + 0.16f * random({i, 0, 80}).x;
    straw.add(limb({{0.5f, 0.03f * out.x, 0.03f * out.y, 0.022f},
                    {0.66f, 0.05f * out.x - 0.01f, 0.05f * out.y, 0.04f},
                    {0.88f, 0.1f * out.x - 0.02f, 0.1f * out.y, 0.055f},
                    {reach, 0.12f * out.x + 0.03f, 0.1f * out.y, 0.006f}}),
              0.006f);
  }
  figure.add(straw, Straw, 900);
}

void addCat(Figure& figure) {
  const Frame& head = catFace.head;
  Sculpture skull;
  Sculpture body;
  skull.add(head * ball({0, -0.005f, 0}, {0.115f, 0.09f, 0.095f}));
  body.add(limb({{0.75f, 0.15f, 0, 0.075f}, {0.68f, 0.2f, -0.01f, 0.055f}}));
  body.add(limb({{0.8f, 0.13f, 0, 0.02f},
                 {0.92f, 0.2f, 0, 0.022f},
                 {0.92f, 0.33f, 0, 0.025f},
                 {1, 0.4f, 0, 0.022f}}),
           0.015f);
  for (const float x : {-1.f, 1.f}) {
    skull.add(head * limb({{0.06f * x, 0.05f, 0, 0.04f}, {0.09f * x, 0.135f, 0, 0.007f}}), 0.012f);
    body.add(limb({{0.665f + 0.03f * x, 0.18f, -0.04f, 0.024f},
                   {0.655f + 0.03f * x, 0.075f, -0.055f, 0.022f}}),
             0.01f);
  }
  figure.add(skull, catFace, 450);
  figure.add(body, Fur, 450);
}

}  // namespace

void makeWitch(const Folder& folder) {
  Figure figure;
  addHead(figure);
  addBody(figure);
  addBroom(figure);
  addCat(figure);
  folder.save("witch.obj", figure.mesh);
  folder.save("witch.png", paint({512, 512}, paintSheet));
}

}  // namespace generator
