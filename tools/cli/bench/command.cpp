#include "tools/cli/bench/results.hpp"
#include "tools/cli/output.hpp"

namespace pairslice::cli {

ExitCode run_bench(const BenchOptions& options) {
  Output output;
  bool failed = false;
  if (!options.compare.empty()) {
    const bench::Results first = bench::read_json(options.compare.at(0));
    output.write(bench::comparison(first, bench::read_json(options.compare.at(1)), options.json));
  } else {
    const bench::Results results =
        options.from.empty() ? bench::measure(options, failed) : bench::read_json(options.from);
    // The figures come first, so that a page that cannot be written does not lose them.
    if (options.report != "-") output.write(options.json ? bench::as_json(results) : bench::as_text(results));
    if (!options.report.empty()) {
      Output page(options.report,
                  options.from.empty() ? std::vector<std::string>{} : std::vector{options.from});
      page.write(bench::as_page(results));
      page.close();
    }
  }
  output.close();
  return failed ? kExitBackend : kExitSuccess;
}

}  // namespace pairslice::cli
