// pairslice rho solve and merge.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdio>

#include "host/rho/methods.hpp"
#include "host/rho/search.hpp"
#include "host/util/timing.hpp"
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

  [[nodiscard]] std::string describe(const SearchState& state) const {
    std::string points = fmt::format("{} points", state.points);
    if (state.steps == 0) return points;
    const auto steps = static_cast<double>(state.steps);
    const double rate = steps / seconds_since(start_);
    std::string text = fmt::format("{:.3g} steps at {:.3g} steps/s, {}", steps, rate, points);
    if (state.k) return text;
    return fmt::format("{}, expected time left {}", text, duration(plan_.steps_left(state.points) / rate));
  }

  void show(const SearchState& state) {
    constexpr double kLongestPause = 600;
    if (isatty(STDERR_FILENO) != 0) {
      static_cast<void>(std::fputs(("\r\x1b[K" + describe(state)).c_str(), stderr));
    } else if (seconds_since(start_) >= next_) {
      report(describe(state));
      next_ += std::min(next_, kLongestPause);
    }
  }

 private:
  const Plan& plan_;
  Clock::time_point start_ = Clock::now();
  double next_ = 1;
};

std::string mishaps(const SearchState& state) {
  std::string text;
  if (state.counts.fruitless != 0) text += fmt::format("; fruitless collisions: {}", state.counts.fruitless);
  if (state.abandoned != 0) text += fmt::format("; abandoned walks: {}", state.abandoned);
  return text;
}

// Returns whether k is known.
bool conclude(const SearchState& state, const std::string& summary, bool quiet) {
  if (state.counts.false_trails != 0)
    warn(fmt::format("left out points that their seeds do not lead to: {}", state.counts.false_trails));
  if (!quiet) report(summary + mishaps(state));
  if (state.k) print(fmt::format("{{\"k\":\"{}\"}}\n", state.k->hex()));
  if (interrupted()) throw Interrupted();
  return state.k.has_value();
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
  if (const std::uint64_t points = search.state().points; points != 0 && !quiet)
    report(fmt::format("going on from {} points in {}", points, options.store));

  Gauge gauge(plan);
  search.hunt(methods, [&](const SearchState& state) {
    if (!quiet) gauge.show(state);
  });
  const SearchState state = search.state();
  const std::string summary = fmt::format(
      "{} after {}{}{}: {}", state.k ? "solved" : "unsolved", duration(seconds_since(start)),
      state.backends.empty() ? "" : " on ", fmt::join(state.backends, "+"), gauge.describe(state));
  return conclude(state, summary, quiet) ? kExitSuccess : kExitFailedRecords;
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
  const std::uint64_t before = search.state().points;
  for (const std::string& folder : options.sources) search.merge(open(folder));
  const SearchState state = search.state();
  conclude(state,
           fmt::format("{}: {} points, {} of them new", state.k ? "solved" : "unsolved", state.points,
                       state.points - before),
           options.records.quiet);
  return kExitSuccess;
}

}  // namespace pairslice::cli::rho
