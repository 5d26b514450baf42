#include "assets/obj_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/tasks.h"

namespace softshade::assets {
namespace {

constexpr std::size_t bytesPerPiece = 128 << 10;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

bool isBlank(char c) { return c == ' ' || c == '\t'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
bool endsWord(char c) { return isBlank(c) || c == '\n' || c == '#'; }

/// `end` if there is none.
char* find(char* begin, char* end, char wanted) {
  void* found = std::memchr(begin, wanted, end - begin);
  return found != nullptr ? static_cast<char*>(found) : end;
}

/// The backslash that continues the line [begin, newline) on the next, or null.
char* continuationOf(const char* begin, char* newline) {
  while (newline > begin && (isBlank(newline[-1]) || newline[-1] == '\r')) --newline;
  return newline > begin && newline[-1] == '\\' ? newline - 1 : nullptr;
}

void unifyLineEnds(char* begin, char* end) {
  for (char* at = begin; (at = find(at, end, '\r')) != end;) *at = at[1] == '\n' ? ' ' : '\n';
}

/// Joins continued lines. The line ends that it takes out go behind the statement.
void joinLines(char* begin, char* end) {
  if (find(begin, end, '\\') == end) return;
  char* out = begin;
  for (char* line = begin; line != end;) {
    char* newline = find(line, end, '\n');
    char* backslash = continuationOf(line, newline);
    const bool continues = backslash && newline + 1 != end && find(line, newline, '#') == newline;
    if (continues) *backslash = ' ';
    std::memmove(out, line, newline - line);
    out += newline - line;
    line = newline + 1;
    if (!continues) out = std::fill_n(out, line - out, '\n');
  }
}

/// Checks and counts the statements of one piece, which ends with a line end.
class Scanner {
 public:
  Scanner(char* begin, char* end, ObjSurvey& survey) : at_(begin), end_(end), survey_(survey) {}

  void run() {
    for (; at_ != end_; ++at_) {
      if (*at_ == byteOrderMark[0] && restOfLine().starts_with(byteOrderMark)) {
        std::fill_n(at_, byteOrderMark.size(), ' ');
      }
      if (nextWord()) statement();
    }
  }

 private:
  void statement() {
    const char* start = at_;
    while (isLetter(*at_) || isDigit(*at_) || *at_ == '_') ++at_;
    const std::string_view keyword(start, at_ - start);
    if (!isLetter(*start) || !endsWord(*at_)) fail(start, "is no OBJ statement");

    ObjCounts& counts = survey_.total;
    if (keyword == "f") {
      counts.triangles += std::max<std::size_t>(corners(), 2) - 2;
    } else if (keyword == "v") {
      survey_.hasColors |= numbers(start, 3) >= 6;
      ++counts.positions;
    } else if (keyword == "vt") {
      numbers(start, 1);
      ++counts.uvs;
    } else if (keyword == "vn") {
      numbers(start, 3);
      ++counts.normals;
    } else {
      // Names may hold a #, as in "Material #25".
      const std::string_view rest = restOfLine();
      if (keyword == "usemtl") survey_.materialChanges.push_back({counts.triangles, trimmed(rest)});
      if (keyword == "mtllib") survey_.libraries.push_back(trimmed(rest));
      survey_.hasFreeForms |= keyword == "surf" || keyword == "curv";
      at_ += rest.size();
    }
  }

  std::size_t numbers(const char* statement, std::size_t atLeast) {
    std::size_t count = 0;
    for (; nextWord(); ++count) {
      const char* start = at_;
      skipSign();
      std::size_t digits = skipDigits();
      if (skip('.')) digits += skipDigits();
      if (digits > 0 && (skip('e') || skip('E'))) {
        skipSign();
        const std::size_t exponentDigits = skipDigits();
        if (exponentDigits == 0 || exponentDigits > 4) digits = 0;
      }
      // Microsoft's C library prints infinity as 1.#INF.
      if (digits == 0 || !endsWord(*at_) || (*at_ == '#' && at_[-1] == '.')) {
        fail(start, *at_ == ',' ? "is not a number: decimals take a point, and spaces separate them"
                                : "is not a finite number");
      }
    }
    if (count < atLeast) {
      throw ObjFault{statement, fmt::format("{} needs at least {} numbers",
                                            quoted({statement, at_}), atLeast)};
    }
    return count;
  }

  std::size_t corners() {
    std::size_t count = 0;
    for (; nextWord(); ++count) {
      const char* start = at_;
      skipSign();
      const bool hasPosition = skipDigits() > 0;
      for (int slashes = 0; slashes < 2 && skip('/'); ++slashes) {
        skipSign();
        skipDigits();
      }
      if (!hasPosition || !endsWord(*at_)) fail(start, "is no corner of a face");
    }
    return count;
  }

  /// Moves to the next word, or to the line's end if there is none. Blanks out a comment.
  bool nextWord() {
    while (isBlank(*at_)) ++at_;
    if (*at_ == '#') at_ = std::fill_n(at_, restOfLine().size(), ' ');
    return *at_ != '\n';
  }

  bool skip(char wanted) {
    if (*at_ != wanted) return false;
    ++at_;
    return true;
  }

  void skipSign() { at_ += *at_ == '-' || *at_ == '+'; }

  std::size_t skipDigits() {
    char* end = at_;
    while (isDigit(*end)) ++end;
    return end - std::exchange(at_, end);
  }

  std::string_view restOfLine() const { return {at_, find(at_, end_, '\n')}; }

  [[noreturn]] void fail(const char* word, std::string_view complaint) const {
    std::string_view rest(word, find(at_, end_, '\n'));
    throw ObjFault{word, fmt::format("{} {}", quoted(takeWord(rest)), complaint)};
  }

  char* at_;
  char* end_;
  ObjSurvey& survey_;
};

/// Where each piece starts, and the last one ends.
std::vector<char*> cutIntoPieces(char* begin, char* end) {
  std::vector<char*> cuts{begin};
  while (cuts.back() != end) {
    char* newline =
        find(cuts.back() + std::min<std::size_t>(bytesPerPiece, end - cuts.back() - 1), end, '\n');
    while (newline + 1 != end && continuationOf(begin, newline)) {
      newline = find(newline + 1, end, '\n');
    }
    cuts.push_back(newline + 1);
  }
  return cuts;
}

void append(ObjSurvey& whole, const ObjSurvey& piece) {
  for (const MaterialChange& change : piece.materialChanges) {
    whole.materialChanges.push_back({whole.total.triangles + change.triangle, change.name});
  }
  whole.libraries.insert(whole.libraries.end(), piece.libraries.begin(), piece.libraries.end());
  whole.hasColors |= piece.hasColors;
  whole.hasFreeForms |= piece.hasFreeForms;
  whole.total.positions += piece.total.positions;
  whole.total.uvs += piece.total.uvs;
  whole.total.normals += piece.total.normals;
  whole.total.triangles += piece.total.triangles;
}

}  // namespace

ObjSurvey surveyObj(Buffer<char>& text) {
  // Old exporters end a file with zeros or Ctrl-Z.
  while (!text.empty() && (text.back() == '\0' || text.back() == '\x1A')) text.pop_back();
  text.push_back('\n');

  const std::vector<char*> cuts = cutIntoPieces(text.data(), text.data() + text.size());
  std::vector<ObjSurvey> pieces(cuts.size() - 1);
  runTasks(pieces.size(), [&](std::size_t i) {
    unifyLineEnds(cuts[i], cuts[i + 1]);
    joinLines(cuts[i], cuts[i + 1]);
    ObjSurvey piece;
    Scanner(cuts[i], cuts[i + 1], piece).run();
    pieces[i] = std::move(piece);
  });

  ObjSurvey whole;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    whole.pieces.push_back({{cuts[i], cuts[i + 1]}, whole.total});
    append(whole, pieces[i]);
  }
  return whole;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view takeWord(std::string_view& text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  const std::string_view word(text.begin(), std::find_if(text.begin(), text.end(), isBlank));
  text.remove_prefix(word.size());
  return word;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t maxLength = 60;
  text = trimmed(text);
  std::string result = "\"";
  for (const unsigned char c : text.substr(0, maxLength)) {
    result += c >= ' ' && c <= '~' ? std::string(1, char(c)) : fmt::format("\\x{:02X}", c);
  }
  return result + (text.size() > maxLength ? "...\"" : "\"");
}

}  // namespace softshade::assets
