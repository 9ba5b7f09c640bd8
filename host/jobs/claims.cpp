// With a random weight w for each claim, a range of claims passes if e(Σ w s, -G) Π e(w H, K) = 1. All points
// have prime order r, and the 2^64 weights differ modulo r, so a range with a false claim passes with
// probability at most 2^-64. A range that fails is split, and what is left in the end is checked exactly.
#include "host/jobs/claims.hpp"

#include <algorithm>
#include <numeric>

#include "host/crypto.hpp"
#include "host/formats/number.hpp"
#include "host/jobs/equations.hpp"
#include "host/jobs/msm.hpp"

namespace pairslice::host {
namespace {

// Ranges are made of whole leaves. A leaf's lone terms fill the longest shared Miller loop, and keep its
// value.
constexpr std::size_t kLeaf = 4;
constexpr std::size_t kShortestFirstRange = 16;
constexpr std::size_t kMostParts = 256;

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
using Range = std::span<const std::size_t>;  // of claims

class Judge {
 public:
  explicit Judge(const Claims& claims)
      : claims_(claims),
        batch_(claims.batch),
        scheme_(batch_.task.scheme),
        hashes_(hash_messages()),
        order_(claims.all.size()),
        verdicts_(claims.all.size()),
        lanes_(std::min(batch_.runner.lanes(), kMostParts)) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::vector<bool> run() {
    // Below a slice, weights would save no time.
    const bool exact = batch_.task.job.exact || order_.size() <= lanes_;
    check_exactly(exact ? order_ : find_suspects());
    return std::move(verdicts_);
  }

 private:
  [[nodiscard]] Table hash_messages() const {
    std::vector<core::ByteView> messages(claims_.messages.size());
    for (const auto& [bytes, number] : claims_.messages) messages[number] = bytes;
    return batch_.map(scheme_.signatures(), messages, batch_.task.tag);
  }

  [[nodiscard]] Table sum(const core::Group& group, const Table& points, const std::vector<Sum>& sums) const {
    return sum_multiples(batch_.runner, scheme_.curve, group, points, sums);
  }

  void check_exactly(Range suspects) {
    Equations equations(batch_);
    std::map<RowIndex, RowIndex> added;  // by message
    for (const std::size_t index : suspects) {
      equations.open();
      equations.pair_signature(claims_.signatures[claims_.all[index].signature]);
      for (const auto& [key, message] : claims_.all[index].terms) {
        if (!added.contains(message)) added[message] = equations.add_hash(hashes_[message]);
        equations.pair_hash(added[message], claims_.keys[key]);
      }
    }
    const std::vector<bool> passed = batch_.are_one(equations.miller_values());
    for (std::size_t i = 0; i < suspects.size(); ++i) verdicts_[suspects[i]] = passed[i];
  }

  // Accepts the claims of ranges that pass, and returns the others. Parts are as many as fill the lanes.
  std::vector<std::size_t> find_suspects() {
    prepare_weighted();
    const std::size_t parts = std::max(lanes_, kLeaf);
    std::vector<std::size_t> suspects;
    std::vector<Range> ranges;
    split(order_, std::min(lanes_, (order_.size() + kShortestFirstRange - 1) / kShortestFirstRange), ranges);
    for (bool first = true; !ranges.empty(); first = false) {
      const std::vector<bool> passed = check_weighted(ranges);
      // Where so much is bad, splitting would only add to the exact checks.
      const bool hopeless = !first && std::ranges::count(passed, true) == 0;
      std::vector<Range> next;
      for (std::size_t i = 0; const Range range : ranges) {
        if (passed[i++]) {
          for (const std::size_t index : range) verdicts_[index] = true;
        } else if (hopeless || range.size() <= 2 * parts) {
          suspects.insert(suspects.end(), range.begin(), range.end());
        } else {
          split(range, parts, next);
        }
      }
      ranges = std::move(next);
    }
    return suspects;
  }

  static void split(Range range, std::size_t parts, std::vector<Range>& into) {
    const std::size_t size = (range.size() + parts * kLeaf - 1) / (parts * kLeaf) * kLeaf;
    for (std::size_t at = 0; at < range.size(); at += size)
      into.push_back(range.subspan(at, std::min(size, range.size() - at)));
  }

  void prepare_weighted() {
    const Bytes entropy = random_bytes(order_.size() * kNumberBytes);
    for (std::size_t at = 0; at < entropy.size(); at += kNumberBytes)
      weights_.push_back(from_big_endian(core::ByteView(entropy).subspan(at, kNumberBytes)));
    key_uses_.resize(claims_.keys.size());
    message_uses_.resize(hashes_.size());
    for (const Claim& claim : claims_.all) {
      for (const auto& [key, message] : claim.terms) {
        ++key_uses_[key];
        ++message_uses_[message];
      }
    }
    std::ranges::stable_sort(order_, std::less(),
                             [&](std::size_t index) { return group_of(claims_.all[index].terms.at(0)); });
    pair_lone_terms();
  }

  // Whichever of its key and its message more terms have.
  [[nodiscard]] TermGroup group_of(const Term& term) const {
    if (message_uses_[term.message] > key_uses_[term.key]) return {By::kMessage, term.message};
    return key_uses_[term.key] > 1 ? TermGroup{By::kKey, term.key} : TermGroup{};
  }

  // The weight goes on the point in G1, where it is cheaper.
  void pair_lone_terms() {
    std::vector<std::pair<std::size_t, Term>> lone;  // with its leaf
    std::vector<Sum> multiples;
    for (std::size_t at = 0; at < order_.size(); ++at) {
      for (const Term& term : claims_.all[order_[at]].terms) {
        if (group_of(term).by != By::kNothing) continue;
        lone.emplace_back(at / kLeaf, term);
        multiples.push_back({{scheme_.keys_in_g1 ? term.key : term.message, weights_[order_[at]]}});
      }
    }
    const Table weighted = sum(scheme_.curve.g1, scheme_.keys_in_g1 ? claims_.keys : hashes_, multiples);
    Equations equations(batch_);
    for (std::size_t i = 0; const auto& [leaf, term] : lone) {
      if (leaves_.empty() || leaves_.back() != leaf) {
        leaves_.push_back(leaf);
        equations.open();
      }
      equations.pair_hash(equations.add_hash(scheme_.keys_in_g1 ? hashes_[term.message] : weighted[i]),
                          scheme_.keys_in_g1 ? weighted[i] : claims_.keys[term.key]);
      ++i;
    }
    leaf_values_ = equations.miller_values();
  }

  // For each range, the Miller value of its signatures and its groups.
  [[nodiscard]] Table pair_sums(const std::vector<Range>& ranges) const {
    std::vector<Sum> signatures(ranges.size());
    std::vector<Sum> hashes;
    std::vector<Sum> keys;
    std::vector<std::map<TermGroup, std::size_t>> groups(ranges.size());  // their places in those two
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      for (const std::size_t index : ranges[i]) {
        signatures[i].push_back({claims_.all[index].signature, weights_[index]});
        for (const Term& term : claims_.all[index].terms) {
          const TermGroup group = group_of(term);
          if (group.by == By::kNothing) continue;
          std::vector<Sum>& sums = group.by == By::kKey ? hashes : keys;
          const auto [entry, fresh] = groups[i].try_emplace(group, sums.size());
          if (fresh) sums.emplace_back();
          sums[entry->second].push_back({group.by == By::kKey ? term.message : term.key, weights_[index]});
        }
      }
    }
    const Table signature_sums = sum(scheme_.signatures(), claims_.signatures, signatures);
    const Table hash_sums = sum(scheme_.signatures(), hashes_, hashes);
    const Table key_sums = sum(scheme_.keys(), claims_.keys, keys);

    Equations equations(batch_);
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      equations.open();
      equations.pair_signature(signature_sums[i]);
      for (const auto& [group, place] : groups[i]) {
        const bool by_key = group.by == By::kKey;
        equations.pair_hash(equations.add_hash(by_key ? hash_sums[place] : hashes_[group.shared]),
                            by_key ? claims_.keys[group.shared] : key_sums[place]);
      }
    }
    return equations.miller_values();
  }

  [[nodiscard]] std::vector<bool> check_weighted(const std::vector<Range>& ranges) const {
    const Table sums = pair_sums(ranges);
    Table factors(sums.width());
    std::vector<std::size_t> sizes;
    for (const Range range : ranges) {
      const auto start = static_cast<std::size_t>(range.data() - order_.data());
      const auto first = std::ranges::lower_bound(leaves_, start / kLeaf);
      const auto last = std::ranges::upper_bound(leaves_, (start + range.size() - 1) / kLeaf);
      factors.append(sums[sizes.size()]);
      factors.append(leaf_values_.part(first - leaves_.begin(), last - first));
      sizes.push_back(1 + (last - first));
    }
    return batch_.are_one(batch_.runner.reduce(scheme_.curve.pairing.multiply, std::move(factors), sizes));
  }

  const Claims& claims_;
  const Batch& batch_;
  const Scheme& scheme_;
  Table hashes_;
  std::vector<std::size_t> order_;  // the claims, with each group's together
  std::vector<bool> verdicts_;
  std::size_t lanes_;

  std::vector<std::uint64_t> weights_;  // by claim
  std::vector<std::size_t> key_uses_;
  std::vector<std::size_t> message_uses_;
  std::vector<std::size_t> leaves_;  // those with lone terms
  Table leaf_values_{1};
};

}  // namespace

std::vector<bool> decide(const Claims& claims) { return Judge(claims).run(); }

void give_verdicts(const Claims& claims, std::vector<Result>& results) {
  for (std::size_t i = 0; const bool holds : decide(claims))
    results[claims.all[i++].record].status = holds ? Status::kValid : Status::kInvalid;
}

}  // namespace pairslice::host
