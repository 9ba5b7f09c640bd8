// `verify`. On BLS12-381 it is the IRTF BLS signature draft's Verify, FastAggregateVerify, AggregateVerify
// and PopVerify, as claims.
#include <set>

#include "host/jobs/common/key_table.hpp"
#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/aggregates.hpp"
#include "host/jobs/signature/claims.hpp"
#include "host/jobs/signature/jobs.hpp"
#include "host/jobs/signature/signer.hpp"
#include "host/jobs/signature/verify_supersingular.hpp"
#include "host/jobs/signature/verifying_task.hpp"

namespace pairslice::host {
namespace {

class Verifier {
 public:
  // A proof of possession signs its key.
  Verifier(Batch& batch, bool of_proofs)
      : batch_(batch),
        of_proofs_(of_proofs),
        scheme_(batch.task.scheme),
        valid_(validate(batch)),
        keys_(valid_.in(scheme_.keys())),
        claims_{batch, keys_, valid_.in(scheme_.signatures())} {}

  void run() {
    std::vector<RowIndices> keys;
    for (const Accepted& record : valid_.records) keys.push_back(keys_of(record));
    sum_committees(keys);
    for (std::size_t i = 0; const Accepted& record : valid_.records) {
      batch_.results[record.index].status = Status::kInvalid;
      batch_.results[record.index].detail = add_claim(record, keys[i++]);
    }
    give_verdicts(claims_, batch_.results);
  }

 private:
  [[nodiscard]] const Record& source(const Accepted& record) const { return batch_.records[record.index]; }
  [[nodiscard]] std::size_t key_fields(const Accepted& record) const {
    return source(record).aggregate.value_or(Aggregate{.keys = 1}).keys;
  }

  RowIndices keys_of(const Accepted& record) {
    RowIndices rows;
    for (std::size_t field = 0; field < key_fields(record); ++field) rows.push_back(record.fields[field].row);
    if (const std::optional<Aggregate>& aggregate = source(record).aggregate;
        aggregate && aggregate->indices) {
      for (const std::uint32_t index : *aggregate->indices) {
        const auto [entry, fresh] = from_table_.try_emplace(index, keys_.size());
        if (fresh) batch_.task.job.keys->copy(index, keys_.append());
        rows.push_back(entry->second);
      }
    }
    return rows;
  }

  // Replaces the keys of each record that has several for one message by their sum.
  void sum_committees(std::vector<RowIndices>& keys) {
    RowIndices order;
    std::vector<std::size_t> sizes;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::optional<Aggregate>& aggregate = source(valid_.records[i]).aggregate;
      if (!aggregate || aggregate->messages || keys[i].size() == 1) continue;
      order.insert(order.end(), keys[i].begin(), keys[i].end());
      const auto sum = static_cast<RowIndex>(keys_.size() + sizes.size());
      sizes.push_back(keys[i].size());
      keys[i] = {sum};
    }
    if (!sizes.empty())
      keys_.append(batch_.runner.reduce(scheme_.keys().add, keys_, std::move(order), sizes));
  }

  // Adds the record's claim, or else returns why the record is invalid on its face.
  std::string add_claim(const Accepted& record, const RowIndices& keys) {
    Claim claim{record.index, record.fields.back().row};
    if (scheme_.keys().is_infinity(keys_[keys[0]])) return "the keys sum to infinity";
    if (record.fields.back().infinity) return "the signature is infinity";
    std::set<RowIndex> seen;
    for (std::size_t field = key_fields(record); const RowIndex key : keys) {
      const RowIndex message =
          claims_.message(of_proofs_ ? scheme_.keys().codec().encode(keys_[key])
                                     : signed_bytes(scheme_, keys_[key],
                                                    std::move(batch_.records[record.index].fields[field++])));
      if (scheme_.kind == Scheme::Kind::kBasic && !seen.insert(message).second)
        return "a message is repeated, which a nul scheme forbids";
      claim.terms.push_back({key, message});
    }
    claims_.all.push_back(std::move(claim));
    return {};
  }

  Batch& batch_;
  bool of_proofs_;
  const Scheme& scheme_;
  Validated valid_;
  Table& keys_;
  Claims claims_;
  std::map<std::uint32_t, RowIndex> from_table_;
};

class VerifyTask final : public VerifyingTask {
 public:
  using VerifyingTask::VerifyingTask;

  static Schema describe(bool prime) {
    return {.inputs = {kKeyField, kMessageField, kSignatureField},
            .aggregates = prime,
            .passing = Status::kValid};
  }

  [[nodiscard]] std::size_t items(const Record& record) const override {
    const std::optional<Aggregate>& aggregate = record.aggregate;
    if (!aggregate || (record.fault && record.fields.empty())) return VerifyingTask::items(record);
    // A key to decode and one to look up are this much less than a signature, in time and in memory.
    const std::size_t indices = aggregate->indices ? aggregate->indices->size() : 0;
    return std::min(aggregate->messages.value_or(1), record.fields.size()) + record.fields.size() / 8 +
           indices / 32;
  }

  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override {
    if (has_schemes(curve) || job.exact) return VerifyingTask::batch_items(lanes);
    return std::max<std::size_t>(kSlicesWhenReducing * lanes / (kSignatureGroup + 1), 1) * kSignatureGroup;
  }

  [[nodiscard]] std::optional<Fault> aggregate_fault(const Aggregate& aggregate,
                                                     std::size_t field) const override {
    return schema.aggregates ? check_aggregate(*this, aggregate, field)
                             : VerifyingTask::aggregate_fault(aggregate, field);
  }

 private:
  void run(Batch& batch) const override {
    has_schemes(curve) ? Verifier(batch, false).run() : verify_supersingular(batch);
  }
};

class VerifyPossessionTask final : public VerifyingTask {
 public:
  explicit VerifyPossessionTask(const Setup& setup) : VerifyingTask(setup) { use_proof_tag(); }

  static Schema describe(bool /*prime*/) {
    return {.inputs = {kKeyField, kSignatureField}, .passing = Status::kValid};
  }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    settings["--possession"] = "on";
    return settings;
  }

 private:
  void run(Batch& batch) const override { Verifier(batch, true).run(); }
};

}  // namespace

constinit const JobType kVerifyJob{Operation::kVerify, "verify", nullptr, VerifyTask::describe,
                                   open_as<VerifyTask>};
constinit const JobType kVerifyPossessionJob{Operation::kVerifyPossession, "verify", always_bls12_381,
                                             VerifyPossessionTask::describe, open_as<VerifyPossessionTask>};

}  // namespace pairslice::host
