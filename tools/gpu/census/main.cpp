// Runs a batch of a job as if on an H100, and prints its launches and the host's time as JSON, for
// tools/gpu/model.py.
// Usage: census KERNEL pair|exact|verify THREADS
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/io/reader.hpp"
#include "host/io/writer.hpp"
#include "host/jobs/table.hpp"
#include "host/pipeline/task_workload.hpp"
#include "tools/gpu/census/counts.hpp"
#include "tools/gpu/census/posed_gpu.hpp"

namespace pairslice::census {
namespace {

// Without weights, a batch's launches grow in proportion to it, so this many records stand for any number.
constexpr std::size_t kUnweightedRecords = 1021;

std::string sample_text(const Job& job, std::size_t count) {
  const Job sampling{
      .operation = job.operation == Operation::kPair ? Operation::kSamplePair : Operation::kSampleVerify,
      .curve = job.curve};
  const auto task = host::open_task(sampling);
  const host::ResultWriter writer(task->schema, host::OutputFormat::kJsonLines, false);
  std::string text;
  for (const Result& result : Engine({.devices = {"cpu"}}).run(sampling, std::vector<Record>(count)))
    writer.append(text, result);
  return text;
}

// The job's whole path from text to text. Returns the calling thread's seconds between parsing and
// formatting, which the pipeline cannot spread over others.
double run_batch(const host::Task& task, host::Workload& workload, const std::string& input) {
  host::MemorySource bytes(input);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, task.schema, host::InputFormat::kAuto);
  std::vector<Record> records;
  while (std::optional<Record> record = reader->next()) records.push_back(std::move(*record));
  const host::ResultWriter writer(task.schema, host::OutputFormat::kJsonLines, false);
  std::string output;
  const double start = thread_time();
  const std::vector<Result> results = workload.process(std::move(records));
  const double seconds = thread_time() - start;
  for (const Result& result : results) {
    if (result.failed()) throw std::runtime_error("a good record failed");
    writer.append(output, result);
  }
  return seconds;
}

nlohmann::json take_census(const std::string& name, const std::string& kind, unsigned threads) {
  const std::span kernels = kernels::device::kernels();
  const auto kernel = std::ranges::find(kernels, "run_" + name, &host::device::Kernel::name);
  if (kernel == kernels.end()) throw std::runtime_error("there is no such kernel");
  const core::Curve& curve =
      std::ranges::find(core::curves(), kernel->field, &core::CurveEntry::field)->curve();
  const Job job{.operation = kind == "pair" ? Operation::kPair : Operation::kVerify,
                .curve = std::string(curve.name),
                .exact = kind == "exact"};
  const auto task = host::open_task(job);

  host::Planner on_cpu(host::select_backends("auto", {"cpu"}).backends, curve, "");
  host::Backend* const fastest = on_cpu.plan(curve.pairing.miller_loop, on_cpu.lanes(), 0).at(0).backend;
  const auto gpu =
      std::make_shared<PosedGpu>(*kernel, std::shared_ptr<host::Backend>(fastest, [](auto* /*kept*/) {}));
  host::Planner planner({gpu}, curve, "", {threads});
  host::Waker waker;
  host::Waker::Watch watch(waker, planner, curve, nullptr, 0, nullptr);
  host::ThreadPool pool(threads);
  host::TaskWorkload workload(*task, planner, watch, pool, nullptr);
  const host::Pacing pacing = workload.pacing(std::nullopt);
  const std::size_t records = kind == "verify" ? pacing.shape.items : kUnweightedRecords;
  const std::string input = sample_text(job, records);

  // The first run records and lowers the programs.
  run_batch(*task, workload, input);
  gpu->take_launches();
  gpu->take_seconds();
  const double start = process_time();
  double serial_time = run_batch(*task, workload, input);
  double host_time = process_time() - start;
  serial_time += gpu->take_seconds();

  nlohmann::json launches = nlohmann::json::array();
  for (const NotedLaunch& launch : gpu->take_launches()) {
    host_time -= launch.computing + launch.posing;
    serial_time -= launch.computing + launch.posing;
    const host::device::Lowered lowered =
        host::device::lower(*launch.program, *kernel, gpu->capacity().local_bytes);
    if (launch.bound != 0) throw std::runtime_error("loops with a run-time bound are not counted");
    launches.push_back({{"blocks", launch.blocks},
                        {"uploaded", launch.uploaded},
                        {"downloaded", launch.downloaded},
                        {"cpu_seconds", launch.computing},
                        {"counts", count_parts(lowered, *kernel)}});
  }
  return {{"records", records},
          {"batch", pacing.shape.items},
          {"batches", pacing.computing},
          {"blocks_per_unit", kernel->blocks_per_unit},
          {"slot_bytes", kernel->slot_words * sizeof(host::device::Word)},
          {"host_seconds", host_time},
          {"serial_seconds", serial_time},
          {"launches", launches}};
}

}  // namespace
}  // namespace pairslice::census

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: census KERNEL pair|exact|verify THREADS");
  fmt::print("{}\n", pairslice::census::take_census(argv[1], argv[2], std::stoi(argv[3])).dump());
} catch (const std::exception& error) {
  std::fprintf(stderr, "census: %s\n", error.what());
  return 1;
}
