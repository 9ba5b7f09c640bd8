// Prepares the command line for CLI11, which would take the word after --output= for its value, a flag for a
// file's name, and the name [a] for a list.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "pairslice/errors.hpp"

namespace pairslice::cli {

// A name passes through CLI11 behind this byte, which no argument can hold.
inline constexpr char kVerbatim = '\0';

// The positional arguments of `command`, or the list of files after one of its options, as they were typed.
inline CLI::Option* add_names(CLI::App& command, const std::string& name, std::vector<std::string>& target,
                              const std::string& help) {
  const auto read = [&target](const std::vector<std::string>& words) {
    for (const std::string& word : words) target.push_back(word.substr(word.starts_with(kVerbatim) ? 1 : 0));
  };
  return command.add_option_function<std::vector<std::string>>(name, read, help);
}

inline bool takes_names(const CLI::App& command) {
  return !command
              .get_options([](const CLI::Option* option) {
                return option->get_positional() && option->get_allow_extra_args();
              })
              .empty();
}

// Whether `word` is an option that add_names() made.
inline bool lists_files(const CLI::App& command, const std::string& word) {
  const CLI::Option* const option =
      word.empty() ? nullptr : command.get_option_no_throw(word.substr(0, word.find('=')));
  return option != nullptr && option->get_allow_extra_args() && option->get_type_name() == "FILE";
}

// How many of the next words are values of the option in `word`.
inline int values_after(const CLI::App& command, const std::string& word) {
  const std::size_t equals = word.find('=');
  const CLI::Option* const option = command.get_option_no_throw(word.substr(0, equals));
  if (option == nullptr) return 0;
  if (equals == word.size() - 1) throw UsageError(word + " has no value; is a variable unset?");
  return std::max(option->get_items_expected_min() - (equals == std::string::npos ? 0 : 1), 0);
}

// In reverse order, as CLI::App::parse takes them. Throws UsageError.
inline std::vector<std::string> prepare_words(const CLI::App& app, std::vector<std::string> typed) {
  std::vector<std::string> words;
  const CLI::App* command = &app;
  std::string option;
  int values = 0;
  bool only_names = false;
  for (std::string& word : typed) {
    const auto named = command->get_subcommands(
        [&](const CLI::App* inner) { return !word.empty() && inner->get_name() == word; });
    if (values > 0) {
      if (word.starts_with("--") || word == "-h")
        throw UsageError(fmt::format(
            "{} needs a value, and {} is a flag; if it is the value, join them with =", option, word));
      --values;
      if (lists_files(*command, option)) word.insert(0, 1, kVerbatim);
    } else if (!only_names && word == "--" && takes_names(*command)) {
      only_names = true;
      continue;
    } else if (!only_names && word.starts_with('-') && word != "-") {
      values = values_after(*command, option = word);
      if (const std::size_t equals = word.find('=');
          equals != std::string::npos && lists_files(*command, option))
        word.insert(equals + 1, 1, kVerbatim);
    } else if (!named.empty()) {
      command = named.front();
    } else if (takes_names(*command) || lists_files(*command, option)) {
      word.insert(0, 1, kVerbatim);
    }
    words.push_back(std::move(word));
  }
  std::ranges::reverse(words);
  return words;
}

}  // namespace pairslice::cli
