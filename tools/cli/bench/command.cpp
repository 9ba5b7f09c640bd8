#include <algorithm>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/bench/results.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

void write_page(const BenchOptions& options, const std::string& text) {
  Output page(options.report, {.inputs = options.from.empty() ? options.compare : std::vector{options.from},
                               .is_earlier = bench::is_page,
                               .force = options.force,
                               .warn = warn});
  page.write(text);
  page.close();
}

}  // namespace

// The figures are printed first, so that a page that cannot be written does not lose them.
ExitCode run_bench(const BenchOptions& options) {
  Output output;
  const bool prints = options.report != "-";
  if (!options.compare.empty()) {
    std::vector<bench::Results> reports;
    std::ranges::transform(options.compare, std::back_inserter(reports), bench::read_json);
    if (prints) output.write(bench::comparison(reports, options.json));
    output.close();
    if (!options.report.empty()) write_page(options, bench::comparison_page(reports));
    return kExitSuccess;
  }

  const auto announce = [&](const std::string& heading) {
    if (prints && !options.json) output.write(heading + "\n");
  };
  bool failed = false;
  bench::Results results;
  if (options.from.empty()) {
    const Targets targets = select_targets(options.selection);
    announce(bench::heading(version(), cpu_name(), std::max(options.threads, 1U)));
    results = bench::measure(options, targets, failed);
  } else {
    results = bench::read_json(options.from);
    announce(bench::heading(results));
  }
  if (prints) output.write(options.json ? bench::as_json(results) : bench::as_text(results));
  output.close();
  // The text has the warning at its top, which may have scrolled away.
  if (const std::string warning = bench::caveat(results); !warning.empty()) warn(warning);
  if (!options.report.empty()) write_page(options, bench::as_page(results));
  return failed ? kExitBackend : kExitSuccess;
}

}  // namespace pairslice::cli
