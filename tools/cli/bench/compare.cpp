// Several machines' measurements, side by side.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "tools/cli/bench/blst.hpp"
#include "tools/cli/bench/markup.hpp"
#include "tools/cli/bench/signatures.hpp"
#include "tools/cli/json_report.hpp"

namespace pairslice::cli::bench {
namespace {

// One measurement in each report. Where a report has none, its row takes no time.
struct Match {
  Row row;
  std::vector<Row> sides;
};

std::string letter(std::size_t side) {
  return side < 26 ? std::string(1, static_cast<char>('A' + side)) : std::to_string(side + 1);
}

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
std::vector<Match> match(const std::vector<Results>& reports, const Section& section) {
  std::vector<Match> matches;
  const auto enter = [&](std::size_t side, const Row& row) {
    auto found = std::ranges::find_if(matches, [&](const Match& m) {
      return m.row.same_target(row) && m.row.operation == row.operation && m.row.threads == row.threads &&
             (section.rows != &Results::batches || m.row.records == row.records);
    });
    Row& best =
        (found != matches.end() ? *found : matches.emplace_back(Match{row, std::vector<Row>(reports.size())}))
            .sides.at(side);
    if (best.seconds == 0 || row.each() < best.each()) best = row;
  };
  for (const bool fastest : {true, false}) {
    for (std::size_t side = 0; side < reports.size() && (!fastest || section.rows == &Results::jobs);
         ++side) {
      for (Row row : reports[side].*section.rows) {
        if (fastest) row.backend = row.device = "fastest";
        if (!row.modelled) enter(side, row);
      }
    }
  }
  return matches;
}

Table as_table(const Section& section, const std::vector<Match>& matches) {
  Table table{section.title, 3, {"curve", "back end", "operation", "threads"}};
  const std::size_t count = matches.at(0).sides.size();
  for (std::size_t side = 0; side < count; ++side) table.header.push_back(letter(side));
  for (std::size_t side = 1; side < count; ++side) table.header.push_back(letter(side) + "'s speed over A's");
  for (const auto& [row, sides] : matches) {
    const std::string operation = section.rows == &Results::batches
                                      ? fmt::format("{} of {}", row.operation, row.records)
                                      : row.operation;
    Cells& cells =
        table.rows.emplace_back(Cells{row.curve, row.name(), operation, std::to_string(row.threads)});
    for (const Row& side : sides)
      cells.push_back(side.seconds == 0
                          ? "-"
                          : number(side.each() * section.unit) + (side.runs == 1 ? " (one run)" : ""));
    for (const Row& side : std::span(sides).subspan(1))
      cells.push_back(sides[0].seconds != 0 && side.seconds != 0
                          ? fmt::format("{:.2f}x", sides[0].each() / side.each())
                          : "-");
  }
  return table;
}

Json as_json(const Section& section, const std::vector<Match>& matches) {
  const auto value = [](double x) { return x != 0 ? Json(rounded(x, 6)) : Json(); };
  Json list = Json::array();
  for (const auto& [row, sides] : matches) {
    Json entry{{"curve", row.curve},
               {"backend", row.backend},
               {"device", row.device},
               {"operation", row.operation},
               {"threads", row.threads}};
    if (section.rows == &Results::batches) entry["records"] = row.records;
    for (const Row& side : sides) entry["seconds"].push_back(value(side.each()));
    entry["a_seconds"] = value(sides[0].each());
    if (sides.size() > 1) {
      entry["b_seconds"] = value(sides[1].each());
      entry["speedup"] = value(sides[1].seconds != 0 ? sides[0].each() / sides[1].each() : 0);
    }
    list.push_back(entry);
  }
  return list;
}

// Adds a group with a bar for each report's fastest back end on the CPU, for each of its devices, and for
// blst.
template <class RowsOf>
void add_group(std::vector<Bar>& bars, std::string title, const std::vector<Results>& reports,
               const RowsOf& rows_of) {
  bars.push_back({std::move(title)});
  for (std::size_t side = 0; side < reports.size(); ++side) {
    std::vector<Row> rows = rows_of(reports[side]);
    std::ranges::stable_sort(rows, {}, &Row::each);
    std::set<std::string> seen;
    for (const Row& row : rows) {
      if (!seen.insert(row.backend == kBlst ? row.backend : row.device).second) continue;
      bars.push_back(bar_of(row, fmt::format("{}: {}, {}", letter(side), row.name(), on_threads(row.threads)),
                            1 / row.each()));
    }
  }
  if (bars.back().value == 0) bars.pop_back();
}

std::string pairing_charts(const std::vector<Results>& reports) {
  std::set<std::string> curves;
  for (const Results& report : reports) {
    for (const Row& row : report.jobs) curves.insert(row.curve);
  }
  std::string charts;
  for (const bool secure : {true, false}) {
    std::vector<Bar> bars;
    for (const std::string& curve : curves) {
      if (is_secure(curve) != secure) continue;
      add_group(bars, curve_title(curve), reports, [&](const Results& report) {
        std::vector<Row> rows = report.jobs;
        std::erase_if(rows, [&](const Row& row) { return row.curve != curve || row.operation != "pair"; });
        return rows;
      });
    }
    charts += bar_chart(
        {secure ? "Pairings a second" : "Pairings a second on curves for research only", Better::kMore}, bars,
        false);
  }
  return charts;
}

}  // namespace

std::string comparison(const std::vector<Results>& reports, bool json) {
  Json report = new_report();
  std::string text;
  for (std::size_t side = 0; side < reports.size(); ++side) {
    const std::string line = machine_line(reports[side]);
    if (side < 2) report[side == 0 ? "a" : "b"] = line;
    report["reports"].push_back(line);
    text += fmt::format("{}: {}\n", letter(side), line);
    if (const std::string warning = caveat(reports[side]); !warning.empty()) text += "   " + warning + "\n";
  }
  for (const Section& part : kSections) {
    const std::vector<Match> matches = match(reports, part);
    report[part.key] = as_json(part, matches);
    if (!matches.empty()) text += as_text(as_table(part, matches));
  }
  return json ? as_line(report) : text;
}

std::string comparison_page(const std::vector<Results>& reports) {
  std::string machines;
  for (std::size_t side = 0; side < reports.size(); ++side) {
    std::string line = letter(side) + ": " + machine_line(reports[side]);
    for (const Device& device : reports[side].devices)
      line += fmt::format("; {} is {}", device.device, device.text);
    machines += paragraph(line) + paragraph(caveat(reports[side]), true);
  }
  std::vector<Bar> signatures;
  for (const SignatureShape& shape : kSignatureShapes)
    add_group(signatures, std::string(shape.title), reports,
              [&](const Results& report) { return signature_rows(report, shape); });
  std::string figures;
  for (const Section& part : kSections) {
    if (const std::vector<Match> matches = match(reports, part); !matches.empty())
      figures += html(as_table(part, matches));
  }
  const std::string words =
      "Each machine's fastest back end on the CPU, and each of its devices, with every point checked.";
  return document(machines +
                  section("Signatures", words,
                          bar_chart({"Signatures a second on BLS12-381", Better::kMore}, signatures, false)) +
                  section("Pairings", words, pairing_charts(reports)) +
                  section("All figures", "Times are the best run's.", figures));
}

}  // namespace pairslice::cli::bench
