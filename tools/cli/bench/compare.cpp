// Two machines' measurements, side by side.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/cli/bench/tables.hpp"
#include "tools/cli/json_report.hpp"

namespace pairslice::cli::bench {
namespace {

// Seconds for a record or an element; 0 where a machine has no such measurement.
struct Match {
  Row row;
  std::array<double, 2> seconds{};
};

struct Section {
  const char* key;
  const char* title;
  std::vector<Row> Results::*rows;
  double unit;
};

constexpr std::array<Section, 4> kSections{
    {{"jobs", "Whole jobs, us/record", &Results::jobs, 1e6},
     {"batches", "Pairings by batch size, us/record", &Results::batches, 1e6},
     {"latency", "One pair record with --latency, us", &Results::latency, 1e6},
     {"field", "Field operations, ns/element", &Results::field, 1e9}}};

// Machines need not share a back end, so each job also gets a row for whichever is fastest.
std::vector<Match> match(const Results& a, const Results& b, const Section& section) {
  std::vector<Match> matches;
  const auto enter = [&](std::size_t side, const Row& row) {
    auto found = std::ranges::find_if(matches, [&](const Match& m) {
      return m.row.same_target(row) && m.row.operation == row.operation && m.row.threads == row.threads &&
             (section.rows != &Results::batches || m.row.records == row.records);
    });
    double& seconds = (found != matches.end() ? *found : matches.emplace_back(Match{row})).seconds.at(side);
    seconds = seconds == 0 ? row.each() : std::min(seconds, row.each());
  };
  for (const bool fastest : {true, false}) {
    for (std::size_t side = 0; side < 2 && (!fastest || section.rows == &Results::jobs); ++side) {
      for (Row row : (side == 0 ? a : b).*section.rows) {
        if (fastest) row.backend = row.device = "fastest";
        if (!row.modelled) enter(side, row);
      }
    }
  }
  return matches;
}

Table as_table(const Section& section, const std::vector<Match>& matches) {
  Table table{
      section.title, 3, {"curve", "back end", "operation", "threads", "A", "B", "B's speed over A's"}};
  for (const auto& [row, seconds] : matches) {
    const auto cell = [&](double time) { return time != 0 ? number(time * section.unit) : "-"; };
    const std::string operation = section.rows == &Results::batches
                                      ? fmt::format("{} of {}", row.operation, row.records)
                                      : row.operation;
    table.rows.push_back(
        {row.curve, row.name(), operation, std::to_string(row.threads), cell(seconds[0]), cell(seconds[1]),
         seconds[0] != 0 && seconds[1] != 0 ? fmt::format("{:.2f}x", seconds[0] / seconds[1]) : "-"});
  }
  return table;
}

Json as_json(const Section& section, const std::vector<Match>& matches) {
  const auto value = [](double x) { return x != 0 ? Json(rounded(x, 6)) : Json(); };
  Json list = Json::array();
  for (const auto& [row, seconds] : matches) {
    Json entry{{"curve", row.curve},
               {"backend", row.backend},
               {"device", row.device},
               {"operation", row.operation},
               {"threads", row.threads}};
    if (section.rows == &Results::batches) entry["records"] = row.records;
    entry["a_seconds"] = value(seconds[0]);
    entry["b_seconds"] = value(seconds[1]);
    entry["speedup"] = value(seconds[1] != 0 ? seconds[0] / seconds[1] : 0);
    list.push_back(entry);
  }
  return list;
}

}  // namespace

std::string comparison(const Results& a, const Results& b, bool json) {
  Json report = new_report();
  report["a"] = machine_line(a);
  report["b"] = machine_line(b);
  std::string text = fmt::format("A: {}\nB: {}\n", machine_line(a), machine_line(b));
  for (const Section& section : kSections) {
    const std::vector<Match> matches = match(a, b, section);
    report[section.key] = as_json(section, matches);
    if (!matches.empty()) text += as_text(as_table(section, matches));
  }
  return json ? as_line(report) : text;
}

}  // namespace pairslice::cli::bench
