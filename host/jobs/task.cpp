#include "host/jobs/task.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/operations.hpp"
#include "host/registry.hpp"

namespace pairslice::host {
namespace {

// Back ends with few lanes take microseconds for a slice, which is what it costs to hand over a batch.
constexpr std::size_t kSlicesWhenNarrow = 16;
constexpr std::size_t kNarrow = 4;
// Reductions and final exponentiations use few lanes, so batches that have them span several slices.
constexpr std::size_t kSlicesWhenReducing = 4;

}  // namespace

Task::Task(const Job& options)
    : job(options),
      curve(find_curve(options.curve)),
      schema(schema_of(options.operation)),
      tag(options.dst.value_or(std::string(curve.default_tag))) {
  if (tag.empty()) throw UsageError("the domain separation tag must not be empty");
  const bool is_fraction = job.sample.invalid >= 0 && job.sample.invalid <= 1;  // false for NaN
  if (!is_fraction) throw UsageError("the fraction of invalid records must lie between 0 and 1");
}

std::size_t Task::items(const Record& record) const {
  if (record.fault && record.fields.empty()) return 0;
  return schema.listed ? (record.fields.size() + 1) / 2 : 1;
}

std::size_t Task::batch_items(std::size_t lanes) const {
  if (job.operation == Operation::kVerify && !job.exact) {
    return std::max<std::size_t>(kSlicesWhenReducing * lanes / (kSignatureGroup + 1), 1) * kSignatureGroup;
  }
  return std::max(schema.listed ? kSlicesWhenReducing * lanes : lanes,
                  kSlicesWhenNarrow * std::min(lanes, kNarrow));
}

double Task::item_nanoseconds(const Planner& planner) const {
  constexpr std::size_t kSampleDigits = 128;  // two multipliers
  switch (job.operation) {
    case Operation::kHash: return planner.cpu_nanoseconds(curve.g1.hash, 0);
    case Operation::kKeygen: return planner.cpu_nanoseconds(curve.g2.scale, curve.scalars.secret_digits);
    case Operation::kSign: return planner.cpu_nanoseconds(curve.g1.scale, 2 * curve.scalars.secret_digits);
    case Operation::kSampleCheck:
    case Operation::kSampleVerify: return planner.cpu_nanoseconds(curve.g1.scale, kSampleDigits);
    default: return planner.cpu_nanoseconds(curve.pairing.miller, 0);
  }
}

std::vector<Result> Task::process(Runner& runner, std::vector<Record> records) const {
  Batch batch{*this, runner, std::move(records), {}};
  batch.results.resize(batch.records.size());
  for (std::size_t i = 0; i < batch.records.size(); ++i)
    batch.results[i].origin = std::move(batch.records[i].origin);
  switch (job.operation) {
    case Operation::kPair: run_pair(batch); break;
    case Operation::kCheck: run_check(batch); break;
    case Operation::kVerify: run_verify(batch); break;
    case Operation::kHash: run_hash(batch); break;
    case Operation::kSign: run_sign(batch); break;
    case Operation::kKeygen: run_keygen(batch); break;
    case Operation::kSamplePair: run_sample_pair(batch); break;
    case Operation::kSampleCheck: run_sample_check(batch); break;
    case Operation::kSampleVerify: run_sample_verify(batch); break;
  }
  return std::move(batch.results);
}

}  // namespace pairslice::host
