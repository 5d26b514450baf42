// Makes the meshes and textures of the example scenes.
#include <fmt/core.h>
#include <stb_image_write.h>

#include <map>

#include "folder.h"
#include "softshade/assets/files.h"
#include "softshade/assets/image_files.h"

namespace generator {
namespace {

/// The lines of one OBJ attribute, each written once.
class Lines {
 public:
  std::size_t numberOf(const std::string& line) {
    const auto [entry, isNew] = numbers_.emplace(line, numbers_.size() + 1);
    if (isNew) text_ += line + '\n';
    return entry->second;
  }
  const std::string& text() const { return text_; }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::string text_;
};

std::string textOf(std::initializer_list<float> numbers, double steps) {
  std::string text;
  for (const float number : numbers) {
    text += fmt::format(" {}", std::floor(number * steps + 0.5) / steps);
  }
  return text;
}

}  // namespace

void Folder::save(const std::filesystem::path& name, const MeshData& mesh) const {
  Lines positions;
  Lines uvs;
  Lines normals;
  const auto corner = [&](std::uint32_t i) {
    const vec3 p = mesh.positions[i];
    const vec3 n = mesh.normals[i];
    std::string position = "v" + textOf({-p.x, p.y, p.z}, 1e4);
    if (!mesh.colors.empty()) {
      position += textOf({mesh.colors[i].r, mesh.colors[i].g, mesh.colors[i].b}, 1e3);
    }
    return fmt::format(" {}/{}/{}", positions.numberOf(position),
                       uvs.numberOf("vt" + textOf({mesh.uvs[i].x, mesh.uvs[i].y}, 1e4)),
                       normals.numberOf("vn" + textOf({-n.x, n.y, n.z}, 1e2)));
  };
  std::string faces;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    faces += 'f';
    for (const int k : {0, 2, 1}) faces += corner(mesh.indices[i + k]);
    faces += '\n';
  }
  write(name, "# Made by tools/generate_assets.\n" + positions.text() + uvs.text() +
                  normals.text() + faces);
}

void Folder::save(const std::filesystem::path& name, const Image& image) const {
  std::string bytes;
  if (name.extension() == ".png") {
    bytes = softshade::encodePng(image);
  } else {
    // Up to 90, stb halves the resolution of colour, which is where a normal map has its data.
    const int quality = name.stem().string().ends_with("_normal") ? 91 : 90;
    const auto collect = [](void* text, void* data, int size) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    stbi_write_jpg_to_func(collect, &bytes, image.width(), image.height(), 4, image.pixels().data(),
                           quality);
  }
  write(name, bytes);
}

void Folder::write(const std::filesystem::path& name, std::string_view bytes) const {
  softshade::writeFile(path_ / name, bytes);
  fmt::print("{:5} kB  {}\n", bytes.size() / 1000, name.string());
}

}  // namespace generator

int main(int argc, char** argv) try {
  using namespace generator;
  const std::map<std::string_view, void (*)(const Folder&)> groups{
      {"dragon", makeDragon}, {"glen", makeGlen},   {"masonry", makeMasonry},
      {"props", makeProps},   {"skies", makeSkies}, {"streams", makeStreams},
      {"witch", makeWitch},
  };
  if (argc < 2 || argc > 3 || argv[1][0] == '-' || (argc == 3 && !groups.contains(argv[2]))) {
    fmt::print(stderr, "usage: generate_assets FOLDER [GROUP]\ngroups:");
    for (const auto& group : groups) fmt::print(stderr, " {}", group.first);
    fmt::print(stderr, "\n");
    return 2;
  }
  std::filesystem::create_directories(argv[1]);
  for (const auto& [name, make] : groups) {
    if (argc == 2 || name == argv[2]) make(Folder(argv[1]));
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 2;
}
