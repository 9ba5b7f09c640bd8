// What `bench` finds, and the forms that it takes.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/report.hpp"

namespace pairslice::cli::bench {

// One measurement. Its time is for `records` records, or for one field element.
struct Row {
  std::string curve, backend, device, operation;
  std::size_t lanes = 0;
  std::size_t threads = 1;
  std::size_t records = 1;
  double seconds = 0;  // of the best run
  std::size_t runs = 0;
  double spread = 0;  // how much longer the median run took
  bool modelled = false;
  // Of a bitsliced field operation: its logic instructions, and how many the core can run in a nanosecond.
  std::size_t gates = 0;
  double ceiling = 0;
  std::size_t pairing_gates = 0;  // of two inputs, for a bitsliced `pair` job

  [[nodiscard]] double each() const { return seconds / static_cast<double>(records); }
  [[nodiscard]] bool on_cpu() const { return device == "cpu"; }
  [[nodiscard]] bool same_target(const Row& other) const {
    return curve == other.curve && backend == other.backend && device == other.device;
  }
  [[nodiscard]] std::string name() const { return on_cpu() ? backend : device; }
  [[nodiscard]] double ceiling_share() const {
    return static_cast<double>(gates) / (seconds * 1e9 * static_cast<double>(lanes)) / ceiling;
  }
};

struct Device {
  std::string backend, device, text;
};

// A simulated processor's count for one Miller loop and final exponentiation.
struct Simulation {
  std::string curve, backend;
  std::size_t cycles = 0;
};

struct Results {
  std::string version, cpu, system, compiler, date;
  std::size_t cores = 0;
  double gigahertz = 0;
  double core_share = 0;     // of the time on its cores, how much the system gave it; 0 if unknown
  std::vector<Row> jobs;     // each operation on a full batch
  std::vector<Row> batches;  // `pair`, by batch size and threads
  std::vector<Row> latency;  // one `pair` record under Job::latency, by threads
  std::vector<Row> field;
  std::vector<Row> peers;  // blst on one thread, where the build has it
  std::vector<Simulation> simulations;
  std::vector<Device> devices;     // other than the CPU, with their descriptions
  std::vector<Device> unmeasured;  // with the reasons

  // 0 where the clock is unknown, as on a device.
  [[nodiscard]] double cycles(const Row& row) const {
    return row.on_cpu() ? row.each() * gigahertz * 1e9 : 0;
  }
};

// Sets `failed` if a back end does, and goes on without it.
Results measure(const BenchOptions& options, const Targets& targets, bool& failed);

std::string as_json(const Results& results);
// Throws IoError.
Results read_json(const std::string& path);

// The first line of the text, which is known before anything is measured, and the rest.
std::string heading(std::string_view version, std::string_view cpu, std::size_t threads);
std::string heading(const Results& results);
std::string as_text(const Results& results);
std::string as_page(const Results& results);
// Whether a file that starts so is such a page.
bool is_page(std::string_view head);
// Why the figures are too low, or empty.
std::string caveat(const Results& results);

// Several reports side by side. Speeds are given over the first one's.
std::string comparison(const std::vector<Results>& reports, bool json);
std::string comparison_page(const std::vector<Results>& reports);

}  // namespace pairslice::cli::bench
