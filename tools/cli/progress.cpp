#include "tools/cli/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace pairslice::cli {

void Progress::draw(const Tally& tally) {
  constexpr double kInterval = 0.1;
  constexpr std::size_t kWidth = 24;
  if (!shown_ || tally.total() == 0 || tally.seconds < drawn_at_ + kInterval) return;
  drawn_at_ = tally.seconds;
  const auto done = static_cast<double>(tally.total());
  std::string bar;
  if (const std::optional<double> read = source_.fraction()) {
    const double fraction = std::min(*read * done / static_cast<double>(source_.records()), 1.0);
    bar = fmt::format("[{:<{}}] {:3.0f}%  ", std::string(static_cast<std::size_t>(fraction * kWidth), '#'),
                      kWidth, 100 * fraction);
  }
  const std::string line =
      fmt::format("\r\x1b[K{}{} records, {:.0f}/s", bar, tally.total(), done / drawn_at_);
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace pairslice::cli
