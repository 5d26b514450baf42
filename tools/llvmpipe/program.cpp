#include "program.h"

#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>

#include "softshade/assets/files.h"
#include "softshade/core/error.h"
#include "softshade/core/math.h"
#include "softshade/shaders/registry.h"

namespace softshade::llvmpipe {
namespace {

using enum BlendFactor;

struct PassSource {
  std::string file;
  PassState state;
};

PassState blended(BlendFactor source) {
  return {.queue = Queue::Transparent,
          .zWrite = false,
          .blend = {source, OneMinusSrcAlpha},
          .colorMask = ColorMask::RGB};
}

/// The material's value for a property, or the default. A number is in x.
glm::vec4 valueOf(const PropertyInfo& property, const Material& material) {
  const auto found = material.properties.find(property.name);
  if (found == material.properties.end()) return glm::make_vec4(property.defaultValue.data());
  if (const auto* number = std::get_if<float>(&found->second)) return glm::vec4(*number);
  return std::get<glm::vec4>(found->second);
}

std::vector<PassSource> passesOf(const Material& material) {
  const std::string& shader = material.shader;
  const auto number = [&](const char* name) {
    const PropertyInfo* property = findShader(shader).findProperty(name);
    if (!property) throw Error(fmt::format("{} has no property {}", shader, name));
    return valueOf(*property, material).x;
  };

  if (shader == "Unlit/Color") return {{"unlit_color"}};
  if (shader == "Unlit/Texture") return {{"unlit_texture"}};
  if (shader == "Custom/Freeze") return {{"freeze"}};
  if (shader == "Custom/SimpleMatcap") return {{"simple_matcap"}};
  if (shader == "Unlit/BlendMatcap") return {{"blend_matcap"}};
  if (shader == "Custom/Waterfall") return {{"waterfall", blended(One)}};
  if (shader == "Custom/Refraction") {
    return {{"refraction", {.queue = Queue::Transparent, .grabPass = ""}}};
  }
  if (shader == "Standard") {
    const PassState modes[] = {{}, {.queue = Queue::AlphaTest}, blended(SrcAlpha), blended(One)};
    return {{"standard", modes[glm::clamp(static_cast<int>(number("_Mode")), 0, 3)]}};
  }
  if (shader == "UnityChanToonShader/Toon_DoubleShadeWithFeather") {
    return {{"toon_outline", {.enabled = number("_Outline_Width") != 0, .cull = Cull::Front}},
            {"toon", {.cull = static_cast<Cull>(number("_CullMode"))}}};
  }
  throw Error("the llvmpipe peer has no GLSL for the shader " + shader);
}

PassState overridden(PassState state, const Material& material) {
  state.queue = material.queue.value_or(state.queue);
  state.cull = material.cull.value_or(state.cull);
  state.blend = material.blend.value_or(state.blend);
  state.zTest = material.zTest.value_or(state.zTest);
  state.zWrite = material.zWrite.value_or(state.zWrite);
  state.colorMask = material.colorMask.value_or(state.colorMask);
  return state;
}

std::string literal(glm::vec4 v) { return fmt::format("vec4({}, {}, {}, {})", v.x, v.y, v.z, v.w); }

/// What `tex2D`, `tex2Dlod`, `TRANSFORM_TEX` and `ASSIGNED` in unity.glsl expand to.
std::string declareTexture(const PropertyInfo& property, const TextureSlot& slot, GLuint unit) {
  std::string text =
      fmt::format("const vec4 {0}_ST = {1};\nconst bool {0}_assigned = {2};\n", property.name,
                  literal({slot.tiling, slot.offset}), !!slot.texture);
  if (slot.texture) {
    return text + fmt::format(
                      "layout(binding = {1}) uniform sampler2D {0};\n"
                      "#define {0}_at(uv) texture({0}, uv)\n"
                      "#define {0}_lod(uv, lod) textureLod({0}, uv, lod)\n",
                      property.name, unit);
  }
  const glm::vec4 defaults[] = {glm::vec4(1), glm::vec4(0), glm::vec4(0.5f), {0.5f, 0.5f, 1, 1}};
  return text + fmt::format("#define {0}_at(uv) {1}\n#define {0}_lod(uv, lod) {1}\n", property.name,
                            literal(defaults[static_cast<int>(property.defaultTexture)]));
}

/// The GLSL that declares a material's properties. Adds the textures that it binds to `textures`.
std::string declare(const Material& material, const Scene& scene,
                    std::vector<BoundTexture>& textures) {
  const bool linear = scene.image.colorSpace == ColorSpace::Linear;
  const auto decoded = [&](glm::vec4 color) { return linear ? math::srgbToLinear(color) : color; };
  std::string text = fmt::format(
      "const bool linearSpace = {};\nconst vec3 ambient = {}.rgb, lightColor = {}.rgb;\n", linear,
      literal(decoded(scene.environment.ambient.value_or(glm::vec4(0)))),
      literal(decoded(scene.light.color * scene.light.intensity)));

  for (const PropertyInfo& property : findShader(material.shader).properties) {
    if (property.type == PropertyType::Texture) {
      const auto found = material.properties.find(property.name);
      const TextureSlot slot =
          found == material.properties.end() ? TextureSlot{} : std::get<TextureSlot>(found->second);
      text += declareTexture(property, slot, firstMaterialUnit + std::uint32_t(textures.size()));
      if (!slot.texture) continue;
      textures.push_back({slot, linear && property.srgb && slot.texture->options().srgb});
    } else {
      const glm::vec4 value = valueOf(property, material);
      const bool wide =
          property.type == PropertyType::Color || property.type == PropertyType::Vector;
      text += fmt::format("const {0} {1} = {0}({2});\n", wide ? "vec4" : "float", property.name,
                          literal(property.srgb ? decoded(value) : value));
    }
  }
  return text;
}

std::string readGlsl(const std::string& name) {
  return readFile(std::filesystem::path(GLSL_FOLDER) / (name + ".glsl"), 1 << 20);
}

GLuint link(const std::string& source) {
  const GLuint program = glCreateProgram();
  char log[4096] = "";
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* parts[] = {"#version 450\n", stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                           source.c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    if (!compiled) throw Error(fmt::format("the GLSL does not compile:\n{}", log));
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, nullptr, log);
  if (!linked) throw Error(fmt::format("the GLSL does not link:\n{}", log));
  return program;
}

}  // namespace

std::vector<Pass> compile(const Material& material, const Scene& scene, Precision precision) {
  const std::vector<PassSource> sources = passesOf(material);
  std::vector<BoundTexture> textures;
  const std::string shared =
      declare(material, scene, textures) + readGlsl("unity") + readGlsl("brdf");

  std::vector<Pass> passes;
  std::string bodies;
  for (const PassSource& source : sources) {
    const std::string body = readGlsl(source.file);
    bodies += body;
    if (!source.state.enabled) continue;
    PassState state = overridden(source.state, material);
    std::string text = fmt::format("{}#line 1\n{}", shared, body);
    if (precision == Precision::Exact && state.blend != Blend{}) {
      text = fmt::format(
          "#extension GL_EXT_shader_framebuffer_fetch : require\n"
          "#define BLEND ivec2({}, {})\n{}{}",
          int(state.blend.source), int(state.blend.destination), text, readGlsl("blend"));
      state.blend = {};
    }
    passes.push_back({link(text), state, textures});
  }
  for (const auto& [name, value] : material.properties) {
    if (bodies.find(name) == std::string::npos) {
      throw Error(fmt::format("the llvmpipe peer does not draw {} of {}", name, material.shader));
    }
  }
  return passes;
}

}  // namespace softshade::llvmpipe
