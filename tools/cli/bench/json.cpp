// The results as JSON, and back. Reports of every release must stay readable.
#include <fmt/format.h>
#include <simdjson.h>

#include <cmath>

#include "host/io/text_file.hpp"
#include "host/io/text_stream.hpp"
#include "host/util/text.hpp"
#include "tools/cli/bench/results.hpp"
#include "tools/cli/json_report.hpp"
#include "tools/cli/process.hpp"

namespace pairslice::cli::bench {
namespace {

using simdjson::dom::element;

Json row_json(const Results& results, const Row& row, bool is_field) {
  Json entry{{"curve", row.curve},
             {"backend", row.backend},
             {"device", row.device},
             {"lanes", row.lanes},
             {"operation", row.operation}};
  if (is_field) {
    entry["ns_per_element"] = rounded(row.seconds * 1e9, 4);
  } else {
    entry["threads"] = row.threads;
    entry["records"] = row.records;
    entry["seconds"] = rounded(row.seconds, 6);
    entry["records_per_second"] = rounded(1 / row.each(), 6);
  }
  if (row.gates != 0) {
    entry["logic_instructions"] = row.gates;
    entry["ceiling_per_ns"] = rounded(row.ceiling, 4);
    entry["ceiling_share"] = rounded(row.ceiling_share(), 3);
  }
  if (row.pairing_gates != 0) entry["two_input_gates"] = row.pairing_gates;
  if (results.cycles(row) != 0)
    entry[is_field ? "cycles_per_element" : "cycles_per_record"] = rounded(results.cycles(row), 6);
  if (row.modelled) {
    entry["modelled"] = true;
    return entry;
  }
  if (row.runs > 1) entry["spread"] = rounded(row.spread, 3);
  entry["runs"] = row.runs;
  return entry;
}

// The lists of rows, by their keys.
constexpr std::array<std::pair<const char*, std::vector<Row> Results::*>, 4> kRowLists{
    {{"jobs", &Results::jobs},
     {"field", &Results::field},
     {"batches", &Results::batches},
     {"latency", &Results::latency}}};

template <class Value>
Value required(element object, const char* key) {
  Value value{};
  if (object[key].get(value) != simdjson::SUCCESS)
    throw std::runtime_error(fmt::format("\"{}\" is missing, or of the wrong type", key));
  return value;
}

// A member that only some rows have.
template <class Value>
Value optional(element object, const char* key) {
  return object[key].error() == simdjson::NO_SUCH_FIELD ? Value{} : required<Value>(object, key);
}

std::string text_of(element object, const char* key) {
  return host::printable(required<std::string_view>(object, key));
}

Row read_row(element object, bool is_field) {
  Row row{.lanes = required<std::uint64_t>(object, "lanes"),
          .threads = is_field ? 1 : required<std::uint64_t>(object, "threads"),
          .records = is_field ? 1 : required<std::uint64_t>(object, "records"),
          .seconds = is_field ? required<double>(object, "ns_per_element") / 1e9
                              : required<double>(object, "seconds"),
          .runs = optional<std::uint64_t>(object, "runs"),
          .spread = optional<double>(object, "spread"),
          .modelled = optional<bool>(object, "modelled"),
          .gates = optional<std::uint64_t>(object, "logic_instructions"),
          .ceiling = optional<double>(object, "ceiling_per_ns"),
          .pairing_gates = optional<std::uint64_t>(object, "two_input_gates")};
  row.curve = text_of(object, "curve");
  row.backend = text_of(object, "backend");
  row.device = text_of(object, "device");
  row.operation = text_of(object, "operation");
  const bool timed = row.records != 0 && row.threads != 0 && row.each() > 1e-18 && row.seconds < 1e9;
  if (!timed || (row.gates != 0 && !std::isfinite(row.ceiling_share())))
    throw std::runtime_error("a measurement is out of range");
  return row;
}

Results read_results(element top) {
  if (required<std::int64_t>(top, "schema") != kReportSchema)
    throw std::runtime_error("its schema is unknown");
  Results results{.cores = required<std::uint64_t>(top, "cores"), .gigahertz = required<double>(top, "ghz")};
  results.version = text_of(top, "version");
  results.cpu = text_of(top, "cpu");
  results.system = text_of(top, "system");
  results.compiler = text_of(top, "compiler");
  results.date = text_of(top, "date");
  if (results.gigahertz != 0 && (results.gigahertz < 1e-6 || results.gigahertz > 1e6))
    throw std::runtime_error("its clock is out of range");
  for (const auto& [key, rows] : kRowLists) {
    for (const element row : required<simdjson::dom::array>(top, key))
      (results.*rows).push_back(read_row(row, rows == &Results::field));
  }
  results.core_share = optional<double>(top, "core_share");
  if (top["peers"].error() != simdjson::NO_SUCH_FIELD) {
    for (const element row : required<simdjson::dom::array>(top, "peers"))
      results.peers.push_back(read_row(row, false));
  }
  if (top["simulations"].error() != simdjson::NO_SUCH_FIELD) {
    for (const element item : required<simdjson::dom::array>(top, "simulations")) {
      Simulation& simulation = results.simulations.emplace_back();
      simulation.curve = text_of(item, "curve");
      simulation.backend = text_of(item, "backend");
      simulation.cycles = required<std::uint64_t>(item, "cycles");
    }
  }
  const auto devices = [&](const char* key, const char* text, std::vector<Device>& to) {
    for (const element item : required<simdjson::dom::array>(top, key)) {
      Device& device = to.emplace_back();
      device.backend = text_of(item, "backend");
      device.device = text_of(item, "device");
      device.text = text_of(item, text);
    }
  };
  devices("devices", "description", results.devices);
  devices("unmeasured", "reason", results.unmeasured);
  return results;
}

}  // namespace

std::string as_json(const Results& results) {
  Json report = new_report();
  report["version"] = results.version;
  report["cpu"] = host::to_utf8(results.cpu);
  report["cores"] = results.cores;
  report["ghz"] = rounded(results.gigahertz, 4);
  report["system"] = host::to_utf8(results.system);
  report["compiler"] = results.compiler;
  report["date"] = results.date;
  for (const auto& [key, rows] : kRowLists) {
    Json& list = report[key] = Json::array();
    for (const Row& row : results.*rows) list.push_back(row_json(results, row, rows == &Results::field));
  }
  if (results.core_share != 0) report["core_share"] = rounded(results.core_share, 3);
  for (const Row& row : results.peers) report["peers"].push_back(row_json(results, row, false));
  for (const auto& [curve, backend, cycles] : results.simulations)
    report["simulations"].push_back({{"curve", curve}, {"backend", backend}, {"cycles", cycles}});
  const auto devices = [&](const char* key, const char* text, const std::vector<Device>& from) {
    Json& list = report[key] = Json::array();
    for (const Device& device : from)
      list.push_back(
          {{"backend", device.backend}, {"device", device.device}, {text, host::to_utf8(device.text)}});
  };
  devices("devices", "description", results.devices);
  devices("unmeasured", "reason", results.unmeasured);
  return as_line(report);
}

Results read_json(const std::string& path) {
  const std::string text =
      host::read_short_text(path, host::kMaxRecordBytes, "it is too large", interrupted());
  try {
    host::choose_simdjson_kernel();
    simdjson::dom::parser parser;
    return read_results(parser.parse(text).value());
  } catch (const std::exception& error) {
    throw IoError(fmt::format("{} is not what `bench --json` prints: {}", path, error.what()));
  }
}

}  // namespace pairslice::cli::bench
