// `groth16`: reads each record's proof and inputs, checks its points, and decides the batch.
#include "host/jobs/common/validate.hpp"
#include "host/jobs/groth16/equation.hpp"
#include "host/jobs/groth16/jobs.hpp"
#include "host/jobs/groth16/proof_reader.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace groth16 {
namespace {

// It lends the validator a schema for the three points that the reader has cut out of a record.
class PointsTask final : public CurveTask {
 public:
  PointsTask(const Job& of, const core::Curve& on)
      : CurveTask(
            {{.exact = of.exact, .encoding = of.encoding.empty() ? of.groth16.key->encoding : of.encoding},
             on,
             {.inputs = {{"a", FieldType::kG1Point}, {"b", FieldType::kG2Point}, {"c", FieldType::kG1Point}}},
             {}}) {}

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return miller_nanoseconds(planner);
  }

 private:
  void run(Batch& batch) const override { validate(batch); }
};

class Groth16Task final : public VerifyingTask {
 public:
  explicit Groth16Task(const Setup& setup)
      : VerifyingTask(setup), key_(*job.groth16.key), points_(job, curve) {
    if (!job.scheme.empty() || job.dst || job.empty_dst) throw UsageError("groth16 takes no scheme or tag");
    if (job.groth16.public_inputs) shared_ = ProofReader(rules()).read_shared(*job.groth16.public_inputs);
  }

  static Schema describe(bool /*prime*/) {
    return {.inputs = record_members(),
            .joined = true,
            .plain_cells = true,
            .usual_inputs = 2,
            .passing = Status::kValid};
  }

  // This keeps the inputs of a batch to 16 MiB.
  [[nodiscard]] std::size_t items(const Record& record) const override {
    return record.fields.empty() ? 0 : 1 + key_.inputs() / 256;
  }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return (job.exact ? 5 : 1) * miller_nanoseconds(planner);
  }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    settings["--key"] = key_.digest;
    if (job.groth16.public_inputs) settings["--public"] = to_hex(sha256(*job.groth16.public_inputs));
    return settings;
  }

 private:
  [[nodiscard]] ProofReader::Rules rules() const {
    return {curve, points_.codec(curve.g1), key_.inputs(), schema.reading.base64,
            shared_ ? &*shared_ : nullptr};
  }

  void run(Batch& batch) const override {
    Batch inner{points_, batch.runner, {}, std::move(batch.results)};
    std::vector<Table> inputs(batch.records.size(), Table(kScalarWords));
    ProofReader reader(rules());
    for (const Record& record : batch.records) {
      if (record.fault || record.fields.size() != 1) {
        inner.records.push_back(
            {.fault = record.fault.value_or(Fault{.detail = "expected one field, of JSON"})});
      } else {
        inner.records.push_back(reader.read(as_text(record.fields[0]), inputs[inner.records.size()]));
      }
    }
    validate_lazily(
        inner, [&](Validated& valid) { judge(valid, inner.results, inputs); }, &curve.g2);
    batch.results = std::move(inner.results);
  }

  void judge(Validated& valid, std::vector<Result>& results, const std::vector<Table>& inputs) const {
    std::vector<Proof> proofs;
    std::vector<Result*> open;
    for (const auto& [index, points] : valid.records) {
      Result& result = results[index];
      result.status = Status::kInvalid;
      if (const auto absent = std::ranges::find_if(points, &Decoded::infinity); absent != points.end()) {
        result.field = points_.schema.inputs[absent - points.begin()].name;
        result.detail = "the point is infinity";
        continue;
      }
      proofs.push_back(
          {points[0].row, points[1].row, points[2].row, shared_ ? &shared_->values : &inputs[index]});
      open.push_back(&result);
    }
    const std::vector<bool> verdicts =
        decide(valid.batch.runner, key_, valid.g1(), valid.members_of(curve.g2), proofs, job.exact);
    for (std::size_t i = 0; i < open.size(); ++i)
      open[i]->status = verdicts[i] ? Status::kValid : Status::kInvalid;
  }

  const Groth16Key& key_;
  PointsTask points_;
  std::optional<Inputs> shared_;
};

std::string_view curve_of_key(const Job& job) {
  return job.groth16.key ? job.groth16.key->curve.name : std::string_view();
}

}  // namespace
}  // namespace groth16

constinit const JobType kGroth16Job{Operation::kGroth16, "groth16", groth16::curve_of_key,
                                    groth16::Groth16Task::describe, open_as<groth16::Groth16Task>};

}  // namespace pairslice::host
