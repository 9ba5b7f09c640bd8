#include "tools/cli/outline.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "pairslice/diagnostics.hpp"

namespace pairslice::cli {
namespace {

template <class Named>
std::vector<std::string> names_of(const Named& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& one : all) names.emplace_back(one.name);
  return names;
}

// The values that the engine checks, and not the parser. Listing back ends would load the drivers.
std::vector<std::string> known_values(const std::string& option) {
  if (option == "--curve") return names_of(list_curves());
  if (option == "--network") return names_of(networks());
  if (option == "--chain") return names_of(chains());
  if (option == "--backend")
    return {"auto",    "scalar", "portable",    "avx2",       "avx512", "clmul",
            "vpclmul", "cuda",   "cuda-sliced", "cuda-clmad", "opencl", "rtl"};
  if (option == "--encoding") return {"ethereum", "gnark", "arkworks", "bellman"};
  if (option != "--scheme") return {};
  return {"ethereum",   "filecoin",    "chia",        "min-pk-pop", "min-pk-nul",
          "min-pk-aug", "min-sig-pop", "min-sig-nul", "min-sig-aug"};
}

OptionOutline describe(const CLI::Option& option) {
  OptionOutline outline;
  outline.name = option.get_name();
  outline.help = option.get_description();
  if (option.get_items_expected_max() != 0) outline.value = option.get_type_name();
  outline.choices = known_values(outline.name);
  if (const std::size_t set = outline.value.find('{'); set != std::string::npos) {  // as in TEXT:{csv,jsonl}
    outline.choices = CLI::detail::split(outline.value.substr(set + 1, outline.value.size() - set - 2), ',');
    outline.value = CLI::detail::join(outline.choices, "|");
  }
  outline.takes_file =
      outline.name == "FILE" || outline.value.find("FILE") != std::string::npos || outline.value == "DIR";
  return outline;
}

// A group of options is a command without a name.
void add_options(const CLI::App& command, std::vector<OptionOutline>& options) {
  for (const CLI::Option* option : command.get_options()) {
    if (option != command.get_help_ptr()) options.push_back(describe(*option));
  }
  for (const CLI::App* group : command.get_subcommands({})) {
    if (group->get_name().empty()) add_options(*group, options);
  }
}

}  // namespace

Outline outline_of(const CLI::App& app) {
  Outline outline;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name().empty()) continue;
    outline.push_back({command->get_name(), command->get_description(), {}, {}, outline_of(*command)});
    if (command->get_footer() != app.get_footer()) outline.back().footer = command->get_footer();
    add_options(*command, outline.back().options);
  }
  return outline;
}

}  // namespace pairslice::cli
