#include <algorithm>

#include "pairslice/diagnostics.hpp"
#include "tools/cli/bench/results.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {

ExitCode run_bench(const BenchOptions& options) {
  Output output;
  if (!options.compare.empty()) {
    const bench::Results first = bench::read_json(options.compare.at(0));
    output.write(bench::comparison(first, bench::read_json(options.compare.at(1)), options.json));
    output.close();
    return kExitSuccess;
  }

  const bool prints = options.report != "-";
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
  // The figures come first, so that a page that cannot be written does not lose them.
  if (prints) output.write(options.json ? bench::as_json(results) : bench::as_text(results));
  output.close();
  if (!options.report.empty()) {
    Output page(options.report,
                {.inputs = options.from.empty() ? std::vector<std::string>{} : std::vector{options.from},
                 .is_earlier = bench::is_page,
                 .force = options.force,
                 .warn = warn});
    page.write(bench::as_page(results));
    page.close();
  }
  return failed ? kExitBackend : kExitSuccess;
}

}  // namespace pairslice::cli
