#include "assets/gltf_document.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>

#include "assets/input.h"
#include "softshade/core/limits.h"

namespace softshade::assets {
namespace {

constexpr std::size_t maxDataBytes = 0xFFFFFFFF;  // of all the files that one model names
constexpr std::size_t maxJsonValues = 16'000'000;

/// A scene has lights of its own, so a model's need no support.
constexpr std::array<std::string_view, 5> knownExtensions{
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_unlit",
    "KHR_mesh_quantization", "KHR_texture_transform"};

template <class T>
T readAs(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// The JSON of a GLB, after a check of the chunks' lengths.
std::string_view jsonOfGlb(std::string_view bytes) {
  constexpr std::size_t fileHeader = 12;
  constexpr std::size_t chunkHeader = 8;
  const auto numberAt = [&](std::size_t offset) -> std::size_t {
    if (offset + 4 > bytes.size()) throw Error("the GLB is cut short");
    return readAs<std::uint32_t>(&bytes[offset]);
  };
  if (const std::size_t version = numberAt(4); version != 2) {
    throw Error(fmt::format("this is glTF {}; only glTF 2 is supported", version));
  }
  const std::size_t length = numberAt(8);
  std::size_t end = fileHeader + chunkHeader + numberAt(fileHeader);
  if (end < length) end += chunkHeader + numberAt(end);
  if (std::max(end, length) > bytes.size()) throw Error("the GLB is cut short");
  return bytes.substr(fileHeader + chunkHeader, numberAt(fileHeader));
}

/// tinygltf recurses into nested values, and takes hundreds of bytes for each.
void checkJsonLimits(std::string_view json) {
  int depth = 0;
  std::size_t values = 0;
  bool inString = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') inString = !inString;
    if (inString) continue;
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    values += c == ',';
    if (depth > limits::nesting) {
      throw Error(fmt::format("its JSON is nested past the limit of {} levels", limits::nesting));
    }
    if (values > maxJsonValues) {
      throw Error(fmt::format("its JSON is past the limit of {} values", maxJsonValues));
    }
  }
}

struct FileReader {
  const ModelSource& source;
  std::size_t bytesRead = 0;

  static bool read(std::vector<unsigned char>* out, std::string* error, const std::string& uri,
                   void* self) {
    FileReader& reader = *static_cast<FileReader*>(self);
    const std::filesystem::path folder = reader.source.file.parent_path();
    auto file = reader.source.find(uri, folder);
    if (!file && uri.find(' ') != std::string::npos) {
      // tinygltf has turned each + into a space.
      std::string withPluses = uri;
      std::replace(withPluses.begin(), withPluses.end(), ' ', '+');
      file = reader.source.find(withPluses, folder);
    }
    if (!file) {
      *error = "there is no such file";
      return false;
    }
    const Buffer<char> bytes = readBulk(*file, maxDataBytes - reader.bytesRead);
    blaming(*file, [&] { refusePlaceholder(viewOf(bytes)); });
    reader.bytesRead += bytes.size();
    out->assign(bytes.begin(), bytes.end());
    return true;
  }
};

bool keepEncoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                 std::string* /*warning*/, int /*width*/, int /*height*/,
                 const unsigned char* bytes, int size, void* /*user*/) {
  // The range of a buffer view has not been checked yet.
  if (image->bufferView == -1 && size > 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// The first of tinygltf's complaints that matters. It reports some faults and carries on.
std::string firstFault(const std::string& errors) {
  constexpr std::size_t maxLength = 300;
  std::istringstream lines(errors);
  for (std::string line; std::getline(lines, line);) {
    const bool harmless = line.find("'inverseBindMatrices' property is missing") != line.npos ||
                          line.starts_with("JSON Chunk end");
    if (!line.empty() && !harmless) return line.substr(0, maxLength);
  }
  return {};
}

void checkSupport(const GltfDocument& document) {
  const std::string& version = document.asset.version;
  if (version.starts_with("0") || version.starts_with("1")) {
    throw Error(fmt::format("this is glTF {}; only glTF 2 is supported", version));
  }
  for (const std::string& name : document.extensionsRequired) {
    if (std::find(knownExtensions.begin(), knownExtensions.end(), name) == knownExtensions.end()) {
      throw Error(fmt::format("it requires the extension {}, which is not supported", name));
    }
  }
}

std::size_t componentBytes(int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return 4;
    default:
      throw Error(fmt::format("{} is no component type of glTF", type));
  }
}

std::uint32_t readIndex(const char* bytes, int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return readAs<std::uint8_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return readAs<std::uint16_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return readAs<std::uint32_t>(bytes);
    default:
      throw Error("its indices are not unsigned whole numbers");
  }
}

template <class T>
glm::vec4 readVector(const char* bytes, int first, int count, bool normalized) {
  glm::vec4 vector(0, 0, 0, 1);
  for (int i = 0; i < count; ++i) {
    vector[i] = static_cast<float>(readAs<T>(bytes + (first + i) * sizeof(T)));
    if (std::is_integral_v<T> && normalized) {
      vector[i] = std::max(vector[i] / static_cast<float>(std::numeric_limits<T>::max()), -1.0f);
    }
  }
  return vector;
}

/// Where `count` elements start, if they all lie in the view.
const char* elementsIn(std::string_view view, std::size_t offset, std::size_t count,
                       std::size_t stride, std::size_t elementBytes) {
  if (count == 0) return nullptr;
  if (offset > view.size() || elementBytes > view.size() - offset ||
      count - 1 > (view.size() - offset - elementBytes) / stride) {
    throw Error("it runs past the end of its buffer view");
  }
  return view.data() + offset;
}

}  // namespace

bool isGltf(std::string_view bytes) {
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return bytes.starts_with("glTF") || (first != bytes.npos && bytes[first] == '{');
}

GltfDocument parseGltf(Buffer<char> bytes, const ModelSource& source) {
  const bool isBinary = viewOf(bytes).starts_with("glTF");
  checkJsonLimits(isBinary ? jsonOfGlb(viewOf(bytes)) : viewOf(bytes));

  FileReader reader{source};
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keepEncoded, nullptr);
  loader.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                         .ExpandFilePath = [](const std::string& uri, void*) { return uri; },
                         .ReadWholeFile = FileReader::read,
                         .user_data = &reader});
  GltfDocument document;
  std::string errors;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  bool loaded = false;
  try {
    loaded =
        isBinary
            ? loader.LoadBinaryFromMemory(&document, &errors, &warnings,
                                          reinterpret_cast<unsigned char*>(bytes.data()), size)
            : loader.LoadASCIIFromString(&document, &errors, &warnings, bytes.data(), size, "");
  } catch (const std::out_of_range&) {
    errors = "a buffer or an image is empty";
  }
  // First, because a missing extension explains other faults.
  checkSupport(document);
  const std::string fault = firstFault(errors);
  if (!loaded || !fault.empty()) {
    throw Error("cannot read the glTF: " + (fault.empty() ? "it is malformed" : fault));
  }
  return document;
}

std::string_view bytesOfView(const GltfDocument& document, int bufferView) {
  const tinygltf::BufferView& view = itemAt(document.bufferViews, bufferView, "buffer view");
  const std::vector<unsigned char>& data = itemAt(document.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    throw Error(fmt::format("buffer view {} runs past the end of its buffer", bufferView));
  }
  return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

GltfAccessor::GltfAccessor(const GltfDocument& document, int index, int minComponents,
                           int maxComponents) {
  const tinygltf::Accessor& accessor = itemAt(document.accessors, index, "accessor");
  try {
    count_ = accessor.count;
    componentType_ = accessor.componentType;
    components_ = tinygltf::GetNumComponentsInType(accessor.type);
    normalized_ = accessor.normalized;
    if (components_ < minComponents || components_ > maxComponents) {
      throw Error(
          fmt::format("its type has {} components, which does not suit its use", components_));
    }
    elementBytes_ = components_ * componentBytes(componentType_);
    if (accessor.bufferView != -1) {
      const std::string_view view = bytesOfView(document, accessor.bufferView);
      stride_ = document.bufferViews[accessor.bufferView].byteStride;
      if (stride_ == 0) stride_ = elementBytes_;
      data_ = elementsIn(view, accessor.byteOffset, count_, stride_, elementBytes_);
    }
    if (accessor.sparse.isSparse) {
      const auto& [count, isSparse, indices, values] = accessor.sparse;
      sparseCount_ = count;
      sparseIndexType_ = indices.componentType;
      const std::size_t indexBytes = componentBytes(sparseIndexType_);
      sparseIndices_ = elementsIn(bytesOfView(document, indices.bufferView), indices.byteOffset,
                                  sparseCount_, indexBytes, indexBytes);
      sparseValues_ = elementsIn(bytesOfView(document, values.bufferView), values.byteOffset,
                                 sparseCount_, elementBytes_, elementBytes_);
    }
  } catch (const Error& error) {
    throw Error(fmt::format("accessor {}: {}", index, error.what()));
  }
}

const char* GltfAccessor::find(std::size_t element) const {
  // Sparse indices ascend.
  for (std::size_t low = 0, high = sparseCount_; low < high;) {
    const std::size_t middle = (low + high) / 2;
    const std::size_t replaced =
        readIndex(sparseIndices_ + middle * componentBytes(sparseIndexType_), sparseIndexType_);
    if (replaced == element) return sparseValues_ + middle * elementBytes_;
    if (replaced < element) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return data_ != nullptr ? data_ + element * stride_ : nullptr;
}

glm::vec4 GltfAccessor::vector(std::size_t element, int first) const {
  const int count = std::min(components_ - first, 4);
  const char* bytes = find(element);
  if (bytes == nullptr) return {0, 0, 0, count == 4 ? 0 : 1};
  switch (componentType_) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return readVector<std::int8_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return readVector<std::uint8_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return readVector<std::int16_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return readVector<std::uint16_t>(bytes, first, count, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return readVector<std::uint32_t>(bytes, first, count, normalized_);
    default:
      return readVector<float>(bytes, first, count, false);
  }
}

std::uint32_t GltfAccessor::index(std::size_t element) const {
  const char* bytes = find(element);
  return bytes != nullptr ? readIndex(bytes, componentType_) : 0;
}

}  // namespace softshade::assets
