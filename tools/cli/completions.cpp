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

std::string bash(const Outline& outline) {
  std::vector<std::string> commands;
  std::string cases;
  for (const CommandOutline& command : outline) {
    commands.push_back(command.name);
    std::vector<std::string> names{"--help"};
    std::string otherwise;
    cases += fmt::format("    {})\n      case $previous in\n", command.name);
    for (const OptionOutline& option : command.options) {
      if (option.positional()) {
        otherwise = "else " + bash_offer(option) + "; ";
        continue;
      }
      names.push_back(option.name);
      if (!option.value.empty()) cases += fmt::format("        {}) {} ;;\n", option.name, bash_offer(option));
    }
    cases += fmt::format("        *) if [[ $current == -* ]]; then words='{}'; {}fi ;;\n      esac ;;\n",
                         words(names), otherwise);
  }
  return fmt::format(R"(_pairslice() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words= files=
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  else case ${{COMP_WORDS[1]}} in
{}  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" ${{files:+-f}} -- "$current")
}}
complete -o filenames -F _pairslice pairslice
)",
                     words(commands), cases);
}

std::string zsh(const Outline& outline) {
  std::string commands;
  std::string cases;
  for (const CommandOutline& command : outline) {
    commands += fmt::format("    '{}:{}'\n", command.name, quotable(command.help));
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
  return fmt::format(R"(#compdef pairslice
if ((CURRENT == 2)); then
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

std::string fish(const Outline& outline) {
  std::string script = "complete -c pairslice -f\n";
  for (const CommandOutline& command : outline) {
    script += fmt::format("complete -c pairslice -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                          quotable(command.help));
    for (const OptionOutline& option : command.options) {
      script += fmt::format("complete -c pairslice -n 'contains -- {} (commandline -opc)[2]'", command.name);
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
  return shell == "bash" ? bash(outline) : shell == "zsh" ? zsh(outline) : fish(outline);
}

}  // namespace pairslice::cli
