#include "plain_files.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <unordered_map>

#include "softshade/core/error.h"

namespace softshade::llvmpipe {
namespace {

struct SameCorner {
  std::size_t operator()(tinyobj::index_t corner) const { return corner.vertex_index; }
  bool operator()(tinyobj::index_t a, tinyobj::index_t b) const {
    return a.vertex_index == b.vertex_index && a.normal_index == b.normal_index &&
           a.texcoord_index == b.texcoord_index;
  }
};

template <class Vector>
Vector element(const std::vector<float>& values, int index, const std::filesystem::path& file) {
  if (index < 0 || static_cast<std::size_t>(index) >= values.size() / Vector::length()) {
    throw Error(file, "--plain needs a position, a normal and a UV at every corner");
  }
  Vector result;
  std::copy_n(&values[index * Vector::length()], Vector::length(), glm::value_ptr(result));
  return result;
}

MeshData readObj(const std::filesystem::path& file) {
  tinyobj::ObjReader reader;
  if (file.extension() != ".obj") throw Error(file, "--plain reads only OBJ models");
  if (!reader.ParseFromFile(file.string())) throw Error(file, reader.Error());
  const tinyobj::attrib_t& source = reader.GetAttrib();

  const glm::vec3 mirror{-1, 1, 1};
  MeshData mesh;
  std::unordered_map<tinyobj::index_t, std::uint32_t, SameCorner, SameCorner> vertices;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (const tinyobj::index_t corner : shape.mesh.indices) {
      const auto [vertex, isNew] = vertices.try_emplace(corner, mesh.positions.size());
      mesh.indices.push_back(vertex->second);
      if (!isNew) continue;
      mesh.positions.push_back(element<glm::vec3>(source.vertices, corner.vertex_index, file) *
                               mirror);
      mesh.normals.push_back(element<glm::vec3>(source.normals, corner.normal_index, file) *
                             mirror);
      mesh.uvs.push_back(element<glm::vec2>(source.texcoords, corner.texcoord_index, file));
      mesh.colors.emplace_back(element<glm::vec3>(source.colors, corner.vertex_index, file), 1);
    }
  }
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
  return mesh;
}

}  // namespace

std::shared_ptr<const Texture> PlainAssets::texture(const std::filesystem::path& file,
                                                    TextureOptions options) {
  const std::lock_guard lock(oneAtATime_);
  std::shared_ptr<Texture>& placeholder = textures_[{file, options}];
  if (placeholder) return placeholder;

  glm::ivec2 size;
  stbi_set_flip_vertically_on_load_thread(1);
  stbi_uc* rgba = stbi_load(file.c_str(), &size.x, &size.y, nullptr, 4);
  if (!rgba) throw Error(file, stbi_failure_reason());
  placeholder = std::make_shared<Texture>(Image(1, 1, Rgba8(0)), options);
  pixels_[placeholder.get()] = {size, {rgba, stbi_image_free}};
  return placeholder;
}

std::shared_ptr<const Model> PlainAssets::model(const std::filesystem::path& file, ModelOptions) {
  const std::lock_guard lock(oneAtATime_);
  std::shared_ptr<const Model>& loaded = models_[file];
  if (!loaded) loaded = Model::of(readObj(file));
  return loaded;
}

const PlainAssets::Pixels* PlainAssets::pixelsOf(const Texture& texture) const {
  const auto found = pixels_.find(&texture);
  return found == pixels_.end() ? nullptr : &found->second;
}

std::vector<glm::vec4> plainTangents(const MeshData& mesh) {
  std::vector<glm::vec3> alongU(mesh.positions.size(), glm::vec3(0));
  std::vector<glm::vec3> alongV = alongU;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    const glm::vec3 ab = mesh.positions[b] - mesh.positions[a];
    const glm::vec3 ac = mesh.positions[c] - mesh.positions[a];
    const glm::vec2 uvAb = mesh.uvs[b] - mesh.uvs[a];
    const glm::vec2 uvAc = mesh.uvs[c] - mesh.uvs[a];
    const float side = glm::sign(uvAb.x * uvAc.y - uvAc.x * uvAb.y);
    for (const std::uint32_t vertex : {a, b, c}) {
      alongU[vertex] += side * (ab * uvAc.y - ac * uvAb.y);
      alongV[vertex] += side * (ac * uvAb.x - ab * uvAc.x);
    }
  }
  std::vector<glm::vec4> tangents;
  for (std::size_t i = 0; i < alongU.size(); ++i) {
    const glm::vec3 normal = mesh.normals[i];
    const glm::vec3 tangent = glm::normalize(alongU[i] - normal * glm::dot(normal, alongU[i]));
    tangents.emplace_back(tangent, glm::dot(glm::cross(normal, tangent), alongV[i]) < 0 ? -1 : 1);
  }
  return tangents;
}

void writePlainPng(const std::filesystem::path& file, glm::ivec2 size,
                   std::span<const std::uint8_t> rgb) {
  if (!stbi_write_png(file.c_str(), size.x, size.y, 3, rgb.data(), 0)) {
    throw Error(file, "cannot be written");
  }
}

}  // namespace softshade::llvmpipe
