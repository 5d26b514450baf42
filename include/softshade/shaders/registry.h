// The shaders that scenes can name: the built-in ones, and any that were loaded or linked.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "softshade/shading/property.h"

namespace softshade {

struct ShaderProgram;

struct ShaderInfo {
  std::string name;
  std::vector<PropertyInfo> properties;  // in the order of their declaration
  const ShaderProgram* program = nullptr;

  /// Null if there is none.
  const PropertyInfo* findProperty(std::string_view propertyName) const;
};

/// Throws, with the nearest known name, if there is none. The result lives as long as the program.
const ShaderInfo& findShader(std::string_view name);

/// Sorted. As in Unity, names that begin with "Hidden/" are left out.
std::vector<std::string> shaderNames();

/// Adds the shaders of a library that `softshade_add_shaders` built. This runs the file's code.
void loadShaders(const std::filesystem::path& library);

/// A varying, or an intermediate that the shader passes to WATCH.
struct WatchedValue {
  std::string name;
  int components = 1;
  std::string file;  // the source file, as a key for `shaderSource`
  int line = 0;
  bool varying = false;
  bool step = false;  // the colour after one step of the shader
};

/// In the order in which the shader computes them.
std::vector<WatchedValue> watchedValues(const ShaderInfo& shader);

}  // namespace softshade
