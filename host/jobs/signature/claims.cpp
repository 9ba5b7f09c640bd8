// With a weight w for each claim, a range of claims passes if e(Σ w s, -G) Π e(w H, K) = 1. Here s is a
// signature, H a hash, K its key and G the generator of the keys' group.
#include "host/jobs/signature/claims.hpp"

#include <algorithm>
#include <map>

#include "host/algebra/points.hpp"
#include "host/algebra/verify_batch.hpp"
#include "host/jobs/signature/products.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

// The terms of a group have one key or one message, so their weighted sum needs one pairing.
struct TermGroup {
  enum class By : std::uint8_t { kNothing, kKey, kMessage };
  By by = By::kNothing;
  RowIndex shared = 0;

  bool operator<(const TermGroup& other) const {
    return std::tie(by, shared) < std::tie(other.by, other.shared);
  }
};

using By = TermGroup::By;

// A claim that has a point outside its subgroup is left out of every weighted value, and keeps its place.
class SignatureEquation final : public BatchEquation {
 public:
  explicit SignatureEquation(const Claims& claims)
      : claims_(claims), batch_(claims.batch), scheme_(batch_.task.scheme), hashes_(hash_messages()) {}

  [[nodiscard]] std::size_t size() const override { return claims_.all.size(); }
  [[nodiscard]] std::size_t leaf_claims() const override { return leaf_claims_; }

  [[nodiscard]] Table exact_values(std::span<const std::size_t> claims) const override {
    SignatureProducts products(batch_);
    std::map<RowIndex, RowIndex> added;  // by message
    for (const std::size_t index : claims) {
      products.open();
      products.pair_signature(signatures_.row(claims_.all[index].signature));
      for (const auto& [key, message] : claims_.all[index].terms) {
        if (!added.contains(message)) added[message] = products.add_hash(hashes_.row(message));
        products.pair_hash(added[message], keys_.row(key));
      }
    }
    return products.miller_values();
  }

  std::vector<std::size_t> weigh(OddScalars weights) override {
    weights_ = std::move(weights);
    key_uses_.resize(keys_.size());
    message_uses_.resize(hashes_.size());
    for (const Claim& claim : claims_.all) {
      for (const auto& [key, message] : claim.terms) {
        ++key_uses_[key];
        ++message_uses_[message];
      }
    }
    plan_terms();
    order_ = indices_below(size());
    std::ranges::stable_sort(order_, std::less(),
                             [&](std::size_t index) { return group_of(claims_.all[index].terms.at(0)); });
    return {order_.begin(), order_.end()};
  }

  // The first ranges hold every claim. So once their sums are known, every point has been tested.
  [[nodiscard]] Table weighted_values(const std::vector<Range>& ranges) override {
    std::optional<Table> sums;
    while (!sums) sums = pair_sums(ranges);
    if (!leaf_values_) leaf_values_ = pair_lone_terms();
    Table factors(sums->width());
    std::vector<std::size_t> sizes;
    for (const Range& range : ranges) {
      const auto first = std::ranges::lower_bound(leaves_, range.first / leaf_claims_);
      const auto last = std::ranges::upper_bound(leaves_, (range.last - 1) / leaf_claims_);
      factors.append(sums->row(sizes.size()));
      factors.append(leaf_values_->part(first - leaves_.begin(), last - first));
      sizes.push_back(1 + (last - first));
    }
    return batch_.runner.reduce(scheme_.curve.pairing.multiply, std::move(factors), sizes);
  }

 private:
  [[nodiscard]] Table hash_messages() const {
    std::vector<core::ByteView> messages(claims_.messages.size());
    for (const auto& [bytes, number] : claims_.messages) messages[number] = bytes;
    return map_to_curve(batch_.runner, scheme_.signatures(), messages, batch_.task.tag);
  }

  // Whichever of its key and its message more terms have.
  [[nodiscard]] TermGroup group_of(const Term& term) const {
    if (message_uses_[term.message] > key_uses_[term.key]) return {By::kMessage, term.message};
    return key_uses_[term.key] > 1 ? TermGroup{By::kKey, term.key} : TermGroup{};
  }

  [[nodiscard]] bool is_left_out(const Claim& claim) const {
    return claims_.signatures.is_outside(claim.signature) ||
           std::ranges::any_of(claim.terms,
                               [&](const Term& term) { return claims_.keys.is_outside(term.key); });
  }

  // Chooses the loops, and tests the keys that no sum will. The terms of one claim have one weight, so in a
  // sum the parts of their keys outside the subgroup could cancel.
  void plan_terms() {
    constexpr std::size_t kLongestLoop = 16;
    RowIndices keys;
    std::size_t lone = 0;
    for (const Claim& claim : claims_.all) {
      for (const Term& term : claim.terms) {
        const By by = group_of(term).by;
        lone += by == By::kNothing ? 1 : 0;
        if (by != By::kMessage || claim.terms.size() > 1) keys.push_back(term.key);
      }
    }
    claims_.keys.test(keys);
    // Loops in G1 square twice as often, and so pay only where most pairs share long ones.
    // A device has too many lanes for the longest, and gains from loops of a leaf's usual size too.
    const std::size_t lanes = batch_.runner.lanes();
    if (lone < (batch_.runner.uses_devices() ? leaf_claims_ : kLongestLoop) * lanes || 2 * lone < size())
      return;
    if (lone >= kLongestLoop * lanes) leaf_claims_ = kLongestLoop;
    if (scheme_.keys_in_g1 && !scheme_.curve.pairing.tate.loops.empty()) loops_ = Loops::kTate;
  }

  // A term in no group is weighted in G1, where that is cheaper. A leaf's terms fill a shared Miller loop,
  // whose value is kept.
  Table pair_lone_terms() {
    std::vector<std::pair<std::size_t, Term>> lone;  // with its leaf
    std::vector<Sum> multiples;
    for (std::size_t at = 0; at < order_.size(); ++at) {
      const Claim& claim = claims_.all[order_[at]];
      if (is_left_out(claim)) continue;
      for (const Term& term : claim.terms) {
        if (group_of(term).by != By::kNothing) continue;
        lone.emplace_back(at / leaf_claims_, term);
        multiples.push_back({{scheme_.keys_in_g1 ? term.key : term.message, order_[at]}});
      }
    }
    const Table weighted = weighted_sums(
        batch_.runner, {scheme_.curve.g1, scheme_.keys_in_g1 ? keys_ : hashes_}, weights_, multiples);
    SignatureProducts products(batch_, loops_);
    for (std::size_t i = 0; const auto& [leaf, term] : lone) {
      if (leaves_.empty() || leaves_.back() != leaf) {
        leaves_.push_back(leaf);
        products.open();
      }
      products.pair_hash(products.add_hash(scheme_.keys_in_g1 ? hashes_.row(term.message) : weighted.row(i)),
                         scheme_.keys_in_g1 ? weighted.row(i) : keys_.row(term.key));
      ++i;
    }
    return products.miller_values();
  }

  // For each range, the Miller value of its signatures and its groups. It gives nothing if a point turns out
  // to lie outside its subgroup, since the sums must then be taken without its claims.
  [[nodiscard]] std::optional<Table> pair_sums(const std::vector<Range>& ranges) const {
    std::vector<Sum> signatures(ranges.size());
    std::vector<Sum> hashes;
    std::vector<Sum> keys;
    bool affine_keys = true;
    std::vector<std::map<TermGroup, std::size_t>> groups(ranges.size());  // their places in those two
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      for (const RowIndex index :
           std::span(order_).subspan(ranges[i].first, ranges[i].last - ranges[i].first)) {
        if (is_left_out(claims_.all[index])) continue;
        signatures[i].push_back({claims_.all[index].signature, index});
        for (const Term& term : claims_.all[index].terms) {
          const TermGroup group = group_of(term);
          if (group.by == By::kNothing) continue;
          std::vector<Sum>& sums = group.by == By::kKey ? hashes : keys;
          const auto [entry, fresh] = groups[i].try_emplace(group, sums.size());
          if (fresh) sums.emplace_back();
          sums[entry->second].push_back({group.by == By::kKey ? term.message : term.key, index});
          affine_keys = affine_keys && (group.by == By::kKey || term.key < claims_.affine_keys);
        }
      }
    }
    const std::optional<Table> key_sums = claims_.keys.test_and_sum(weights_, keys, affine_keys);
    if (!key_sums) return std::nullopt;
    const std::optional<Table> signature_sums = claims_.signatures.test_and_sum(weights_, signatures, true);
    if (!signature_sums) return std::nullopt;
    const Table hash_sums = weighted_sums(batch_.runner, {scheme_.signatures(), hashes_}, weights_, hashes);

    SignatureProducts products(batch_, loops_);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      products.open();
      products.pair_signature(signature_sums->row(i));
      for (const auto& [group, place] : groups[i]) {
        const bool by_key = group.by == By::kKey;
        products.pair_hash(products.add_hash(by_key ? hash_sums.row(place) : hashes_.row(group.shared)),
                           by_key ? keys_.row(group.shared) : key_sums->row(place));
      }
    }
    return products.miller_values();
  }

  const Claims& claims_;
  const Batch& batch_;
  const Scheme& scheme_;
  const Table& keys_ = claims_.keys.rows();
  const Table& signatures_ = claims_.signatures.rows();
  Table hashes_;

  RowIndices order_;                              // the claims, with each group's together
  OddScalars weights_{core::kWeightHalfBits, 0};  // by claim
  std::vector<std::size_t> key_uses_;
  std::vector<std::size_t> message_uses_;
  Loops loops_ = Loops::kAte;
  std::size_t leaf_claims_ = 4;
  std::vector<std::size_t> leaves_;  // those with lone terms
  std::optional<Table> leaf_values_;
};

}  // namespace

std::vector<bool> decide(const Claims& claims) {
  SignatureEquation equation(claims);
  const CurveTask& task = claims.batch.task;
  std::vector<bool> verdicts =
      verify_batch(claims.batch.runner, task.curve.pairing, equation, task.job.exact);

  // A batch that was checked claim by claim has had no sums to test its points.
  RowIndices signatures;
  RowIndices keys;
  for (const Claim& claim : claims.all) {
    signatures.push_back(claim.signature);
    for (const Term& term : claim.terms) keys.push_back(term.key);
  }
  claims.signatures.test(signatures);
  claims.keys.test(keys);
  for (std::size_t i = 0; const Claim& claim : claims.all) {
    const auto has_member = [&](const Term& term) { return claims.keys.is_member(term.key); };
    verdicts[i] = verdicts[i] && claims.signatures.is_member(claim.signature) &&
                  std::ranges::all_of(claim.terms, has_member);
    ++i;
  }
  return verdicts;
}

void give_verdicts(const Claims& claims, std::vector<Result>& results) {
  for (std::size_t i = 0; const bool holds : decide(claims))
    results[claims.all[i++].record].status = holds ? Status::kValid : Status::kInvalid;
}

}  // namespace pairslice::host
