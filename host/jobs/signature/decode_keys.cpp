// The job that decodes a table's keys. A good key's value is its coordinates, as KeyTable stores them.
#include "host/jobs/signature/decode_keys.hpp"

#include <unordered_set>

#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/jobs.hpp"

namespace pairslice::host {
namespace {

// The more keys share a subgroup test, the less it costs.
constexpr std::size_t kKeysTogether = 4096;

class DecodeKeyTask final : public CurveTask {
 public:
  using CurveTask::CurveTask;

  static Schema describe(bool /*prime*/) { return {.inputs = {kKeyField}}; }

  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override {
    return std::max<std::size_t>(lanes, kKeysTogether);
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

// Threads that need the same keys do not wait for each other. Each looks again before each portion, so little
// is done twice.
void decode_keys(const Batch& batch, const KeyTable& table, std::span<const KeyPlace> places) {
  const Job job{.operation = Operation::kDecodeKey,
                .exact = batch.task.job.exact,
                .scheme = batch.task.scheme.keys_in_g1 ? "min-pk-nul" : "min-sig-nul"};
  const DecodeKeyTask task({job, batch.task.curve, DecodeKeyTask::describe(true), {}});
  const std::size_t portion = task.batch_items(batch.runner.lanes());
  while (!places.empty()) {
    std::unordered_set<KeyPlace> seen;
    std::vector<Record> records;
    for (; !places.empty() && records.size() < portion; places = places.subspan(1)) {
      if (table.is_decoded(places.front()) || !seen.insert(places.front()).second) continue;
      const core::ByteView key = table.encoding(places.front());
      records.push_back({.origin = {places.front()}, .fields = {Bytes(key.begin(), key.end())}});
    }
    if (records.empty()) continue;
    for (const Result& result : task.process(batch.runner, std::move(records)))
      table.store(static_cast<KeyPlace>(result.origin.record), result);
  }
}

constinit const JobType kDecodeKeyJob{Operation::kDecodeKey, "", always_bls12_381, DecodeKeyTask::describe,
                                      open_as<DecodeKeyTask>};

}  // namespace pairslice::host
