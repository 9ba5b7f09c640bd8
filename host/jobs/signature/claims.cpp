// With a weight w for each claim, a range of claims passes if e(Σ w s, -G) Π e(w H, K) = 1. Here s is a
// signature, H a hash, K its key and G the generator of the keys' group.
#include "host/jobs/signature/claims.hpp"

#include <algorithm>
#include <numeric>

#include "host/algebra/points.hpp"
#include "host/algebra/verify_batch.hpp"
#include "host/jobs/signature/products.hpp"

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

class SignatureEquation final : public BatchEquation {
 public:
  explicit SignatureEquation(const Claims& claims)
      : claims_(claims), batch_(claims.batch), scheme_(batch_.task.scheme), hashes_(hash_messages()) {}

  [[nodiscard]] std::size_t size() const override { return claims_.all.size(); }

  [[nodiscard]] Table exact_values(std::span<const std::size_t> claims) const override {
    SignatureProducts products(batch_);
    std::map<RowIndex, RowIndex> added;  // by message
    for (const std::size_t index : claims) {
      products.open();
      products.pair_signature(claims_.signatures[claims_.all[index].signature]);
      for (const auto& [key, message] : claims_.all[index].terms) {
        if (!added.contains(message)) added[message] = products.add_hash(hashes_[message]);
        products.pair_hash(added[message], claims_.keys[key]);
      }
    }
    return products.miller_values();
  }

  std::vector<std::size_t> weigh(ScalarTable weights) override {
    weights_ = std::move(weights);
    key_uses_.resize(claims_.keys.size());
    message_uses_.resize(hashes_.size());
    for (const Claim& claim : claims_.all) {
      for (const auto& [key, message] : claim.terms) {
        ++key_uses_[key];
        ++message_uses_[message];
      }
    }
    order_.resize(size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::less(),
                             [&](std::size_t index) { return group_of(claims_.all[index].terms.at(0)); });
    pair_lone_terms();
    return {order_.begin(), order_.end()};
  }

  [[nodiscard]] Table weighted_values(const std::vector<Range>& ranges) const override {
    const Table sums = pair_sums(ranges);
    Table factors(sums.width());
    std::vector<std::size_t> sizes;
    for (const Range& range : ranges) {
      const auto first = std::ranges::lower_bound(leaves_, range.first / kLeafClaims);
      const auto last = std::ranges::upper_bound(leaves_, (range.last - 1) / kLeafClaims);
      factors.append(sums[sizes.size()]);
      factors.append(leaf_values_.part(first - leaves_.begin(), last - first));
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

  [[nodiscard]] Table sum(const core::Group& group, const Table& points, const std::vector<Sum>& sums) const {
    return msm(batch_.runner, scheme_.curve, group, points, weights_, sums);
  }

  // Whichever of its key and its message more terms have.
  [[nodiscard]] TermGroup group_of(const Term& term) const {
    if (message_uses_[term.message] > key_uses_[term.key]) return {By::kMessage, term.message};
    return key_uses_[term.key] > 1 ? TermGroup{By::kKey, term.key} : TermGroup{};
  }

  // A term in no group is weighted in G1, where that is cheaper. A leaf's terms fill the longest shared
  // Miller loop, whose value is kept.
  void pair_lone_terms() {
    std::vector<std::pair<std::size_t, Term>> lone;  // with its leaf
    std::vector<Sum> multiples;
    for (std::size_t at = 0; at < order_.size(); ++at) {
      for (const Term& term : claims_.all[order_[at]].terms) {
        if (group_of(term).by != By::kNothing) continue;
        lone.emplace_back(at / kLeafClaims, term);
        multiples.push_back({{scheme_.keys_in_g1 ? term.key : term.message, order_[at]}});
      }
    }
    const Table weighted = sum(scheme_.curve.g1, scheme_.keys_in_g1 ? claims_.keys : hashes_, multiples);
    SignatureProducts products(batch_);
    for (std::size_t i = 0; const auto& [leaf, term] : lone) {
      if (leaves_.empty() || leaves_.back() != leaf) {
        leaves_.push_back(leaf);
        products.open();
      }
      products.pair_hash(products.add_hash(scheme_.keys_in_g1 ? hashes_[term.message] : weighted[i]),
                         scheme_.keys_in_g1 ? weighted[i] : claims_.keys[term.key]);
      ++i;
    }
    leaf_values_ = products.miller_values();
  }

  // For each range, the Miller value of its signatures and its groups.
  [[nodiscard]] Table pair_sums(const std::vector<Range>& ranges) const {
    std::vector<Sum> signatures(ranges.size());
    std::vector<Sum> hashes;
    std::vector<Sum> keys;
    std::vector<std::map<TermGroup, std::size_t>> groups(ranges.size());  // their places in those two
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      for (const RowIndex index :
           std::span(order_).subspan(ranges[i].first, ranges[i].last - ranges[i].first)) {
        signatures[i].push_back({claims_.all[index].signature, index});
        for (const Term& term : claims_.all[index].terms) {
          const TermGroup group = group_of(term);
          if (group.by == By::kNothing) continue;
          std::vector<Sum>& sums = group.by == By::kKey ? hashes : keys;
          const auto [entry, fresh] = groups[i].try_emplace(group, sums.size());
          if (fresh) sums.emplace_back();
          sums[entry->second].push_back({group.by == By::kKey ? term.message : term.key, index});
        }
      }
    }
    const Table signature_sums = sum(scheme_.signatures(), claims_.signatures, signatures);
    const Table hash_sums = sum(scheme_.signatures(), hashes_, hashes);
    const Table key_sums = sum(scheme_.keys(), claims_.keys, keys);

    SignatureProducts products(batch_);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      products.open();
      products.pair_signature(signature_sums[i]);
      for (const auto& [group, place] : groups[i]) {
        const bool by_key = group.by == By::kKey;
        products.pair_hash(products.add_hash(by_key ? hash_sums[place] : hashes_[group.shared]),
                           by_key ? claims_.keys[group.shared] : key_sums[place]);
      }
    }
    return products.miller_values();
  }

  const Claims& claims_;
  const Batch& batch_;
  const Scheme& scheme_;
  Table hashes_;

  RowIndices order_;                     // the claims, with each group's together
  ScalarTable weights_{kWeightBits, 0};  // by claim
  std::vector<std::size_t> key_uses_;
  std::vector<std::size_t> message_uses_;
  std::vector<std::size_t> leaves_;  // those with lone terms
  Table leaf_values_{1};
};

}  // namespace

std::vector<bool> decide(const Claims& claims) {
  SignatureEquation equation(claims);
  const CurveTask& task = claims.batch.task;
  return verify_batch(claims.batch.runner, task.curve.pairing, equation, task.job.exact);
}

void give_verdicts(const Claims& claims, std::vector<Result>& results) {
  for (std::size_t i = 0; const bool holds : decide(claims))
    results[claims.all[i++].record].status = holds ? Status::kValid : Status::kInvalid;
}

}  // namespace pairslice::host
