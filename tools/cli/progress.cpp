#include "tools/cli/progress.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

namespace pairslice::cli {

std::uint64_t Progress::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

void Progress::draw() {
  constexpr double kInterval = 0.1;
  constexpr std::size_t kWidth = 24;
  if (!show_bar_ || seconds() < drawn_at_ + kInterval) return;
  drawn_at_ = seconds();
  const auto done = static_cast<double>(total());
  std::string bar;
  if (const std::optional<double> read = source_.fraction()) {
    const double fraction = std::min(*read * done / static_cast<double>(source_.records()), 1.0);
    bar = fmt::format("[{:<{}}] {:3.0f}%  ", std::string(static_cast<std::size_t>(fraction * kWidth), '#'),
                      kWidth, 100 * fraction);
  }
  const std::string line = fmt::format("\r\x1b[K{}{} records, {:.0f}/s", bar, total(), done / drawn_at_);
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

std::string Progress::summary() const {
  std::vector<std::string> parts;
  for (std::size_t status = 0; status < counts_.size(); ++status) {
    if (counts_.at(status) != 0)
      parts.push_back(fmt::format("{} {}", counts_.at(status), to_string(static_cast<Status>(status))));
  }
  return fmt::format("{} record{}: {}; {:.2f} s, {:.0f} records/s", total(), total() == 1 ? "" : "s",
                     fmt::join(parts, ", "), seconds(), static_cast<double>(total()) / seconds());
}

}  // namespace pairslice::cli
