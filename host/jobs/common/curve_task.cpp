#include "host/jobs/common/curve_task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/jobs/common/key_table.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

// Back ends with few lanes take microseconds for a slice, which is what it costs to hand over a batch.
constexpr std::size_t kSlicesWhenNarrow = 16;
constexpr std::size_t kNarrow = 4;
constexpr std::size_t kSlicesOfLimbs = 64;

std::size_t find_encoding(const core::Curve& curve, const std::string& name) {
  const std::vector<core::Codec>& codecs = curve.g1.codecs;
  if (name.empty()) return 0;
  if (codecs.size() == 1) throw UsageError(fmt::format("{} has no choice of encodings", curve.name));
  const auto found =
      std::ranges::find_if(codecs, [&](const core::Codec& codec) { return names(name, codec.name); });
  if (found == codecs.end())
    throw UsageError(
        fmt::format("unknown encoding '{}'; on {}, choose from {}", name, curve.name, join_names(codecs)));
  return found - codecs.begin();
}

}  // namespace

CurveTask::CurveTask(const Setup& setup)
    : Task(setup),
      scheme(curve, job.scheme),
      tag(job.empty_dst ? "" : job.dst.value_or(scheme.tag())),
      encoding_(find_encoding(curve, job.encoding)) {
  check_options();
}

CurveTask::CurveTask(const Setup& setup, std::string_view scheme_name, bool takes_tag)
    : Task(setup), scheme(curve, scheme_name), tag(job.empty_dst ? "" : job.dst.value_or(scheme.tag())) {
  if (!job.scheme.empty() || !job.encoding.empty())
    throw UsageError("deposits and beacons set their own scheme and encoding");
  if (!takes_tag && (job.dst || job.empty_dst)) throw UsageError("beacons set their own tag");
  check_options();
}

void CurveTask::check_options() const {
  if (job.keys && &job.keys->group() != &scheme.keys())
    throw UsageError("the table's keys are not of this scheme");
  if (job.dst && job.dst->empty())
    throw UsageError("the domain separation tag must not be empty; --empty-dst hashes under no tag");
  if (job.dst && job.empty_dst) throw UsageError("give --dst or --empty-dst, not both");
  const bool is_fraction = job.sample.invalid >= 0 && job.sample.invalid <= 1;  // false for NaN
  if (!is_fraction) throw UsageError("the fraction of invalid records must lie between 0 and 1");
}

void CurveTask::use_proof_tag() {
  if (scheme.kind != Scheme::Kind::kPossession) throw UsageError("proofs of possession need a pop scheme");
  if (!job.empty_dst) tag = job.dst.value_or(scheme.proof_tag());
}

std::size_t CurveTask::items(const Record& record) const {
  return record.fault && record.fields.empty() ? 0 : 1;
}

std::size_t CurveTask::batch_items(std::size_t lanes) const {
  return std::max(lanes, has_schemes(curve) ? kSlicesOfLimbs * std::min(lanes, kWidestLimbs)
                                            : kSlicesWhenNarrow * std::min(lanes, kNarrow));
}

const core::Group& CurveTask::group_of(FieldType type) const {
  if (type == FieldType::kPublicKey) return scheme.keys();
  if (type == FieldType::kSignature) return scheme.signatures();
  return type == FieldType::kG1Point ? curve.g1 : curve.g2;
}

double CurveTask::miller_nanoseconds(const Planner& planner) const {
  return planner.cpu_nanoseconds(curve.g1.decode) + planner.cpu_nanoseconds(curve.g2.decode) +
         planner.cpu_nanoseconds(curve.pairing.miller_loop);
}

Settings CurveTask::identity() const {
  return {{"--curve", std::string(curve.name)},
          {"--scheme", job.scheme},
          {"--encoding", std::string(encoding_ == 0 ? "" : codec(curve.g1).name)},
          {"--dst", job.dst.value_or("")},
          {"--empty-dst", job.empty_dst ? "on" : ""},
          {"--exact", job.exact ? "on" : ""}};
}

std::optional<Fault> CurveTask::aggregate_fault(const Aggregate& aggregate, std::size_t /*field*/) const {
  return Fault{Reason::kBadRecord, std::string(aggregate.indices ? kIndicesField : kKeysField), 0,
               "aggregates are for verify on bls12-381 or bn254"};
}

void CurveTask::unpack(Record& record) const {
  record.fields.clear();
  if (!record.fault)
    record.fault =
        Fault{Reason::kBadRecord, std::string(kInputField), 0, "expected one input, on bls12-381 or bn254"};
}

std::vector<Result> CurveTask::process(Runner& runner, std::vector<Record> records) const {
  Batch batch{*this, runner, std::move(records), {}};
  batch.results.resize(batch.records.size());
  for (std::size_t i = 0; i < batch.records.size(); ++i) {
    batch.results[i].origin = std::move(batch.records[i].origin);
    if (batch.records[i].precompile) unpack(batch.records[i]);
  }
  run(batch);
  failures_.note(batch.records, batch.results);
  return std::move(batch.results);
}

}  // namespace pairslice::host
