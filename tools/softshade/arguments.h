// Declares a command's arguments. CLI11 does the work, and stays in one file because it is slow to
// compile.
#pragma once

#include <string>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace softshade::cli {

class Argument {
 public:
  explicit Argument(CLI::Option* option) : option_(option) {}

  Argument& required();
  /// Refuses a number outside these limits.
  Argument& range(double min, double max);
  /// For an option that fills a vector: how many values follow it each time. The default is one.
  Argument& values(int count);

 private:
  CLI::Option* option_;
};

class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  /// `names` is "-o,--output" for an option, or "SCENE" for an argument by position. `value` names
  /// an option's value in the help. arguments.cpp lists the types of target.
  template <class Target>
  Argument add(const std::string& names, const std::string& value, Target& target,
               const std::string& help);

  void flag(const std::string& names, bool& target, const std::string& help);

 private:
  CLI::App& app_;
};

}  // namespace softshade::cli
