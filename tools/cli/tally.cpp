#include "tools/cli/tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "host/util/number.hpp"

namespace pairslice::cli {

using host::counted;

std::uint64_t Tally::total() const {
  return std::accumulate(statuses.begin(), statuses.end(), std::uint64_t{0});
}

bool Tally::any_failed() const {
  return statuses[static_cast<std::size_t>(Status::kInvalid)] != 0 ||
         statuses[static_cast<std::size_t>(Status::kMalformed)] != 0;
}

std::string Tally::describe(bool in_shard, bool compares) const {
  std::vector<std::string> parts;
  for (std::size_t status = 0; status < statuses.size(); ++status) {
    if (statuses.at(status) != 0)
      parts.push_back(fmt::format("{} {}", statuses.at(status), to_string(static_cast<Status>(status))));
  }
  std::string text = fmt::format("{}: {}; {:.2f} s, {:.0f} records/s{}{}", counted(total(), "record"),
                                 fmt::join(parts, ", "), seconds, static_cast<double>(total()) / seconds,
                                 backends.empty() ? "" : " on ", fmt::join(backends, "+"));
  if (unjudged.commented_out != 0)
    text += "; " + counted(unjudged.commented_out, "record") + " commented out";
  if (unjudged.empty_wrappers != 0) text += "; " + counted(unjudged.empty_wrappers, "empty wrapper");
  if (summary) text += summary->describe(in_shard);
  return in_shard && compares ? text + "; conflicts were sought within this shard only" : text;
}

}  // namespace pairslice::cli
