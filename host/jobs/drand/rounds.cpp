#include "host/jobs/drand/rounds.hpp"

#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "host/util/crypto.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

// Another shard's record is kept only until the next one has been judged.
class BeaconHistory final : public History {
 public:
  BeaconHistory(const Chain& chain, Owns owns) : chain_(chain), owns_(std::move(owns)) {}

  void judge(Result& result) override {
    if (result.status == Status::kValid) link(result);
    if (!result.values.empty()) result.values.resize(result.status == Status::kValid ? 2 : 1);
  }

  [[nodiscard]] std::vector<Bytes> values_of(const Record& record) const override {
    return beacon_values(chain_, record);
  }
  [[nodiscard]] bool looks_back() const override { return true; }

 private:
  // Salted hashes of signatures, which keep a round within 64 bytes. Without the salt, nobody can search for
  // two that collide.
  using Digest = std::array<std::uint8_t, 12>;
  struct Beacon {
    Digest signature, previous;
  };
  using Rounds = std::unordered_map<std::uint64_t, Beacon>;

  [[nodiscard]] Digest digest_of(const Bytes& signature) const {
    return first_bytes<sizeof(Digest)>(sha256({salt_, signature}));
  }

  static std::string conflict(const Rounds& rounds, std::uint64_t round, const Beacon& beacon) {
    const auto differs = [&](std::uint64_t other, Digest Beacon::*part, const Digest& own) {
      const auto found = rounds.find(other);
      return found != rounds.end() && found->second.*part != own;
    };
    if (differs(round, &Beacon::signature, beacon.signature))
      return fmt::format("an earlier record has another signature for round {}", round);
    if (round != 0 && differs(round - 1, &Beacon::signature, beacon.previous))
      return fmt::format("it does not link with round {}", round - 1);
    if (round != UINT64_MAX && differs(round + 1, &Beacon::previous, beacon.signature))
      return fmt::format("it does not link with round {}", round + 1);
    return {};
  }

  void link(Result& result) {
    const std::uint64_t round = from_big_endian(result.values[kRoundValue]);
    const Beacon beacon{digest_of(result.values[kSignatureValue]), digest_of(result.values[kPreviousValue])};
    const bool own = !owns_ || owns_(result.origin.record);
    result.detail = conflict(rounds_, round, beacon);
    if (own && result.detail.empty() && neighbour_of_ == result.origin.record)
      result.detail = conflict(neighbour_, round, beacon);
    if (!result.detail.empty()) {
      result.status = Status::kInvalid;
    } else if (own) {
      rounds_.emplace(round, beacon);
    } else {
      neighbour_ = {{round, beacon}};
      neighbour_of_ = result.origin.record + 1;
    }
  }

  const Chain& chain_;
  Owns owns_;
  Rounds rounds_;
  Rounds neighbour_;
  std::uint64_t neighbour_of_ = 0;  // a record
  Bytes salt_ = random_bytes(16);
};

class RoundSummary final : public Summary {
 public:
  // Rounds may come in any order, and more than once.
  void count(const Result& result) override {
    constexpr std::size_t kMostRuns = 1 << 18;  // 16 MiB
    if (result.status != Status::kValid || scattered_) return;
    const std::uint64_t round = from_big_endian(result.values.at(kRoundValue));
    const auto after = runs_.upper_bound(round);
    auto run = after == runs_.begin() ? runs_.end() : std::prev(after);
    if (run == runs_.end() || run->second < round - 1) run = runs_.emplace_hint(after, round, round);
    run->second = std::max(run->second, round);
    if (after != runs_.end() && after->first - 1 == run->second) {
      run->second = after->second;
      runs_.erase(after);
    }
    scattered_ = runs_.size() > kMostRuns;
  }

  [[nodiscard]] std::string describe(bool in_shard) const override {
    if (in_shard) return {};
    if (scattered_) return "; the rounds are too scattered to count their gaps";
    if (runs_.empty()) return {};
    const std::uint64_t first = runs_.begin()->first;
    const std::uint64_t last = runs_.rbegin()->second;
    std::uint64_t missing = last - first + 1;
    for (const auto& [from, to] : runs_) missing -= to - from + 1;
    return fmt::format("; valid rounds {} to {}, with {}{}", first, last, counted(runs_.size() - 1, "gap"),
                       missing == 0 ? "" : " of " + counted(missing, "round"));
  }

  [[nodiscard]] std::string save() const override {
    std::string lines;
    for (const auto& [first, last] : runs_) lines += fmt::format("rounds {} {}\n", first, last);
    return scattered_ ? lines + "scattered\n" : lines;
  }

  bool load(std::string_view name, std::string_view value) override {
    if (name == "scattered") return scattered_ = true;
    const std::optional<std::uint64_t> first = parse_number(take_until(value, " "));
    const std::optional<std::uint64_t> last = parse_number(value);
    if (name != "rounds" || !first || !last) return false;
    runs_[*first] = *last;
    return true;
  }

 private:
  std::map<std::uint64_t, std::uint64_t> runs_;  // of valid rounds: first, last
  bool scattered_ = false;
};

}  // namespace

std::vector<Bytes> beacon_values(const Chain& chain, const Record& record) {
  const std::vector<Bytes>& fields = record.fields;
  const Bytes& previous = fields.at(kPreviousSignature);
  return {fields[kRound], sha256({fields[kBeaconSignature]}), fields[kBeaconSignature],
          previous.empty() ? chain.group_hash : previous};
}

std::unique_ptr<History> open_beacon_history(const Chain& chain, History::Owns owns) {
  return std::make_unique<BeaconHistory>(chain, std::move(owns));
}
std::unique_ptr<Summary> open_round_summary() { return std::make_unique<RoundSummary>(); }

}  // namespace pairslice::host
