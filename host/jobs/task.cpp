#include "host/jobs/task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/jobs/beacons.hpp"
#include "host/jobs/key_table.hpp"
#include "host/jobs/operations.hpp"
#include "host/jobs/precompile.hpp"
#include "host/registry.hpp"

namespace pairslice::host {
namespace {

// Back ends with few lanes take microseconds for a slice, which is what it costs to hand over a batch.
constexpr std::size_t kSlicesWhenNarrow = 16;
constexpr std::size_t kNarrow = 4;
// Reductions and final exponentiations use few lanes, so batches that have them span several slices.
constexpr std::size_t kSlicesWhenReducing = 4;
// On BLS12-381 a lane checks this many weighted records at once: more would make sums cheaper, but bad
// records dearer.
constexpr std::size_t kClaimsForEachLane = 256;
constexpr std::size_t kWidestLimbs = 8;

bool verifies(Operation operation) {
  return operation == Operation::kVerify || operation == Operation::kVerifyPossession ||
         operation == Operation::kDeposit || operation == Operation::kBeacon;
}

bool is_about_possession(const Job& job) {
  return job.operation == Operation::kProvePossession || job.operation == Operation::kVerifyPossession;
}

const core::Curve& curve_of(const Job& job) {
  const core::Curve& curve = find_curve(curve_name(job));
  if (needs_bls(job.operation) && !has_schemes(curve))
    throw UsageError(fmt::format("that is for bls12-381, not {}", curve.name));
  return curve;
}

// Deposits and beacons have their own.
std::string_view scheme_name(const Job& job) {
  if (job.operation != Operation::kDeposit && job.operation != Operation::kBeacon) return job.scheme;
  if (!job.scheme.empty() || job.dst) throw UsageError("deposits and beacons set their own scheme and tag");
  if (job.operation == Operation::kDeposit && !job.fork_version) throw UsageError("deposits need a network");
  if (job.operation == Operation::kDeposit) return "ethereum";
  if (!job.chain) throw UsageError("beacons need a chain");
  return beacon_scheme(*job.chain).scheme;
}

std::string tag_of(const Job& job, const Scheme& scheme) {
  if (job.operation == Operation::kBeacon)
    return Scheme(scheme.curve, beacon_scheme(job.chain.value()).tag_scheme).tag();
  return job.dst.value_or(is_about_possession(job) ? scheme.proof_tag() : scheme.tag());
}

}  // namespace

Task::Task(const Job& options)
    : job(options),
      curve(curve_of(options)),
      schema(schema_of(options)),
      scheme(curve, scheme_name(options)),
      tag(tag_of(options, scheme)) {
  if (job.operation == Operation::kBeacon) chain_key = beacon_key(job.chain.value(), scheme.keys());
  if (is_about_possession(job) && scheme.kind != Scheme::Kind::kPossession)
    throw UsageError("proofs of possession need a pop scheme");
  if (job.keys && &job.keys->group() != &scheme.keys())
    throw UsageError("the table's keys are not of this scheme");
  if (tag.empty()) throw UsageError("the domain separation tag must not be empty");
  const bool is_fraction = job.sample.invalid >= 0 && job.sample.invalid <= 1;  // false for NaN
  if (!is_fraction) throw UsageError("the fraction of invalid records must lie between 0 and 1");
}

std::size_t Task::items(const Record& record) const {
  if (record.fault && record.fields.empty()) return 0;
  if (record.precompile && !record.fields.empty()) return record.fields[0].size() / kPrecompilePairBytes;
  if (const std::optional<Aggregate>& aggregate = record.aggregate) {
    // A key to decode and one to look up are this much less than a signature, in time and in memory.
    const std::size_t indices = aggregate->indices ? aggregate->indices->size() : 0;
    return std::min(aggregate->messages.value_or(1), record.fields.size()) + record.fields.size() / 8 +
           indices / 32;
  }
  return schema.listed ? (record.fields.size() + 1) / 2 : 1;
}

std::size_t Task::batch_items(std::size_t lanes) const {
  if (has_schemes(curve)) {
    const std::size_t slices =
        verifies(job.operation) && !job.exact ? kClaimsForEachLane : kClaimsForEachLane / 4;
    return std::max(schema.listed ? kSlicesWhenReducing * lanes : lanes,
                    slices * std::min(lanes, kWidestLimbs));
  }
  if (job.operation == Operation::kVerify && !job.exact) {
    return std::max<std::size_t>(kSlicesWhenReducing * lanes / (kSignatureGroup + 1), 1) * kSignatureGroup;
  }
  return std::max(schema.listed ? kSlicesWhenReducing * lanes : lanes,
                  kSlicesWhenNarrow * std::min(lanes, kNarrow));
}

double Task::item_nanoseconds(const Planner& planner) const {
  constexpr std::size_t kSampleDigits = 128;  // two multipliers
  switch (job.operation) {
    case Operation::kHash: return planner.cpu_nanoseconds(scheme.signatures().hash, 0);
    case Operation::kDecodeKey: return planner.cpu_nanoseconds(scheme.keys().decode, 0);
    case Operation::kKeygen: return planner.cpu_nanoseconds(scheme.keys().scale, curve.scalars.secret_digits);
    case Operation::kProvePossession:
    case Operation::kSign: return planner.cpu_nanoseconds(curve.g1.scale, 2 * curve.scalars.secret_digits);
    case Operation::kSampleCheck:
    case Operation::kSampleVerify: return planner.cpu_nanoseconds(curve.g1.scale, kSampleDigits);
    default: return planner.cpu_nanoseconds(curve.pairing.miller, 0);
  }
}

std::vector<Result> Task::process(Runner& runner, std::vector<Record> records) const {
  Batch batch{*this, runner, std::move(records), {}};
  batch.results.resize(batch.records.size());
  for (std::size_t i = 0; i < batch.records.size(); ++i) {
    batch.results[i].origin = std::move(batch.records[i].origin);
    if (batch.records[i].precompile) unpack_precompile(schema, batch.records[i]);
  }
  switch (job.operation) {
    case Operation::kPair: run_pair(batch); break;
    case Operation::kCheck: run_check(batch); break;
    case Operation::kVerify: has_schemes(curve) ? run_verify(batch) : run_verify_supersingular(batch); break;
    case Operation::kVerifyPossession: run_verify(batch); break;
    case Operation::kDeposit: run_deposits(batch); break;
    case Operation::kBeacon: run_beacons(batch); break;
    case Operation::kDecodeKey: run_decode_key(batch); break;
    case Operation::kProvePossession: run_sign(batch); break;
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
