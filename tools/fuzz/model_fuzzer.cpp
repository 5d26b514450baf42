// Loads any bytes as a model. It must be refused with an Error, or come out fit to draw.
// What follows a line "--side--" becomes the file "side", for a .mtl, a buffer or a texture.
// Instruments: core assets
#include <oneapi/tbb/global_control.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <glm/geometric.hpp>

#include "softshade/assets/model_files.h"
#include "softshade/core/error.h"

namespace {

namespace fs = std::filesystem;

/// Two levels deep, because a texture is also looked for in "../textures".
struct Sandbox {
  Sandbox() {
    std::string name = fs::temp_directory_path() / "softshade-fuzz-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) std::abort();
    folder = fs::path(name) / "model";
    fs::create_directory(folder);
  }
  ~Sandbox() {
    std::error_code ignored;
    fs::remove_all(folder.parent_path(), ignored);
  }

  fs::path write(const char* name, std::string_view bytes) const {
    fs::remove(folder / name);  // quicker than truncating it
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }

  fs::path folder;
};

/// True if the input might name a file outside its folder.
bool mayLeaveFolder(std::string_view input) {
  for (const char* part : {"..", " /", "\t/", "\"/", "%", "\\u"}) {
    if (input.find(part) != input.npos) return true;
  }
  for (std::size_t at = 0; (at = input.find('\\', at)) != input.npos; ++at) {
    if (!input.substr(at).starts_with("\\\n") && !input.substr(at).starts_with("\\\r")) return true;
  }
  return false;
}

void require(bool holds) {
  if (!holds) std::abort();
}

bool isUnit(glm::vec3 vector) { return std::abs(glm::dot(vector, vector) - 1) < 1e-3f; }

void check(const softshade::MeshData& mesh) {
  require(!mesh.indices.empty());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) require(std::isfinite(mesh.positions[i][axis]));
    require(isUnit(mesh.normals.at(i)));
    require(isUnit(mesh.tangents.at(i)) && std::abs(mesh.tangents[i].w) == 1);
  }
  std::size_t vertices = 0;
  for (const std::size_t index : mesh.indices) {
    require(index <= vertices);  // in order of first use
    vertices += index == vertices;
  }
  require(vertices == mesh.positions.size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
  static const Sandbox sandbox;
  constexpr std::string_view separator = "\n--side--\n";

  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (mayLeaveFolder(input)) return 0;
  const std::size_t cut = input.find(separator);
  sandbox.write("side", cut == input.npos ? "" : input.substr(cut + separator.size()));
  try {
    const auto model = softshade::loadModel(sandbox.write("model", input.substr(0, cut)));
    require(!model->parts.empty());
    for (const softshade::ModelPart& part : model->parts) {
      require(part.slot < model->slots.size());
      check(part.mesh->data());
    }
  } catch (const softshade::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
