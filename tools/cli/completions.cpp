// Completion scripts for bash, zsh and fish.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/cli/outline.hpp"

namespace pairslice::cli {
namespace {

// For the inside of single quotes, with a backslash before each of `special`.
std::string quotable(std::string_view text, std::string_view special = "") {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return escaped;
}

std::string words(const std::vector<std::string>& all) { return fmt::format("{}", fmt::join(all, " ")); }

std::string bash_offer(const OptionOutline& option) {
  return fmt::format("words='{}'{}", words(option.choices), option.takes_file ? " files=1" : "");
}

std::string bash_options(const CommandOutline& command) {
  std::vector<std::string> names{"--help"};
  std::string cases;
  std::string otherwise;
  for (const OptionOutline& option : command.options) {
    if (option.positional()) {
      otherwise = "else " + bash_offer(option) + "; ";
      continue;
    }
    names.push_back(option.name);
    if (!option.value.empty()) cases += fmt::format("        {}) {} ;;\n", option.name, bash_offer(option));
  }
  return fmt::format(
      "case $previous in\n{}        *) if [[ $current == -* ]]; then words='{}'; {}fi ;;\n      esac", cases,
      words(names), otherwise);
}

// For commands that are word number `depth` of the line.
std::string bash_commands(const Outline& outline, int depth) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandOutline& command : outline) {
    names.push_back(command.name);
    cases += fmt::format(
        "    {})\n      {} ;;\n", command.name,
        command.commands.empty() ? bash_options(command) : bash_commands(command.commands, depth + 1));
  }
  return fmt::format(
      "if ((COMP_CWORD == {0})); then\n    words='{1} --help{2}'\n  else case ${{COMP_WORDS[{0}]}} in\n{3}  "
      "esac fi",
      depth, words(names), depth == 1 ? " --version" : "", cases);
}

std::string bash(const Outline& outline) {
  return fmt::format(R"(_pairslice() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words= files=
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  {}
  mapfile -t COMPREPLY < <(compgen -W "$words" ${{files:+-f}} -- "$current")
}}
complete -o filenames -F _pairslice pairslice
)",
                     bash_commands(outline, 1));
}

std::string zsh(const Outline& outline) {
  std::string commands;
  std::string cases;
  for (const CommandOutline& command : outline) {
    commands += fmt::format("    '{}:{}'\n", command.name, quotable(command.help));
    if (!command.commands.empty()) {
      cases += fmt::format("  {})\n{}  ;;\n", command.name, zsh(command.commands));
      continue;
    }
    cases += fmt::format("  {}) _arguments '--help[Print help]'", command.name);
    for (const OptionOutline& option : command.options) {
      std::string action = option.choices.empty() ? " " : "(" + words(option.choices) + ")";
      if (option.takes_file)
        action = option.choices.empty() ? "_files" : "{compadd " + words(option.choices) + "; _files}";
      if (option.positional()) {
        cases += fmt::format(" \\\n    '{}:{}:{}'", option.takes_file ? "*" : "1", option.name, action);
      } else {
        cases += fmt::format(" \\\n    '*{}[{}]{}'", option.name, quotable(option.help, "[]:"),
                             option.value.empty() ? "" : ":" + option.value + ":" + action);
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     commands, cases);
}

// `chosen` is the condition that the words so far name this outline's group, and `depth` the command's place.
std::string fish(const Outline& outline, const std::string& chosen, int depth) {
  const std::string offers = depth == 2
                                 ? "__fish_use_subcommand"
                                 : fmt::format("{}test (count (commandline -opc)) -lt {}", chosen, depth);
  std::string script;
  for (const CommandOutline& command : outline) {
    script += fmt::format("complete -c pairslice -n '{}' -a {} -d '{}'\n", offers, command.name,
                          quotable(command.help));
    const std::string named =
        fmt::format("{}contains -- {} (commandline -opc)[{}]", chosen, command.name, depth);
    script += fish(command.commands, named + "; and ", depth + 1);
    for (const OptionOutline& option : command.options) {
      script += fmt::format("complete -c pairslice -n '{}'", named);
      if (!option.positional())
        script += fmt::format(" -l {} -d '{}'", option.name.substr(2), quotable(option.help));
      if (!option.positional() && !option.value.empty()) script += option.takes_file ? " -r" : " -x";
      if (option.takes_file) script += " -F";
      script += option.choices.empty() ? "\n" : " -a '" + words(option.choices) + "'\n";
    }
  }
  return script;
}

}  // namespace

std::string completions(const Outline& outline, const std::string& shell) {
  return shell == "bash"  ? bash(outline)
         : shell == "zsh" ? "#compdef pairslice\n" + zsh(outline)
                          : "complete -c pairslice -f\n" + fish(outline, "", 2);
}

}  // namespace pairslice::cli
