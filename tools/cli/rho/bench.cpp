// pairslice rho bench.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/rho/measure.hpp"
#include "host/rho/methods.hpp"
#include "host/util/text.hpp"
#include "tools/cli/bench/tables.hpp"
#include "tools/cli/json_report.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"
#include "tools/cli/rho/setting.hpp"

namespace pairslice::cli::rho {
namespace {

using namespace host::rho;
using bench::number;

struct PartName {
  Part part;
  const char *key, *heading;
};

constexpr std::array<PartName, 8> kParts{{{Part::kSquaring, "squaring", "square"},
                                          {Part::kManySquarings, "m_squaring", "10 squares"},
                                          {Part::kJump, "conditional_m_squaring", "jump"},
                                          {Part::kMultiplication, "multiplication", "multiply"},
                                          {Part::kAddition, "addition", "add"},
                                          {Part::kInversion, "inversion", "invert"},
                                          {Part::kConversion, "conversion", "to normal"},
                                          {Part::kWeight, "weight", "weight"}}};

// Table 1 of Bos, Kleinjung, Niederhagen and Schwabe, "ECC2K-130 on Cell CPUs": kParts, and last the step.
struct Published {
  const char* form;
  std::array<double, kParts.size() + 1> cycles;  // 0 where it has none
};

constexpr std::array<Published, 3> kPaper{
    {{"bitsliced normal", {2.563, 2.563, 3.539, 130.102, 3.844, 1063.531, 0, 6.594, 745.531}},
     {"bitsliced polynomial", {3.164, 31.64, 35.687, 117.914, 3.844, 1354.102, 29.281, 6.594, 889.406}},
     {"polynomial", {34, 96, 0, 149, 2, 3784, 96, 4, 1148}}}};

struct Row {
  Method method;
  Measurement measured;

  [[nodiscard]] double years(const Plan& plan) const {
    return plan.expected_steps / measured.mean_steps_per_second / (365.25 * 86400);
  }
};

// Each method once, in the order of `devices`.
std::vector<Method> select_methods(const Challenge& challenge, const Options& options) {
  const EngineOptions& engine = options.records.engine;
  std::vector<Method> methods;
  for (const std::string& name :
       options.backends.empty() ? std::vector<std::string>{"auto"} : options.backends) {
    host::Roster roster = host::select_backends(name, engine.devices, engine.cache_directory, warn);
    choose_methods(challenge, roster, Load::kUsual);
    if (roster.search) std::ranges::copy(roster.search(), std::back_inserter(roster.backends));
    for (const auto& backend : roster.backends) {
      const bool known = std::ranges::any_of(methods, [&](const Method& method) {
        return method.about.name == backend->description().name &&
               method.about.device == backend->description().device;
      });
      if (!known) std::ranges::copy(methods_of(challenge, backend), std::back_inserter(methods));
    }
  }
  return methods;
}

// Taking turns gives each method its share of a shared core's quiet moments. One that fails is left out.
std::vector<Row> measure_in_turns(const Challenge& challenge, const Plan& plan,
                                  const std::vector<Method>& methods, Seconds all) {
  constexpr int kTurns = 16;
  std::vector<std::optional<Meter>> meters(methods.size());
  for (int turn = 0; turn < kTurns; ++turn) {
    for (std::size_t i = 0; i < methods.size(); ++i) {
      if (interrupted()) throw Interrupted();
      try {
        if (turn == 0) meters[i].emplace(challenge, plan, methods[i]);
        if (meters[i]) meters[i]->run_until(all * (turn + 1) / kTurns / methods.size());
      } catch (const BackendError& error) {
        report(describe_failure(methods[i], error));
        meters[i].reset();
      }
    }
  }
  std::vector<Row> rows;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    if (meters[i]) rows.push_back({methods[i], meters[i]->result()});
  }
  return rows;
}

Json as_json(const Row& row, const Plan& plan) {
  const Measurement& measured = row.measured;
  Json entry{{"backend", row.method.about.name},
             {"device", row.method.about.device},
             {"form", row.method.form},
             {"lanes", measured.lanes},
             {"steps_per_second", rounded(measured.steps_per_second, 6)},
             {"mean_steps_per_second", rounded(measured.mean_steps_per_second, 6)},
             {"years", rounded(row.years(plan), 6)}};
  if (measured.clock != 0) {
    entry["gigahertz"] = rounded(measured.clock, 4);
    entry["cycles_per_step"] = rounded(measured.cycles_per_step, 5);
  }
  Json& cycles = entry["cycles"] = Json::object();
  for (const PartName& name : kParts) {
    if (measured.cycles.contains(name.part)) cycles[name.key] = rounded(measured.cycles.at(name.part), 4);
  }
  return entry;
}

std::string as_json(const Challenge& challenge, const Plan& plan, const std::vector<Row>& rows) {
  Json report = new_report();
  report["version"] = version();
  report["cpu"] = host::to_utf8(cpu_name());
  report["challenge"] = host::to_utf8(challenge.name);
  report["degree"] = challenge.curve.field().degree();
  report["expected_steps"] = rounded(plan.expected_steps, 6);
  Json& results = report["results"] = Json::array();
  for (const Row& row : rows) results.push_back(as_json(row, plan));
  return as_line(report);
}

std::string figure(double value) { return value != 0 ? number(value) : "-"; }

bench::Table rate_table(const Plan& plan, const std::vector<Row>& rows) {
  bench::Table table{
      "Whole steps, on one core or device; the years are the search's, modelled from the mean",
      3,
      {"back end", "device", "form", "lanes", "GHz", "cycles/step", "steps/s", "mean steps/s", "years"}};
  for (const Row& row : rows) {
    const Measurement& measured = row.measured;
    const double years = row.years(plan);
    table.rows.push_back(
        {row.method.about.name, row.method.about.device, row.method.form, std::to_string(measured.lanes),
         figure(measured.clock), figure(measured.cycles_per_step), number(measured.steps_per_second),
         number(measured.mean_steps_per_second), years < 0.1 ? fmt::format("{:.2e}", years) : number(years)});
  }
  return table;
}

bench::Table part_table(const Challenge& challenge, const std::vector<Row>& rows) {
  bench::Table table{"Cycles for each element", 2, {"back end", "form"}};
  for (const PartName& name : kParts) table.header.emplace_back(name.heading);
  table.header.emplace_back("step");
  for (const Row& row : rows) {
    const std::map<Part, double>& cycles = row.measured.cycles;
    if (cycles.empty()) continue;
    bench::Cells& cells = table.rows.emplace_back(bench::Cells{row.method.about.name, row.method.form});
    for (const PartName& name : kParts)
      cells.push_back(figure(cycles.contains(name.part) ? cycles.at(name.part) : 0));
    cells.push_back(figure(row.measured.cycles_per_step));
  }
  if (challenge.curve.field().degree() != kernels::rho::kPolynomialDegree) return table;
  for (const Published& published : kPaper) {
    bench::Cells& cells = table.rows.emplace_back(bench::Cells{"Cell (Bos et al.)", published.form});
    std::ranges::transform(published.cycles, std::back_inserter(cells), figure);
  }
  return table;
}

std::string as_text(const Challenge& challenge, const Plan& plan, const std::vector<Row>& rows) {
  const bench::Table parts = part_table(challenge, rows);
  return fmt::format(
      "{}\nDegree {}, with 2^{:.1f} steps expected. Figures are the best run's, but for the mean.\n{}{}",
      bench::heading(version(), cpu_name(), 1), challenge.curve.field().degree(),
      std::log2(plan.expected_steps), bench::as_text(rate_table(plan, rows)),
      parts.rows.empty() ? "" : bench::as_text(parts));
}

}  // namespace

ExitCode run_bench(const Options& options) {
  const Challenge challenge = challenge_of(options);
  const Plan plan(challenge);
  const std::vector<Method> methods = select_methods(challenge, options);
  const Seconds all(options.seconds.value_or(2 * static_cast<double>(methods.size())));
  const std::vector<Row> rows = measure_in_turns(challenge, plan, methods, all);
  print(options.json ? as_json(challenge, plan, rows) : as_text(challenge, plan, rows));
  return rows.size() == methods.size() ? kExitSuccess : kExitBackend;
}

}  // namespace pairslice::cli::rho
