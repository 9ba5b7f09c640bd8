// The job behind Engine::load_keys. A good key's value is its coordinates, as KeyTable stores them.
#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/jobs.hpp"

namespace pairslice::host {
namespace {

class DecodeKeyTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) { return {.inputs = {kKeyField}}; }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(scheme.keys().decode);
  }

 private:
  void run(Batch& batch) const override {
    const core::Group& group = scheme.keys();
    Validated valid = validate(batch);
    for (const Accepted& record : valid.records) {
      const core::ConstRow row = valid.in(group)[record.fields[0].row].first(group.coordinate_words);
      const auto* const bytes = reinterpret_cast<const std::uint8_t*>(row.data());
      batch.results[record.index].status = Status::kOk;
      batch.results[record.index].values.emplace_back(bytes, bytes + row.size_bytes());
    }
  }
};

}  // namespace

constinit const JobType kDecodeKeyJob{Operation::kDecodeKey, "", always_bls12_381, DecodeKeyTask::describe,
                                      open_as<DecodeKeyTask>};

}  // namespace pairslice::host
