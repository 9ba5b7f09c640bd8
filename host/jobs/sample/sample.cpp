// `sample`. A record depends only on the options and its number, never on batching or the back end.
// Multipliers have 128 bits, which keeps sampling faster than checking.
#include "host/algebra/pairings.hpp"
#include "host/algebra/points.hpp"
#include "host/jobs/pairing/jobs.hpp"
#include "host/jobs/sample/jobs.hpp"
#include "host/jobs/sample/sampler.hpp"
#include "host/jobs/signature/jobs.hpp"
#include "host/jobs/signature/signer.hpp"

namespace pairslice::host {
namespace {

// A pairing cannot be invalid, so a bad record has a q outside the subgroup.
void sample_pairs(Batch& batch) {
  const core::Curve& curve = batch.task.curve;
  const Sampler sampler(batch);
  const Table p = sampler.points(curve.g1, "p");
  const Table q = sampler.points(curve.g2, "q");
  const Table values = pair(batch.runner, curve.pairing, p.all(), q.all());
  const Bytes outside = batch.task.codec(curve.g2).outside_subgroup();
  for (std::size_t i = 0; i < sampler.size(); ++i) {
    Result& result = batch.results[i];
    if (sampler.invalid(i)) {
      result.fault = batch.task.schema.sampled->fault(1, Reason::kNotInSubgroup);
      result.values = {batch.task.codec(curve.g1).encode(p[i]), outside};
    } else {
      result.status = Status::kOk;
      result.values = {batch.task.codec(curve.g1).encode(p[i]), batch.task.codec(curve.g2).encode(q[i]),
                       curve.pairing.serialize(values[i])};
    }
  }
}

// e(aP, Q) e(-P, aQ) = 1.
void sample_checks(Batch& batch) {
  const core::Curve& curve = batch.task.curve;
  const Sampler sampler(batch);
  Table p = sampler.points(curve.g1, "p");
  const Table q = sampler.points(curve.g2, "q");
  const Table ap = sampler.multiples(curve.g1, p.all(), false);
  const Table aq = sampler.multiples(curve.g2, q.all(), true);
  for (std::size_t i = 0; i < sampler.size(); ++i) {
    curve.g1.negate(p[i]);
    batch.results[i].status = sampler.verdict(i);
    batch.results[i].values = {
        batch.task.codec(curve.g1).encode(ap[i]), batch.task.codec(curve.g2).encode(q[i]),
        batch.task.codec(curve.g1).encode(p[i]), batch.task.codec(curve.g2).encode(aq[i])};
  }
}

void sample_signatures(Batch& batch) {
  const Scheme& scheme = batch.task.scheme;
  const Sampler sampler(batch);
  const std::vector<Bytes> messages = sampler.messages("message", batch.task.job.sample.same_message);
  const auto [digits, count] = sampler.secrets(false);
  const Table keys = public_keys(batch, digits, count);
  const Table signatures = sign(batch, keys, messages, sampler.secrets(true).first, count);
  for (std::size_t i = 0; i < sampler.size(); ++i) {
    batch.results[i].status = sampler.verdict(i);
    batch.results[i].values = {batch.task.codec(scheme.keys()).encode(keys[i]), messages[i],
                               batch.task.codec(scheme.signatures()).encode(signatures[i])};
  }
}

// `kSample` makes records for the job `kSampled`.
template <const JobType& kSampled, void (*kSample)(Batch&)>
class SampleTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static constexpr JobType type(Operation operation) {
    return {operation, "sample", nullptr, describe, open_as<SampleTask>};
  }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    constexpr std::size_t kDigits = 128;  // of two multipliers
    if (job.operation != Operation::kSamplePair) return planner.cpu_nanoseconds(curve.g1.scalar_mul, kDigits);
    return miller_nanoseconds(planner) + planner.cpu_nanoseconds(curve.pairing.final_exponentiation);
  }

 private:
  static Schema describe(bool prime) { return {.sampled = std::make_shared<Schema>(kSampled.schema(prime))}; }

  void run(Batch& batch) const override { kSample(batch); }
};

}  // namespace

constinit const JobType kSamplePairJob = SampleTask<kPairJob, sample_pairs>::type(Operation::kSamplePair);
constinit const JobType kSampleCheckJob = SampleTask<kCheckJob, sample_checks>::type(Operation::kSampleCheck);
constinit const JobType kSampleVerifyJob =
    SampleTask<kVerifyJob, sample_signatures>::type(Operation::kSampleVerify);

}  // namespace pairslice::host
