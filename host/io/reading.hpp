// What a user says about where records and their fields are: --records, --field, --set, --keep and --bytes.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace pairslice::host {

struct Schema;

// Options by their names on the command line, such as "--amounts". One that may be repeated has a line for
// each use.
using Settings = std::map<std::string, std::string>;

// A dotted path. It goes through every member of a list on its way.
struct Path {
  Path() = default;
  Path(std::string_view option, std::string_view dotted);

  std::string text;
  std::vector<std::string> steps;
};

struct Reading {
  Reading() = default;
  // Throws UsageError.
  Reading(const Schema& schema, const Settings& settings);

  Path records;
  std::map<std::size_t, Path> fields;       // by slot
  std::map<std::size_t, std::string> sets;  // by slot
  std::vector<Path> keeps;
  bool base64 = false;
  Settings identity;  // the options that these came from
};

// The lines of an option in Settings.
std::vector<std::string> uses_of(const Settings& settings, const std::string& option);

}  // namespace pairslice::host
