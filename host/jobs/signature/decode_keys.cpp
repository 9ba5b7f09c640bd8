// The job behind Engine::load_keys. A good key's value is its coordinates, as KeyTable stores them.
#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/jobs.hpp"

namespace pairslice::host {
namespace {

class DecodeKeyTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) { return {.inputs = {kKeyField}}; }

  // The more keys share a subgroup test, the less it costs.
  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override {
    return std::max<std::size_t>(lanes, 4096);
  }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(scheme.keys().decode);
  }

 private:
  void run(Batch& batch) const override {
    validate_lazily(batch, [&](Validated& valid) { copy_coordinates(batch, valid); });
  }

  void copy_coordinates(Batch& batch, Validated& valid) const {
    const core::Group& group = scheme.keys();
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
