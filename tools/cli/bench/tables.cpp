#include "tools/cli/bench/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/curve/curve.hpp"
#include "tools/cli/bench/signatures.hpp"

namespace pairslice::cli::bench {
namespace {

std::string cycles(const Results& results, const Row& row) {
  return results.cycles(row) != 0 ? number(results.cycles(row)) : "-";
}

Table job_table(const Results& results, const char* title, const std::vector<Row>& rows) {
  Table table{title,
              3,
              {"curve", "back end", "job", "threads", "records", "us/record", "records/s", "cycles/record",
               "spread"}};
  for (const Row& row : rows) {
    table.rows.push_back({row.curve, row.name(), row.operation, std::to_string(row.threads),
                          std::to_string(row.records), number(row.each() * 1e6), number(1 / row.each()),
                          cycles(results, row), spread(row)});
  }
  return table;
}

// A measurement is compared with the measurement on one thread, and the model with itself.
Table latency_table(const Results& results) {
  Table table{"One pair record with --latency",
              2,
              {"curve", "back end", "threads", "us", "cycles", "speed-up", "spread"}};
  for (const Row& row : results.latency) {
    const auto one = std::ranges::find_if(results.latency, [&](const Row& other) {
      return other.same_target(row) && other.modelled == row.modelled && other.threads == 1;
    });
    table.rows.push_back(
        {row.curve, row.name(), std::to_string(row.threads), number(row.seconds * 1e6), cycles(results, row),
         one != results.latency.end() ? fmt::format("{:.2f}x", one->seconds / row.seconds) : "-",
         spread(row)});
  }
  return table;
}

Table field_table(const Results& results) {
  Table table{"Field operations, for each element",
              3,
              {"curve", "back end", "operation", "lanes", "ns", "cycles", "logic instructions",
               "of the ceiling", "spread"}};
  for (const Row& row : results.field) {
    const bool sliced = row.gates != 0;
    table.rows.push_back(
        {row.curve, row.name(), row.operation, std::to_string(row.lanes), number(row.seconds * 1e9),
         cycles(results, row), sliced ? number(static_cast<double>(row.gates)) : "-",
         sliced ? fmt::format("{:.0f}% of {:.1f}/ns", 100 * row.ceiling_share(), row.ceiling) : "-",
         spread(row)});
  }
  return table;
}

Table gate_table(const Results& results) {
  Table table{"Counted from the programs of one pair record", 2, {"curve", "back end", "two-input gates"}};
  for (const Row& row : results.jobs) {
    if (row.pairing_gates != 0)
      table.rows.push_back({row.curve, row.name(), number(static_cast<double>(row.pairing_gates))});
  }
  return table;
}

Table simulation_table(const Results& results) {
  Table table{"Simulated processors, for a Miller loop and a final exponentiation",
              2,
              {"curve", "back end", "cycles"}};
  for (const auto& [curve, backend, cycles] : results.simulations)
    table.rows.push_back({curve, backend, std::to_string(cycles)});
  return table;
}

Table device_table(const char* title, const char* column, const std::vector<Device>& devices) {
  Table table{title, 3, {"back end", "device", column}};
  for (const Device& device : devices) table.rows.push_back({device.backend, device.device, device.text});
  return table;
}

std::string details(const Results& results) {
  return fmt::format("{} core{} at {:.2f} GHz; {}; {}; {}", results.cores, results.cores == 1 ? "" : "s",
                     results.gigahertz, results.system, results.compiler, results.date);
}

// The jobs and field operations of one curve, back end and device.
std::string block(const Results& results, const Row& target) {
  const auto tail = [&](const Row& row) {
    return fmt::format("{:>12} cycles{:>14}", cycles(results, row), spread(row));
  };
  std::string lines;
  double ceiling = 0;
  for (const Row& row : results.jobs) {
    if (row.same_target(target))
      lines += fmt::format("  {:<14}{:>10.1f} us/record {:>10.0f} records/s{}\n", row.operation,
                           row.each() * 1e6, 1 / row.each(), tail(row));
  }
  for (const Row& row : results.field) {
    if (!row.same_target(target)) continue;
    ceiling = std::max(ceiling, row.ceiling);
    const std::string logic = row.gates == 0
                                  ? ""
                                  : fmt::format("{:>10} logic instructions, {:.0f}% of the ceiling",
                                                row.gates, 100 * row.ceiling_share());
    lines += fmt::format("  {:<14}{:>10.1f} ns/element{:<{}}{}\n", row.operation, row.seconds * 1e9, logic,
                         row.gates == 0 && ceiling == 0 ? 20 : 50, tail(row));
  }
  return fmt::format("\n{} on {} ({}, {} lane{}){}{}\n{}", target.curve, target.backend, target.device,
                     target.lanes, target.lanes == 1 ? "" : "s",
                     ceiling > 0 ? fmt::format(", logic ceiling {:.1f} instructions/ns", ceiling) : "",
                     is_secure(target.curve) ? "" : "; this curve is not secure", lines);
}

}  // namespace

std::string number(double value) {
  if (value < 99.95) return fmt::format("{:.{}f}", value, value < 0.9995 ? 3 : value < 9.995 ? 2 : 1);
  std::string digits = fmt::format("{:.0f}", value);
  for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, ",");
  return digits;
}

std::string spread(const Row& row) {
  if (row.modelled) return "modelled";
  return row.runs > 1    ? fmt::format("+{:.0f}% of {}", 100 * row.spread, row.runs)
         : row.runs == 1 ? "one run"
                         : "-";
}

bool is_secure(const std::string& curve) {
  return std::ranges::none_of(core::curves(), [&](const core::CurveEntry& entry) {
    return entry.name == curve && !entry.warning.empty();
  });
}

std::string curve_title(const std::string& curve) {
  return is_secure(curve) ? curve : curve + " (not secure)";
}

std::string caveat(const Results& results) {
  if (results.core_share == 0 || results.core_share >= 0.9) return {};
  return fmt::format(
      "This run got only {:.0f}% of the time on its cores, so its rates may be far too low. Run it again "
      "when the machine is idle.",
      std::floor(100 * results.core_share));
}

std::string heading(std::string_view version, std::string_view cpu, std::size_t threads) {
  return fmt::format("pairslice {} on {}, {} thread{}", version, cpu, threads, threads == 1 ? "" : "s");
}

std::string heading(const Results& results) {
  return heading(results.version, results.cpu, results.jobs.empty() ? 1 : results.jobs[0].threads);
}

std::string machine_line(const Results& results) { return heading(results) + "; " + details(results); }

std::vector<Table> tables(const Results& results, bool with_jobs_and_field) {
  std::vector all{job_table(results, "Pairings, by batch size and threads", results.batches),
                  latency_table(results),
                  gate_table(results),
                  simulation_table(results),
                  device_table("Devices", "description", results.devices),
                  device_table("Not measured", "reason", results.unmeasured)};
  if (with_jobs_and_field)
    all.insert(all.begin(),
               {signature_table(results), job_table(results, "Whole jobs, on full batches", results.jobs),
                field_table(results)});
  std::erase_if(all, [](const Table& table) { return table.rows.empty(); });
  return all;
}

std::string as_text(const Table& table) {
  std::vector<Cells> lines = table.rows;
  lines.insert(lines.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size());
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text = "\n" + table.title + ":\n";
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      text += i < table.text_columns ? fmt::format("  {:<{}}", cells[i], widths[i])
                                     : fmt::format("  {:>{}}", cells[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string as_text(const Results& results) {
  std::string text =
      details(results) +
      "\nTimes are the best run's. The spread is how much longer the median of all runs took.\n";
  if (const std::string warning = caveat(results); !warning.empty()) text += "\n" + warning + "\n";
  if (const Table signatures = signature_table(results); !signatures.rows.empty())
    text += as_text(signatures) + (results.peers.empty() ? "\n" + published_ratios(results) + "\n" : "");
  for (const Row* last = nullptr; const Row& row : results.jobs) {
    if (last == nullptr || !last->same_target(row)) text += block(results, row);
    last = &row;
  }
  for (const Table& table : tables(results, false)) text += as_text(table);
  return text;
}

}  // namespace pairslice::cli::bench
