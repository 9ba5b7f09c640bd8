// Times field operations, and whole jobs on records in memory with all checks on.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <map>

#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

struct Workload {
  const char* name;
  Operation operation;
  Operation sample;
  bool exact;
  std::size_t slices;  // the size of the job, in multiples of the back end's lanes
};

constexpr std::array<Workload, 5> kWorkloads{{
    {"pair", Operation::kPair, Operation::kSamplePair, false, 1},
    {"check", Operation::kCheck, Operation::kSampleCheck, false, 2},
    {"verify", Operation::kVerify, Operation::kSampleVerify, false, 4},
    {"verify-exact", Operation::kVerify, Operation::kSampleVerify, true, 1},
    {"hash", Operation::kHash, Operation::kSampleVerify, false, 1},
}};
constexpr std::size_t kDistinctRecords = 64;
constexpr int kRuns = 2;

struct Throughput {
  const char* operation;
  std::size_t records;
  double seconds;

  [[nodiscard]] double per_second() const { return static_cast<double>(records) / seconds; }
};

struct Measurements {
  Target target;
  FieldReport field;
  std::vector<Throughput> jobs;

  [[nodiscard]] double ceiling_share(const FieldCost& cost) const {
    return static_cast<double>(cost.gates) / (cost.nanoseconds * static_cast<double>(target.device.lanes)) /
           field.logic_per_nanosecond;
  }
};

class Bench {
 public:
  explicit Bench(unsigned threads) : threads_(threads) {}

  Measurements measure(const Target& target) {
    Measurements found{target, measure_field_on(target.engine, target.curve), {}};
    EngineOptions options = target.engine;
    // On a device, threads only set how much memory batches may take.
    if (target.device.id == "cpu") options.threads = threads_;
    Engine engine(options);
    for (const Workload& workload : kWorkloads) {
      found.jobs.push_back(target.device.id == "cpu" ? on_cpu(engine, target, workload)
                                                     : on_device(engine, target, workload));
    }
    return found;
  }

 private:
  Throughput on_cpu(Engine& engine, const Target& target, const Workload& workload) {
    const std::size_t count = std::max<std::size_t>(workload.slices * target.device.lanes, 32) * threads_;
    return time(engine, target.curve, workload, count, kRuns);
  }

  // A fast device needs many batches, to overlap with the host. For a slow one, one is enough.
  Throughput on_device(Engine& engine, const Target& target, const Workload& workload) {
    constexpr double kSlowSeconds = 0.4;
    constexpr std::size_t kBatches = 8;
    engine.run({.operation = workload.operation, .curve = target.curve}, {});  // the self-test
    const Throughput one = time(engine, target.curve, workload, target.device.lanes, 1);
    if (one.seconds > kSlowSeconds) return one;
    return time(engine, target.curve, workload, kBatches * target.device.lanes, kRuns);
  }

  Throughput time(Engine& engine, const std::string& curve, const Workload& workload, std::size_t count,
                  int runs) {
    if (workload.operation == Operation::kVerify && !workload.exact)
      count -= count / 32;  // the lanes of the sums
    const std::vector<Record> records = make_records(curve, workload, count);
    const Job job{.operation = workload.operation,
                  .curve = curve,
                  .exact = workload.exact,
                  .interrupt = &interrupted()};
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
      std::vector<Record> input = records;
      const auto start = std::chrono::steady_clock::now();
      const std::vector<Result> results = engine.run(job, std::move(input));
      best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      if (std::ranges::any_of(results, &Result::failed))
        throw BackendError("a good record failed; run `pairslice selftest`");
    }
    return {workload.name, count, best};
  }

  // No step depends on the data or remembers it, so a few records repeated cost as much as distinct ones.
  std::vector<Record> make_records(const std::string& curve, const Workload& workload, std::size_t count) {
    std::vector<Result>& samples = samples_[{curve, workload.sample}];
    if (samples.empty()) {
      samples = Engine({.devices = {"cpu"}})
                    .run({.operation = workload.sample, .curve = curve, .interrupt = &interrupted()},
                         std::vector<Record>(kDistinctRecords));
    }
    std::vector<Record> records(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::vector<Bytes>& values = samples[i % samples.size()].values;
      records[i].fields = values;
      if (workload.operation == Operation::kPair) records[i].fields.pop_back();
      if (workload.operation == Operation::kHash) records[i].fields = {values[1]};
    }
    return records;
  }

  unsigned threads_;
  std::map<std::pair<std::string, Operation>, std::vector<Result>> samples_;
};

std::string as_table(const Measurements& found) {
  const DeviceInfo& device = found.target.device;
  std::string text = fmt::format("\n{} on {} ({}, {} lane{})", found.target.curve, device.backend, device.id,
                                 device.lanes, device.lanes == 1 ? "" : "s");
  if (found.field.logic_per_nanosecond > 0)
    text += fmt::format(", logic ceiling {:.1f} instructions/ns", found.field.logic_per_nanosecond);
  if (device.id != "cpu") text += ", " + device.description;
  text += '\n';
  for (const Throughput& job : found.jobs) {
    text += fmt::format("  {:<14}{:>10.1f} us/record {:>10.0f} records/s\n", job.operation,
                        1e6 / job.per_second(), job.per_second());
  }
  for (const FieldCost& cost : found.field.costs) {
    text += fmt::format("  {:<14}{:>10.1f} ns/element", cost.operation, cost.nanoseconds);
    if (cost.gates != 0)
      text += fmt::format("{:>10} logic instructions, {:.0f}% of the ceiling", cost.gates,
                          100 * found.ceiling_share(cost));
    text += '\n';
  }
  return text;
}

std::string as_table(const std::vector<DeviceInfo>& unmeasured) {
  std::string text = unmeasured.empty() ? "" : "\nNot measured:\n";
  for (const DeviceInfo& device : unmeasured)
    text += fmt::format("  {:<10}{:<7} {}\n", device.backend, device.id, device.unavailable);
  return text;
}

std::string as_json(const std::vector<Measurements>& all, const std::vector<DeviceInfo>& unmeasured,
                    unsigned threads) {
  std::vector<std::string> jobs;
  std::vector<std::string> field;
  for (const Measurements& found : all) {
    const DeviceInfo& device = found.target.device;
    const std::string where =
        fmt::format(R"("curve":{},"backend":{},"device":{},"lanes":{})", json_string(found.target.curve),
                    json_string(device.backend), json_string(device.id), device.lanes);
    for (const Throughput& job : found.jobs) {
      jobs.push_back(fmt::format(
          R"({{{},"operation":"{}","threads":{},"records":{},"seconds":{:.6g},"records_per_second":{:.6g}}})",
          where, job.operation, threads, job.records, job.seconds, job.per_second()));
    }
    for (const FieldCost& cost : found.field.costs) {
      const std::string share =
          cost.gates == 0
              ? ""
              : fmt::format(R"(,"logic_instructions":{},"ceiling_per_ns":{:.4g},"ceiling_share":{:.3g})",
                            cost.gates, found.field.logic_per_nanosecond, found.ceiling_share(cost));
      field.push_back(fmt::format(R"({{{},"operation":{},"ns_per_element":{:.4g}{}}})", where,
                                  json_string(cost.operation), cost.nanoseconds, share));
    }
  }
  std::vector<std::string> reasons;
  reasons.reserve(unmeasured.size());
  for (const DeviceInfo& device : unmeasured) {
    reasons.push_back(fmt::format(R"({{"backend":{},"device":{},"reason":{}}})", json_string(device.backend),
                                  json_string(device.id), json_string(device.unavailable)));
  }
  return fmt::format(R"({{"schema":{},"version":{},"cpu":{},"jobs":[{}],"field":[{}],"unmeasured":[{}]}})"
                     "\n",
                     kReportSchema, json_string(version()), json_string(cpu_name()), fmt::join(jobs, ","),
                     fmt::join(field, ","), fmt::join(reasons, ","));
}

}  // namespace

ExitCode run_bench(const BenchOptions& options) {
  auto [targets, unmeasured] = select_targets(options.selection);
  Output output;
  if (!options.json) {
    output.write(fmt::format("pairslice {} on {}, {} thread{}\n", version(), cpu_name(), options.threads,
                             options.threads == 1 ? "" : "s"));
  }
  Bench bench(options.threads);
  std::vector<Measurements> all;
  ExitCode code = kExitSuccess;
  for (const Target& target : targets) {
    try {
      all.push_back(bench.measure(target));
      if (!options.json) output.write(as_table(all.back()));
    } catch (const BackendError& error) {
      report(error.what());
      unmeasured.push_back(target.device);
      unmeasured.back().unavailable = error.what();
      code = kExitBackend;
    }
  }
  output.write(options.json ? as_json(all, unmeasured, options.threads) : as_table(unmeasured));
  output.close();
  return code;
}

}  // namespace pairslice::cli
