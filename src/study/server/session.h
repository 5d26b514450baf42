// Answers the page, and knows nothing of HTTP. The page keeps its own state and sends it whole:
//
//   {"changes": {KEY: NUMBERS}, "view": {"name", "shader", "range"}, "pixel": [X, Y]}
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "softshade/study/live_page.h"
#include "study/server/controls.h"
#include "study/server/live_scene.h"

namespace softshade {

/// For one thread at a time. Each function throws on a bad request.
class Session {
 public:
  explicit Session(const LivePageOptions& options);

  /// Reloads if a file has changed. JSON: the scene's version, and any error.
  std::string status(std::string_view request);
  /// JSON: the controls, the timeline and the views.
  std::string describe(std::string_view request);
  /// A line of JSON, and then RGBA bytes: on loopback, encoding costs more than it saves.
  std::string frame(std::string_view request);
  std::string png(std::string_view request);
  /// JSON: the pixel's history, and the text of the files that it names.
  std::string probe(std::string_view request);

 private:
  struct Request;

  void adoptScene();
  Request parse(std::string_view text) const;
  const Scene& sceneFor(const Request& request);
  const ValuePicture& draw(const Request& request);

  std::string name_;
  LiveScene files_;
  Renderer renderer_;
  std::string version_;
  std::vector<Control> controls_;
  Scene changed_;
  std::map<std::string, std::string> applied_;  // to `changed_`, as TOML
  ValuePicture picture_;
};

}  // namespace softshade
