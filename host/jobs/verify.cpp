// `verify` on BLS12-381: the IRTF BLS signature draft's Verify, FastAggregateVerify, AggregateVerify and
// PopVerify, as claims.
#include <set>

#include "host/jobs/claims.hpp"
#include "host/jobs/key_table.hpp"
#include "host/jobs/operations.hpp"
#include "host/jobs/validate.hpp"

namespace pairslice::host {
namespace {

class Verifier {
 public:
  explicit Verifier(Batch& batch)
      : batch_(batch),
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

  // Or else returns why the record is invalid on its face.
  std::string add_claim(const Accepted& record, const RowIndices& keys) {
    const bool proof = batch_.task.job.operation == Operation::kVerifyPossession;
    Claim claim{record.index, record.fields.back().row};
    if (scheme_.keys().is_infinity(keys_[keys[0]])) return "the keys sum to infinity";
    if (record.fields.back().infinity) return "the signature is infinity";
    std::set<RowIndex> seen;
    for (std::size_t field = key_fields(record); const RowIndex key : keys) {
      const RowIndex message = claims_.message(
          proof ? scheme_.keys().compress(keys_[key])
                : batch_.signed_bytes(keys_[key], std::move(batch_.records[record.index].fields[field++])));
      if (scheme_.kind == Scheme::Kind::kBasic && !seen.insert(message).second)
        return "a message is repeated, which a nul scheme forbids";
      claim.terms.push_back({key, message});
    }
    claims_.all.push_back(std::move(claim));
    return {};
  }

  Batch& batch_;
  const Scheme& scheme_;
  Validated valid_;
  Table& keys_;
  Claims claims_;
  std::map<std::uint32_t, RowIndex> from_table_;
};

}  // namespace

void run_verify(Batch& batch) { Verifier(batch).run(); }

}  // namespace pairslice::host
