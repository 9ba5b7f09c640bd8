#include "host/algebra/pairings.hpp"

#include "host/jobs/common/validate.hpp"
#include "host/jobs/pairing/jobs.hpp"
#include "host/jobs/pairing/precompile.hpp"

namespace pairslice::host {
namespace {

constexpr FieldSpec kP{"p", FieldType::kG1Point};
constexpr FieldSpec kQ{"q", FieldType::kG2Point};

class PairTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) { return {.inputs = {kP, kQ}, .outputs = {{"gt", FieldType::kGt}}}; }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return miller_nanoseconds(planner) + planner.cpu_nanoseconds(curve.pairing.final_exponentiation);
  }

 private:
  void run(Batch& batch) const override {
    const Validated valid = validate(batch);
    const Table values = pair(batch.runner, curve.pairing, valid.g1().gather(valid.rows("p")),
                              valid.g2().gather(valid.rows("q")));
    batch.runner.for_each(valid.records.size(), [&](std::size_t i) {
      Result& result = batch.results[valid.records[i].index];
      result.status = Status::kOk;
      result.values.push_back(curve.pairing.serialize(values[i]));
    });
  }
};

// A record's pairs spread over the lanes. Their Miller values are multiplied, and share one final
// exponentiation.
class CheckTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool prime) {
    return {.inputs = {kP, kQ}, .listed = true, .precompile = prime, .passing = Status::kValid};
  }

  [[nodiscard]] std::size_t items(const Record& record) const override {
    if (record.precompile && schema.precompile && !record.fields.empty())
      return record.fields[0].size() / precompile_pair_bytes(curve);
    return (record.fields.size() + 1) / 2;
  }
  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override {
    return std::max(kSlicesWhenReducing * lanes, CurveTask::batch_items(lanes));
  }
  // Most records have two pairs.
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return miller_nanoseconds(planner) + planner.cpu_nanoseconds(curve.pairing.final_exponentiation) / 2;
  }

 private:
  void unpack(Record& record) const override {
    schema.precompile && !record.fault && record.fields.size() == 1 ? unpack_precompile(curve, record)
                                                                    : CurveTask::unpack(record);
  }

  void run(Batch& batch) const override {
    const Validated valid = validate(batch);
    RowIndices p;
    RowIndices q;
    std::vector<std::size_t> sizes;
    std::vector<std::size_t> owners;
    for (const Accepted& record : valid.records) {
      const std::size_t first = p.size();
      for (std::size_t i = 0; i < record.fields.size(); i += 2) {
        if (record.fields[i].infinity || record.fields[i + 1].infinity) continue;  // a factor of 1
        p.push_back(record.fields[i].row);
        q.push_back(record.fields[i + 1].row);
      }
      if (p.size() == first) {
        batch.results[record.index].status = Status::kValid;
      } else {
        sizes.push_back(p.size() - first);
        owners.push_back(record.index);
      }
    }

    const Table products = miller_products(batch.runner, curve.pairing, valid.g1(), p, valid.g2(), q, sizes);
    for (std::size_t i = 0; const bool one : are_one(batch.runner, curve.pairing, products))
      batch.results[owners[i++]].status = one ? Status::kValid : Status::kInvalid;
  }
};

}  // namespace

constinit const JobType kPairJob{Operation::kPair, "pair", nullptr, PairTask::describe, open_as<PairTask>};
constinit const JobType kCheckJob{Operation::kCheck, "check", nullptr, CheckTask::describe,
                                  open_as<CheckTask>};

}  // namespace pairslice::host
