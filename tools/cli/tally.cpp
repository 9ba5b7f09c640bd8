#include "tools/cli/tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "host/formats/number.hpp"

namespace pairslice::cli {
namespace {

constexpr std::size_t kMostRuns = 1 << 18;  // 16 MiB

std::string counted(std::uint64_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

// Rounds may come in any order, and more than once.
void add_round(std::map<std::uint64_t, std::uint64_t>& runs, std::uint64_t round) {
  const auto after = runs.upper_bound(round);
  auto run = after == runs.begin() ? runs.end() : std::prev(after);
  if (run == runs.end() || run->second < round - 1) run = runs.emplace_hint(after, round, round);
  run->second = std::max(run->second, round);
  if (after != runs.end() && after->first - 1 == run->second) {
    run->second = after->second;
    runs.erase(after);
  }
}

std::string about_rounds(const Tally& tally) {
  if (tally.too_many_runs) return "; the rounds are too scattered to count their gaps";
  if (tally.runs.empty()) return {};
  const std::uint64_t first = tally.runs.begin()->first;
  const std::uint64_t last = tally.runs.rbegin()->second;
  std::uint64_t missing = last - first + 1;
  for (const auto& [from, to] : tally.runs) missing -= to - from + 1;
  return fmt::format("; valid rounds {} to {}, with {}{}", first, last, counted(tally.runs.size() - 1, "gap"),
                     missing == 0 ? "" : " of " + counted(missing, "round"));
}

}  // namespace

void Tally::count(Operation operation, const Result& result) {
  ++statuses.at(static_cast<std::size_t>(result.status));
  if (operation == Operation::kDeposit && !result.values.empty()) {
    Key key{};
    std::ranges::copy(result.values[0], key.begin());
    repeated_keys += keys.insert(key).second ? 0 : 1;
  }
  if (operation == Operation::kBeacon && result.status == Status::kValid && !too_many_runs) {
    add_round(runs, host::from_big_endian(result.values.at(0)));
    too_many_runs = runs.size() > kMostRuns;
  }
}

std::uint64_t Tally::total() const {
  return std::accumulate(statuses.begin(), statuses.end(), std::uint64_t{0});
}

bool Tally::any_failed() const {
  return statuses[static_cast<std::size_t>(Status::kInvalid)] != 0 ||
         statuses[static_cast<std::size_t>(Status::kMalformed)] != 0;
}

std::string Tally::summary(Operation operation) const {
  std::vector<std::string> parts;
  for (std::size_t status = 0; status < statuses.size(); ++status) {
    if (statuses.at(status) != 0)
      parts.push_back(fmt::format("{} {}", statuses.at(status), to_string(static_cast<Status>(status))));
  }
  return fmt::format(
      "{}: {}; {:.2f} s, {:.0f} records/s{}{}{}", counted(total(), "record"), fmt::join(parts, ", "), seconds,
      static_cast<double>(total()) / seconds, backends.empty() ? "" : " on ", fmt::join(backends, "+"),
      operation == Operation::kDeposit ? "; " + counted(repeated_keys, "repeated key") : about_rounds(*this));
}

}  // namespace pairslice::cli
