// pairslice rho solve and merge.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdio>

#include "host/rho/methods.hpp"
#include "host/rho/search.hpp"
#include "host/timing.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/rho/setting.hpp"

namespace pairslice::cli::rho {
namespace {

using namespace host::rho;
using host::seconds_since;
using Clock = std::chrono::steady_clock;

std::string duration(double seconds) {
  constexpr std::array<std::pair<double, const char*>, 4> kUnits{
      {{365.25 * 86400, "years"}, {86400, "days"}, {3600, "h"}, {60, "min"}}};
  for (const auto& [size, name] : kUnits) {
    if (seconds >= 2 * size) return fmt::format("{:.1f} {}", seconds / size, name);
  }
  return fmt::format("{:.1f} s", seconds);
}

// On a terminal it redraws one line. A log gets a line after 1, 2, 4, ... seconds, and at least every ten
// minutes.
class Gauge {
 public:
  explicit Gauge(const Plan& plan) : plan_(plan) {}

  [[nodiscard]] std::string describe(const Standing& standing) const {
    std::string points = fmt::format("{} points", standing.points);
    if (standing.steps == 0) return points;
    const auto steps = static_cast<double>(standing.steps);
    const double rate = steps / seconds_since(start_);
    std::string text = fmt::format("{:.3g} steps at {:.3g} steps/s, {}", steps, rate, points);
    if (standing.k) return text;
    return fmt::format("{}, expected time left {}", text, duration(plan_.steps_left(standing.points) / rate));
  }

  void show(const Standing& standing) {
    constexpr double kLongestPause = 600;
    if (isatty(STDERR_FILENO) != 0) {
      static_cast<void>(std::fputs(("\r\x1b[K" + describe(standing)).c_str(), stderr));
    } else if (seconds_since(start_) >= next_) {
      report(describe(standing));
      next_ += std::min(next_, kLongestPause);
    }
  }

 private:
  const Plan& plan_;
  Clock::time_point start_ = Clock::now();
  double next_ = 1;
};

std::string mishaps(const Standing& standing) {
  std::string text;
  if (standing.counts.fruitless != 0)
    text += fmt::format("; fruitless collisions: {}", standing.counts.fruitless);
  if (standing.abandoned != 0) text += fmt::format("; abandoned walks: {}", standing.abandoned);
  return text;
}

// Returns whether k is known.
bool conclude(const Standing& standing, const std::string& summary, bool quiet) {
  if (standing.counts.false_trails != 0)
    warn(fmt::format("left out points that their seeds do not lead to: {}", standing.counts.false_trails));
  if (!quiet) report(summary + mishaps(standing));
  if (standing.k) print(fmt::format("{{\"k\":\"{}\"}}\n", standing.k->hex()));
  if (interrupted()) throw Interrupted();
  return standing.k.has_value();
}

}  // namespace

ExitCode run_solve(const Options& options) {
  const Clock::time_point start = Clock::now();
  const Challenge challenge = challenge_of(options);
  const Plan plan(challenge);
  const host::Roster roster = roster_of(options);
  const std::vector<Method> methods =
      choose_methods(challenge, roster, load_of(plan.most_lanes(), plan.expected_steps));
  const auto cancelled = [&] {
    return interrupted() || (options.seconds && seconds_since(start) >= *options.seconds);
  };
  Search search(challenge, plan,
                {options.store, options.seed, threads_of(options), roster.falls_back, cancelled, warn});
  const bool quiet = options.records.quiet;
  if (const std::uint64_t points = search.standing().points; points != 0 && !quiet)
    report(fmt::format("going on from {} points in {}", points, options.store));

  Gauge gauge(plan);
  search.hunt(methods, [&](const Standing& standing) {
    if (!quiet) gauge.show(standing);
  });
  const Standing standing = search.standing();
  const std::string summary = fmt::format(
      "{} after {}{}{}: {}", standing.k ? "solved" : "unsolved", duration(seconds_since(start)),
      standing.backends.empty() ? "" : " on ", fmt::join(standing.backends, "+"), gauge.describe(standing));
  return conclude(standing, summary, quiet) ? kExitSuccess : kExitFailedRecords;
}

ExitCode run_merge(const Options& options) {
  const Challenge challenge = challenge_of(options);
  const Plan plan(challenge);
  const auto open = [&](const std::string& folder) {
    return Store(folder, challenge, plan, Store::Access::kRead);
  };
  for (const std::string& folder : options.sources) open(folder);  // one refusal leaves everything as it was
  Search search(challenge, plan,
                {.store = options.store, .cancelled = [] { return interrupted().load(); }, .warn = warn});
  const std::uint64_t before = search.standing().points;
  for (const std::string& folder : options.sources) search.merge(open(folder));
  const Standing standing = search.standing();
  conclude(standing,
           fmt::format("{}: {} points, {} of them new", standing.k ? "solved" : "unsolved", standing.points,
                       standing.points - before),
           options.records.quiet);
  return kExitSuccess;
}

}  // namespace pairslice::cli::rho
