// The first pass over an OBJ file. tinyobjloader trusts its input, so this tidies the text, refuses
// what would be misread, and counts what is there so that pieces can be parsed in parallel.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "softshade/core/buffer.h"

namespace softshade::assets {

/// A fault at a place in the text.
struct ObjFault {
  const char* place;
  std::string cause;
};

struct ObjCounts {
  std::size_t positions = 0;
  std::size_t uvs = 0;
  std::size_t normals = 0;
  std::size_t triangles = 0;
};

struct MaterialChange {
  std::size_t triangle;  // the first that uses it
  std::string_view name;
};

/// Whole lines of the file.
struct ObjPiece {
  std::string_view text;
  ObjCounts before;  // in the pieces that come first
};

struct ObjSurvey {
  std::vector<ObjPiece> pieces;
  ObjCounts total;
  bool hasColors = false;
  bool hasFreeForms = false;
  std::vector<MaterialChange> materialChanges;
  std::vector<std::string_view> libraries;  // what follows each mtllib
};

/// Tidies `text` in place, keeping the number of each statement's first line. Throws an ObjFault.
ObjSurvey surveyObj(Buffer<char>& text);

/// Takes the first word off `text`. Empty at the end.
std::string_view takeWord(std::string_view& text);
std::string_view trimmed(std::string_view text);

/// Part of a file, cut short and made printable for a message.
std::string quoted(std::string_view text);

}  // namespace softshade::assets
