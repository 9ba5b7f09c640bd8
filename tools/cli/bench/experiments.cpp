// Times field operations, and whole jobs on records in memory with all checks on. Everything takes turns, in
// rounds, so that a burst of noise does not count against one back end alone.
#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <deque>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "host/backend/registry.hpp"
#include "host/backend/rtl/backend.hpp"
#include "host/jobs/table.hpp"
#include "host/util/timing.hpp"
#include "tools/cli/bench/blst.hpp"
#include "tools/cli/bench/cores.hpp"
#include "tools/cli/bench/results.hpp"
#include "tools/cli/bench/workloads.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli::bench {
namespace {

using Clock = std::chrono::steady_clock;
using host::seconds_since;

constexpr int kMostRounds = 12;
constexpr double kShortestTurn = 0.06;  // seconds; a quick job runs several times in its turn
constexpr double kLatencyTurn = 0.2;    // longer, since its best run needs all its cores undisturbed at once
constexpr std::size_t kNarrow = 4;      // lanes

// A row, and the times of its runs.
struct Series {
  Row row;
  std::vector<Row> Results::*section;
  std::vector<double> times;
};

struct Experiment {
  Row target;
  std::function<void()> run;
  double seconds = 0;  // of its last turn
};

class Bench {
 public:
  explicit Bench(const BenchOptions& options) : options_(options), threads_(std::max(options.threads, 1U)) {}

  Results run(const Targets& targets, bool& failed) {
    const Clock::time_point start = Clock::now();
    plan(targets);
    double next_probe = 0;
    for (int round = 0; round < kMostRounds; ++round) {
      for (Experiment& experiment : experiments_) {
        if (round > 0 && seconds_since(start) + experiment.seconds > options_.seconds) continue;
        failed = !take_turn(experiment) || failed;
        if (seconds_since(start) >= next_probe) {
          shares_.push_back(probe_cores(most_threads_));
          next_probe = seconds_since(start) + 1;
        }
      }
    }
    for (Series& series : series_) conclude(series);
    std::ranges::sort(clocks_);
    if (!clocks_.empty()) results_.gigahertz = clocks_[clocks_.size() / 2];
    if (!shares_.empty())
      results_.core_share =
          std::accumulate(shares_.begin(), shares_.end(), 0.0) / static_cast<double>(shares_.size());
    describe_machine();
    return std::move(results_);
  }

 private:
  void plan(const Targets& targets) {
    const Selection& selection = options_.selection;
    for (const DeviceInfo& device : targets.unavailable)
      leave_out({device.backend, device.id, device.unavailable});
    std::set<std::string> curves;
    // What comes first is repeated first, when time is short.
    std::vector<Target> ordered = targets.usable;
    std::ranges::stable_sort(ordered, {}, [](const Target& target) {
      return std::pair{target.curve != host::kBlsCurve, !host::is_prime_curve(target.curve)};
    });
    if (has_blst() && selection.backends.empty() && !ordered.empty() && ordered[0].curve == host::kBlsCurve)
      plan_blst();
    for (const Target& target : ordered) {
      const DeviceInfo& device = target.device;
      if (device.backend == host::kRtl) {
        plan_simulation(target);
      } else if (device.on_request && selection.backends.empty() && selection.devices.empty()) {
        leave_out({device.backend, device.id, "auto passes it over; --device measures it"});
      } else if (device.id == "cpu") {
        plan_cpu(target);
        curves.insert(target.curve);
      } else {
        plan_device(target);
      }
    }
    if (!selection.backends.empty() && std::ranges::count(selection.backends, "auto") == 0) return;
    for (const std::string& curve : curves)
      plan_batches({curve,
                    {.backend = "auto", .id = "cpu"},
                    {.devices = {"cpu"}, .cache_directory = selection.cache_directory}},
                   256);
  }

  void plan_blst() {
    const Target target{
        std::string(host::kBlsCurve), {.backend = std::string(kBlst), .id = "cpu", .lanes = 1}, {}};
    experiments_.push_back(
        {row_of(target), [this, target, rows = std::map<std::string, Series*>()]() mutable {
           for (const auto& [work, seconds] : time_blst()) {
             if (!rows.contains(work)) rows[work] = &add_series(&Results::peers, target, work, 1, 1);
             rows[work]->times.push_back(seconds);
           }
         }});
  }

  // The simulator's own speed says nothing about the processor, and its count is the same in every run.
  void plan_simulation(const Target& target) {
    experiments_.push_back(
        {row_of(target), [this, target, counted = false]() mutable {
           if (std::exchange(counted, true)) return;
           results_.simulations.push_back(
               {target.curve, target.device.backend, host::count_rtl_cycles(host::find_curve(target.curve))});
         }});
  }

  void plan_cpu(const Target& target) {
    if (host::is_prime_curve(target.curve)) return plan_limbs(target);
    const std::size_t lanes = target.device.lanes;
    const std::size_t full = std::max<std::size_t>(lanes, 32 * std::min(lanes, kNarrow));
    plan_field(target);
    for (const Workload& workload : kWorkloads)
      plan_job(&Results::jobs, target, workload, full * workload.records / 32 * threads_, threads_);
    plan_batches(target, full);
    if (lanes <= kNarrow) plan_latency(target);
  }

  // The narrowest back ends get a part of a weighted batch, since a whole one would take them seconds.
  void plan_limbs(const Target& target) {
    const std::size_t full = 32 * target.device.lanes;
    const std::size_t weighted_batch =
        std::min<std::size_t>(256 * target.device.lanes * target.device.lanes, 2048);
    plan_field(target);
    plan_bare_pairing(target);
    if (has_horizontal_form(target.engine, target.curve)) plan_lone_pairings(target);
    for (const Workload& workload : kWorkloads) {
      const bool weighted = workload.operation == Operation::kVerify && !workload.exact;
      plan_job(&Results::jobs, target, workload, (weighted ? weighted_batch : full) * threads_, threads_);
    }
    for (const Workload& workload : kGroupedWorkloads) {
      if (*workload.scheme == 0 || target.curve == host::kBlsCurve)
        plan_job(&Results::jobs, target, workload, weighted_batch * threads_, threads_);
    }
    plan_batches(target, full);
  }

  void plan_bare_pairing(const Target& target) {
    Series* const series = &add_series(&Results::field, target, "bare-pairing", 1, 1);
    experiments_.push_back(
        {series->row, [=] { series->times.push_back(measure_pairing(target.engine, target.curve) / 1e9); }});
  }

  void plan_lone_pairings(const Target& target) {
    for (const bool horizontal : {false, true}) {
      Series* const series =
          &add_series(&Results::field, target, horizontal ? "one-horizontal" : "one-vertical", 1, 1);
      experiments_.push_back({series->row, [=] {
                                series->times.push_back(
                                    measure_lone_pairing(target.engine, target.curve, horizontal) / 1e9);
                              }});
    }
  }

  // A fast device needs many batches to overlap with the host. Threads only set how large those may be.
  void plan_device(const Target& target) {
    const DeviceInfo& device = target.device;
    if (results_.devices.empty() || results_.devices.back().device != device.id)
      results_.devices.push_back({device.backend, device.id, device.description});
    const std::size_t full = device.lanes * (device.lanes > 1024 ? 8 : 1);
    plan_field(target);
    if (host::is_prime_curve(target.curve)) plan_bare_pairing(target);
    for (const Workload& workload : kWorkloads)
      plan_job(&Results::jobs, target, workload, std::max<std::size_t>(full * workload.records / 32, 1),
               threads_);
    for (const std::size_t size : sizes(full)) plan_job(&Results::batches, target, kPair, size, threads_);
  }

  [[nodiscard]] std::set<std::size_t> sizes(std::size_t full) const {
    if (options_.batches.empty()) return {1, 16, full};
    return {options_.batches.begin(), options_.batches.end()};
  }

  void plan_batches(const Target& target, std::size_t full) {
    for (const std::size_t size : sizes(full * threads_))
      plan_job(&Results::batches, target, kPair, size, threads_);
    const unsigned cores = usable_cores();
    if (options_.threads != 0 || cores == 1) return;
    for (const std::size_t size : options_.batches.empty() ? std::set{full * cores} : sizes(full))
      plan_job(&Results::batches, target, kPair, size, cores);
  }

  void plan_latency(const Target& target) {
    const unsigned most = options_.threads != 0 ? options_.threads : usable_cores();
    for (unsigned threads = 1; threads < 2 * most; threads *= 2)
      plan_job(&Results::latency, target, kPair, 1, std::min(threads, most));
    const std::vector<unsigned> counts{1, 2, 4, 8, 16};
    std::vector<Series*> rows;
    for (const unsigned threads : counts) {
      rows.push_back(&add_series(&Results::latency, target, kPair.name, 1, threads));
      rows.back()->row.modelled = true;
    }
    experiments_.push_back({rows[0]->row, [=] {
                              for (std::size_t i = 0; const double seconds : model_latency(
                                                          target.device.backend, target.curve, counts))
                                rows[i++]->times.push_back(seconds);
                            }});
  }

  void plan_field(const Target& target) {
    experiments_.push_back({row_of(target), [this, target, rows = std::vector<Series*>()]() mutable {
                              const FieldReport report = measure_field_on(target.engine, target.curve);
                              for (std::size_t i = 0; const FieldCost& cost : report.costs) {
                                if (i == rows.size())
                                  rows.push_back(&add_series(&Results::field, target, cost.operation, 1, 1));
                                Series& series = *rows[i++];
                                series.times.push_back(cost.nanoseconds / 1e9);
                                series.row.gates = cost.gates;
                                series.row.ceiling =
                                    std::max(series.row.ceiling, report.logic_per_nanosecond);
                              }
                            }});
  }

  // The same job in two sections runs once.
  void plan_job(std::vector<Row> Results::*section, const Target& target, const Workload& workload,
                std::size_t count, unsigned threads) {
    Series* const series = &add_series(section, target, workload.name, count, threads);
    most_threads_ = std::max(most_threads_, threads);
    if (section == &Results::jobs && &workload == &kPair && series->row.on_cpu())
      series->row.pairing_gates = count_pairing_gates(target.engine, target.curve);
    const Job job{.operation = workload.operation,
                  .curve = target.curve,
                  .exact = workload.exact,
                  .interrupt = &interrupted(),
                  .latency = section == &Results::latency,
                  .scheme = workload.scheme};
    std::vector<Series*>& takers =
        takers_[fmt::format("{} {} {} {} {} {} {}", target.curve, target.device.backend, target.device.id,
                            workload.name, count, threads, job.latency)];
    takers.push_back(series);
    if (takers.size() > 1) return;
    experiments_.push_back({series->row, [this, &takers, &workload, target, job, count, threads] {
                              Engine& engine = engine_for(target, threads);
                              const std::vector<Record> records =
                                  samples_.records(target.curve, workload, count);
                              for (double spent = 0; spent < (job.latency ? kLatencyTurn : kShortestTurn);) {
                                std::vector<Record> input = records;
                                const Clock::time_point start = Clock::now();
                                const std::vector<Result> results = engine.run(job, std::move(input));
                                const double seconds = seconds_since(start);
                                if (std::ranges::any_of(results, &Result::failed))
                                  throw BackendError("a good record failed; run `pairslice selftest`");
                                for (Series* taker : takers) taker->times.push_back(seconds);
                                spent += seconds;
                              }
                            }});
  }

  static Row row_of(const Target& target) {
    return {.curve = target.curve,
            .backend = target.device.backend,
            .device = target.device.id,
            .lanes = target.device.lanes};
  }

  Series& add_series(std::vector<Row> Results::*section, const Target& target, const std::string& operation,
                     std::size_t records, unsigned threads) {
    Series& series = series_.emplace_back(Series{row_of(target), section, {}});
    series.row.operation = operation;
    series.row.records = records;
    series.row.threads = threads;
    return series;
  }

  // A device starts and tests itself here, outside the timing.
  Engine& engine_for(const Target& target, unsigned threads) {
    EngineOptions options = target.engine;
    if (target.device.id == "cpu") options.threads = threads;
    const auto [entry, fresh] = engines_.try_emplace(
        fmt::format("{} {} {} {}", target.curve, options.backend, target.device.id, options.threads),
        options);
    if (fresh) entry->second.run({.curve = target.curve}, {});
    return entry->second;
  }

  [[nodiscard]] bool is_left_out(const std::string& backend, const std::string& device) const {
    return std::ranges::any_of(results_.unmeasured,
                               [&](const Device& d) { return d.backend == backend && d.device == device; });
  }

  void leave_out(const Device& device) {
    if (!is_left_out(device.backend, device.device)) results_.unmeasured.push_back(device);
  }

  // Returns false if the back end fails.
  bool take_turn(Experiment& experiment) {
    const Row& target = experiment.target;
    if (interrupted()) throw Interrupted();
    if (is_left_out(target.backend, target.device)) return true;
    const Clock::time_point start = Clock::now();
    try {
      experiment.run();
    } catch (const BackendError& error) {
      if (interrupted()) throw Interrupted();
      report(error.what());
      leave_out({target.backend, target.device, error.what()});
      return false;
    }
    clocks_.push_back(measure_clock());
    experiment.seconds = seconds_since(start);
    return true;
  }

  void conclude(Series& series) {
    Row& row = series.row;
    if (is_left_out(row.backend, row.device)) return;
    std::ranges::sort(series.times);
    row.runs = series.times.size();
    row.seconds = series.times.at(0);
    row.spread = series.times[row.runs / 2] / row.seconds - 1;
    (results_.*series.section).push_back(row);
  }

  void describe_machine() {
    utsname system{};
    uname(&system);
    results_.version = version();
    results_.cpu = cpu_name();
    results_.cores = usable_cores();
    results_.system = fmt::format("{} {} {}", &system.sysname[0], &system.release[0], &system.machine[0]);
#ifdef __clang__
    results_.compiler = __VERSION__;
#else
    results_.compiler = "GCC " __VERSION__;
#endif
    results_.date = fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::time(nullptr)));
  }

  const BenchOptions& options_;
  unsigned threads_;
  Results results_;
  std::deque<Series> series_;
  std::vector<Experiment> experiments_;
  std::vector<double> clocks_;
  unsigned most_threads_ = 1;
  std::vector<double> shares_;  // of the cores, about one for each second
  std::map<std::string, std::vector<Series*>> takers_;
  std::map<std::string, Engine> engines_;
  Samples samples_;
};

}  // namespace

Results measure(const BenchOptions& options, const Targets& targets, bool& failed) {
  return Bench(options).run(targets, failed);
}

}  // namespace pairslice::cli::bench
