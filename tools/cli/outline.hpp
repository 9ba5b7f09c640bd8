// The commands and their options, as the parser knows them. The man page and the completions are made from
// this, so they cannot fall behind.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace pairslice::cli {

struct OptionOutline {
  std::string name;   // with its dashes, unless it is positional
  std::string value;  // what stands for its value; empty for a flag
  std::string help;
  std::vector<std::string> choices;
  bool takes_file = false;

  [[nodiscard]] bool positional() const { return !name.starts_with('-'); }
};

struct CommandOutline {
  std::string name;
  std::string help;
  std::string footer;
  std::vector<OptionOutline> options;
  std::vector<CommandOutline> commands;  // a group has these instead of options
};

using Outline = std::vector<CommandOutline>;

Outline outline_of(const CLI::App& app);

std::string man_page(const Outline& outline);
// For bash, zsh or fish.
std::string completions(const Outline& outline, const std::string& shell);

}  // namespace pairslice::cli
