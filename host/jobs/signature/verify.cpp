// `verify`. On BLS12-381 it is the IRTF BLS signature draft's Verify, FastAggregateVerify, AggregateVerify
// and PopVerify, as claims.
#include <set>
#include <utility>

#include "host/jobs/common/key_table.hpp"
#include "host/jobs/common/validate.hpp"
#include "host/jobs/signature/aggregates.hpp"
#include "host/jobs/signature/claims.hpp"
#include "host/jobs/signature/decode_keys.hpp"
#include "host/jobs/signature/jobs.hpp"
#include "host/jobs/signature/signer.hpp"
#include "host/jobs/signature/verify_supersingular.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

class Verifier {
 public:
  // A proof of possession signs its key.
  Verifier(Batch& batch, Validated& valid, bool of_proofs)
      : batch_(batch),
        of_proofs_(of_proofs),
        scheme_(batch.task.scheme),
        valid_(valid),
        keys_(valid_.in(scheme_.keys())),
        claims_{batch, valid_.members_of(scheme_.keys()), valid_.members_of(scheme_.signatures())} {}

  void run() {
    std::vector<RowIndices> keys;
    keys.reserve(valid_.records.size());
    for (const Accepted& record : valid_.records)
      keys.push_back(is_committee(record) ? RowIndices() : keys_of(record));
    claims_.affine_keys = keys_.size();
    sum_committees(keys);
    claims_.all.reserve(valid_.records.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Accepted& record = valid_.records[i];
      batch_.results[record.index].status = Status::kInvalid;
      if (!keys[i].empty()) batch_.results[record.index].detail = add_claim(record, keys[i]);
    }
    give_verdicts(claims_, batch_.results);
  }

 private:
  [[nodiscard]] const KeyTable& table() const { return *batch_.task.job.keys; }
  [[nodiscard]] const Record& source(const Accepted& record) const { return batch_.records[record.index]; }
  [[nodiscard]] std::size_t key_fields(const Accepted& record) const {
    const std::optional<Aggregate>& aggregate = source(record).aggregate;
    return aggregate ? aggregate->keys : 1;
  }
  [[nodiscard]] std::span<const std::uint32_t> indices(const Accepted& record) const {
    const std::optional<Aggregate>& aggregate = source(record).aggregate;
    return aggregate && aggregate->indices ? *aggregate->indices : std::span<const std::uint32_t>();
  }
  // Whether the record has several keys for one message.
  [[nodiscard]] bool is_committee(const Accepted& record) const {
    const std::optional<Aggregate>& aggregate = source(record).aggregate;
    return aggregate && !aggregate->messages && key_fields(record) + indices(record).size() > 1;
  }

  RowIndices keys_of(const Accepted& record) {
    RowIndices rows;
    for (std::size_t field = 0; field < key_fields(record); ++field) rows.push_back(record.fields[field].row);
    for (const std::uint32_t index : indices(record)) {
      const auto [entry, fresh] = from_table_.try_emplace(index, keys_.size());
      if (fresh)
        std::ranges::copy(table().coordinates(table().find(index).value()),
                          keys_[keys_.append(scheme_.keys().generator)].begin());
      rows.push_back(entry->second);
    }
    return rows;
  }

  // Gives each committee the sum of its keys. Those are tested first, since a sum could hide one outside the
  // subgroup; such a committee gets no key. The sums are taken a few at a time, so that their terms stay in
  // the cache.
  void sum_committees(std::vector<RowIndices>& keys) {
    constexpr std::size_t kKeysAtOnce = 8192;
    RowIndices given;
    for (const Accepted& record : valid_.records) {
      for (std::size_t field = 0; is_committee(record) && field < key_fields(record); ++field)
        given.push_back(record.fields[field].row);
    }
    claims_.keys.test(given);

    const core::Group& group = scheme_.keys();
    Table terms(group.coordinate_words);
    std::vector<std::size_t> sizes;
    std::vector<KeyPlace> places;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Accepted& record = valid_.records[i];
      const std::span fields = std::span(record.fields).first(key_fields(record));
      if (is_committee(record) &&
          std::ranges::all_of(fields, [&](const Decoded& key) { return claims_.keys.is_member(key.row); })) {
        for (const Decoded& key : fields) terms.append(keys_[key.row].first(terms.width()));
        places.clear();
        for (const std::uint32_t index : indices(record)) places.push_back(table().find(index).value());
        if (!places.empty()) table().gather(places, terms);
        keys[i] = {static_cast<RowIndex>(keys_.size() + sizes.size())};
        sizes.push_back(fields.size() + indices(record).size());
      }
      if (sizes.empty() ||
          (i + 1 < keys.size() && terms.size() < std::max(kKeysAtOnce, 16 * batch_.runner.lanes())))
        continue;
      keys_.append(sum_runs(batch_.runner, {group, terms, true}, indices_below(terms.size()),
                            std::exchange(sizes, {})));
      terms.clear();
    }
  }

  // Adds the record's claim, or else returns why the record is invalid on its face.
  std::string add_claim(const Accepted& record, const RowIndices& keys) {
    const Table& points = keys_;  // Reading through this keeps the rows on a device.
    Claim claim{record.index, record.fields.back().row};
    if (scheme_.keys().is_infinity(points[keys[0]])) return "the keys sum to infinity";
    if (record.fields.back().infinity) return "the signature is infinity";
    std::set<RowIndex> seen;
    for (std::size_t field = key_fields(record); const RowIndex key : keys) {
      const RowIndex message =
          claims_.message(of_proofs_ ? scheme_.keys().codec().encode(points[key])
                                     : signed_bytes(scheme_, points[key], source(record).fields[field++]));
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
  Validated& valid_;
  Table& keys_;
  Claims claims_;
  std::map<std::uint32_t, RowIndex> from_table_;
};

void decode_named_keys(const Batch& batch, const KeyTable& table) {
  std::vector<KeyPlace> places;
  for (const Record& record : batch.records) {
    if (!record.aggregate || !record.aggregate->indices || table.are_good_places(*record.aggregate->indices))
      continue;
    for (const std::uint32_t index : *record.aggregate->indices) {
      const std::optional<KeyPlace> place = table.find(index);
      if (place && !table.is_decoded(*place)) places.push_back(*place);
    }
  }
  decode_keys(batch, table, places);
}

// A table's keys fix their group.
std::vector<Task::Alternative> other_schemes(const CurveTask& task, bool of_proofs) {
  std::vector<Task::Alternative> others;
  for (const SchemeName& known : kBlsSchemes) {
    if (!has_schemes(task.curve) || !task.curve.g2.prepare_hash) break;
    const Scheme other(task.curve, known.name);
    if ((task.job.keys && other.keys_in_g1 != task.scheme.keys_in_g1) ||
        (of_proofs && other.kind != Scheme::Kind::kPossession) ||
        (of_proofs ? other.proof_tag() : other.tag()) == task.tag)
      continue;
    Job job = task.job;
    job.scheme = known.name;
    job.dst.reset();
    job.empty_dst = false;
    others.push_back({job, "under " + known.title()});
  }
  return others;
}

void verify_signatures(Batch& batch, bool of_proofs) {
  if (batch.task.job.keys) decode_named_keys(batch, *batch.task.job.keys);
  validate_lazily(batch, [&](Validated& valid) { Verifier(batch, valid, of_proofs).run(); });
}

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
           indices / 128;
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

  [[nodiscard]] std::vector<Alternative> alternatives(
      const std::vector<Record>& /*failures*/) const override {
    return other_schemes(*this, false);
  }

 private:
  void run(Batch& batch) const override {
    has_schemes(curve) ? verify_signatures(batch, false) : verify_supersingular(batch);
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

  [[nodiscard]] std::vector<Alternative> alternatives(
      const std::vector<Record>& /*failures*/) const override {
    return other_schemes(*this, true);
  }

 private:
  void run(Batch& batch) const override { verify_signatures(batch, true); }
};

}  // namespace

constinit const JobType kVerifyJob{Operation::kVerify, "verify", nullptr, VerifyTask::describe,
                                   open_as<VerifyTask>};
constinit const JobType kVerifyPossessionJob{Operation::kVerifyPossession, "verify", always_bls12_381,
                                             VerifyPossessionTask::describe, open_as<VerifyPossessionTask>};

}  // namespace pairslice::host
