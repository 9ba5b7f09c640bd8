// The results as JSON, and back. Reports of every release must stay readable.
#include <fmt/format.h>
#include <simdjson.h>

#include <cmath>

#include "host/formats/text_stream.hpp"
#include "tools/cli/bench/results.hpp"
#include "tools/cli/report.hpp"
#include "tools/cli/setting.hpp"

namespace pairslice::cli::bench {
namespace {

using simdjson::dom::element;

std::string row_json(const Results& results, const Row& row, bool is_field) {
  std::string text = fmt::format(R"({{"curve":{},"backend":{},"device":{},"lanes":{},"operation":{})",
                                 json_string(row.curve), json_string(row.backend), json_string(row.device),
                                 row.lanes, json_string(row.operation));
  if (is_field) {
    text += fmt::format(R"(,"ns_per_element":{:.4g})", row.seconds * 1e9);
  } else {
    text += fmt::format(R"(,"threads":{},"records":{},"seconds":{:.6g},"records_per_second":{:.6g})",
                        row.threads, row.records, row.seconds, 1 / row.each());
  }
  if (row.gates != 0)
    text += fmt::format(R"(,"logic_instructions":{},"ceiling_per_ns":{:.4g},"ceiling_share":{:.3g})",
                        row.gates, row.ceiling, row.ceiling_share());
  if (row.pairing_gates != 0) text += fmt::format(R"(,"two_input_gates":{})", row.pairing_gates);
  if (results.cycles(row) != 0)
    text += fmt::format(R"(,"cycles_per_{}":{:.6g})", is_field ? "element" : "record", results.cycles(row));
  if (row.modelled) return text + R"(,"modelled":true})";
  if (row.runs > 1) text += fmt::format(R"(,"spread":{:.3g})", row.spread);
  return text + fmt::format(R"(,"runs":{}}})", row.runs);
}

template <class Item, class Print>
std::string list(const std::vector<Item>& items, const Print& print) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : ",") + print(item);
  return "[" + text + "]";
}

// A member that may be absent, but not of another type.
template <class Value>
Value optional(element object, const char* key, Value otherwise = {}) {
  const auto member = object[key];
  return member.error() == simdjson::NO_SUCH_FIELD ? otherwise : member.get<Value>().value();
}

std::string text_of(element object, const char* key) {
  return std::string(optional<std::string_view>(object, key));
}

Row read_row(element object, bool is_field) {
  const auto name = [&](const char* key) { return std::string(object[key].get_string().value()); };
  Row row{.curve = name("curve"),
          .backend = name("backend"),
          .device = name("device"),
          .operation = name("operation"),
          .lanes = optional<std::uint64_t>(object, "lanes"),
          .threads = optional<std::uint64_t>(object, "threads", 1),
          .records = optional<std::uint64_t>(object, "records", 1),
          .seconds = is_field ? object["ns_per_element"].get_double().value() / 1e9
                              : object["seconds"].get_double().value(),
          .runs = optional<std::uint64_t>(object, "runs"),
          .spread = optional<double>(object, "spread"),
          .modelled = optional<bool>(object, "modelled"),
          .gates = optional<std::uint64_t>(object, "logic_instructions"),
          .ceiling = optional<double>(object, "ceiling_per_ns"),
          .pairing_gates = optional<std::uint64_t>(object, "two_input_gates")};
  const bool timed = row.records != 0 && row.threads != 0 && row.each() > 1e-18 && row.seconds < 1e9;
  if (!timed || (row.gates != 0 && !std::isfinite(row.ceiling_share())))
    throw std::runtime_error("a measurement is out of range");
  return row;
}

template <class Read>
void for_each(element object, const char* key, const Read& read) {
  if (object[key].error() == simdjson::NO_SUCH_FIELD) return;
  const simdjson::dom::array items = object[key].get_array().value();
  for (const element item : items) read(item);
}

Results read_results(element top) {
  if (top["schema"].get_int64().value() != kReportSchema) throw std::runtime_error("its schema is unknown");
  if (!top["jobs"].is_array()) throw std::runtime_error("it has no jobs");
  Results results{.version = text_of(top, "version"),
                  .cpu = text_of(top, "cpu"),
                  .system = text_of(top, "system"),
                  .compiler = text_of(top, "compiler"),
                  .date = text_of(top, "date"),
                  .cores = optional<std::uint64_t>(top, "cores"),
                  .gigahertz = optional<double>(top, "ghz")};
  if (results.gigahertz != 0 && (results.gigahertz < 1e-6 || results.gigahertz > 1e6))
    throw std::runtime_error("its clock is out of range");
  for_each(top, "jobs", [&](element row) { results.jobs.push_back(read_row(row, false)); });
  for_each(top, "batches", [&](element row) { results.batches.push_back(read_row(row, false)); });
  for_each(top, "latency", [&](element row) { results.latency.push_back(read_row(row, false)); });
  for_each(top, "field", [&](element row) { results.field.push_back(read_row(row, true)); });
  const auto devices = [&](const char* key, const char* text, std::vector<Device>& to) {
    for_each(top, key, [&](element item) {
      to.push_back({text_of(item, "backend"), text_of(item, "device"), text_of(item, text)});
    });
  };
  devices("devices", "description", results.devices);
  devices("unmeasured", "reason", results.unmeasured);
  return results;
}

}  // namespace

std::string as_json(const Results& results) {
  const auto rows = [&](const std::vector<Row>& section) {
    return list(section, [&](const Row& row) { return row_json(results, row, &section == &results.field); });
  };
  const auto devices = [](const std::vector<Device>& section, const char* key) {
    return list(section, [=](const Device& d) {
      return fmt::format(R"({{"backend":{},"device":{},"{}":{}}})", json_string(d.backend),
                         json_string(d.device), key, json_string(d.text));
    });
  };
  return fmt::format(
      R"({{"schema":{},"version":{},"cpu":{},"cores":{},"ghz":{:.4g},"system":{},"compiler":{},"date":{},)"
      R"("jobs":{},"field":{},"batches":{},"latency":{},"devices":{},"unmeasured":{}}})"
      "\n",
      kReportSchema, json_string(results.version), json_string(results.cpu), results.cores, results.gigahertz,
      json_string(results.system), json_string(results.compiler), json_string(results.date),
      rows(results.jobs), rows(results.field), rows(results.batches), rows(results.latency),
      devices(results.devices, "description"), devices(results.unmeasured, "reason"));
}

Results read_json(const std::string& path) {
  const std::string text = read_text(path, host::kMaxRecordBytes, "it is too large");
  try {
    simdjson::dom::parser parser;
    return read_results(parser.parse(text).value());
  } catch (const std::exception& error) {
    throw IoError(fmt::format("{} is not what `bench --json` prints: {}", path, error.what()));
  }
}

}  // namespace pairslice::cli::bench
