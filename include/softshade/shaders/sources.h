// The text of shader files, which `softshade_add_shaders` builds into each binary.
#pragma once

#include <span>
#include <string_view>

namespace softshade {

struct CompiledShader;
struct ShaderInfo;

struct SourceFile {
  std::string_view name;  // with no folder
  std::string_view text;
};

/// The file that registers the shader. Null if its text is not known.
const SourceFile* shaderSource(const ShaderInfo& shader);

/// The file that one of the shader's WATCH or VARYING lines names. Null if its text is not known.
const SourceFile* shaderSource(const ShaderInfo& shader, std::string_view file);

/// Each binary that `softshade_add_shaders` built has its own, and registers them as it loads.
[[gnu::visibility("hidden")]] std::span<const SourceFile> ownShaderSources();
void registerSources(std::span<const CompiledShader* const> shaders,
                     std::span<const SourceFile> files);

}  // namespace softshade
