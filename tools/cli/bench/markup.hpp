// The parts that every page of `bench` is made of. A page loads nothing and runs no script.
#pragma once

#include "tools/cli/bench/charts.hpp"
#include "tools/cli/bench/tables.hpp"

namespace pairslice::cli::bench {

inline constexpr const char* kGrey = "#8c959f";

const char* color_of(const Row& row);
// How the row's back end computes on its curve.
std::string model_of(const Row& row);
// A bar in the row's colour, which is marked if the row is modelled or ran only once.
Bar bar_of(const Row& row, std::string label, double value);
std::string on_threads(std::size_t threads);

// These take markup, except for the table and the line.
std::string html(const Table& table);
std::string paragraph(const std::string& line, bool warns = false);
std::string section(const char* title, const std::string& words, const std::string& body);
std::string document(const std::string& body);

}  // namespace pairslice::cli::bench
