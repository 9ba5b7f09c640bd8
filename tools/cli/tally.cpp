#include "tools/cli/tally.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/formats/number.hpp"

namespace pairslice::cli {
namespace {

constexpr std::size_t kMostRuns = 1 << 18;  // 16 MiB

std::string counted(std::uint64_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

void Tally::count(const Result& result) {
  if (operation_ == Operation::kDeposit && !result.values.empty()) {
    decltype(keys_)::key_type key{};
    std::ranges::copy(result.values[0], key.begin());
    repeated_ += keys_.insert(key).second ? 0 : 1;
  }
  if (operation_ == Operation::kBeacon && result.status == Status::kValid && !too_many_runs_)
    count_round(host::from_big_endian(result.values.at(0)));
}

// Rounds may come in any order, and more than once.
void Tally::count_round(std::uint64_t round) {
  const auto after = runs_.upper_bound(round);
  auto run = after == runs_.begin() ? runs_.end() : std::prev(after);
  if (run == runs_.end() || run->second < round - 1) run = runs_.emplace_hint(after, round, round);
  run->second = std::max(run->second, round);
  if (after != runs_.end() && after->first - 1 == run->second) {
    run->second = after->second;
    runs_.erase(after);
  }
  too_many_runs_ = runs_.size() > kMostRuns;
}

std::string Tally::summary() const {
  if (operation_ == Operation::kDeposit) return "; " + counted(repeated_, "repeated key");
  if (too_many_runs_) return "; the rounds are too scattered to count their gaps";
  if (runs_.empty()) return {};
  const std::uint64_t first = runs_.begin()->first;
  const std::uint64_t last = runs_.rbegin()->second;
  std::uint64_t missing = last - first + 1;
  for (const auto& [from, to] : runs_) missing -= to - from + 1;
  return fmt::format("; valid rounds {} to {}, with {}{}", first, last, counted(runs_.size() - 1, "gap"),
                     missing == 0 ? "" : " of " + counted(missing, "round"));
}

}  // namespace pairslice::cli
