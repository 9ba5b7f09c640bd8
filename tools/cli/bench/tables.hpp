// The results as tables of text, for the terminal and the page.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/bench/results.hpp"

namespace pairslice::cli::bench {

using Cells = std::vector<std::string>;

struct Table {
  std::string title;
  std::size_t text_columns;  // the others hold numbers
  Cells header;
  std::vector<Cells> rows;
};

// Three significant digits, or all before the point, in groups of three.
std::string number(double value);
std::string spread(const Row& row);
// A curve of a later release counts as secure.
bool is_secure(const std::string& curve);
std::string curve_title(const std::string& curve);
std::string machine_line(const Results& results);

// Those that have rows.
std::vector<Table> tables(const Results& results, bool with_jobs_and_field);
std::string as_text(const Table& table);

}  // namespace pairslice::cli::bench
