#include "host/algebra/sums.hpp"

#include <algorithm>

#include "host/algebra/bundles.hpp"

namespace pairslice::host {

// Each level leaves a shorter run in the place of each, until all have one row.
Table sum_runs(Runner& runner, const Points& points, const RowIndices& order,
               const std::vector<std::size_t>& sizes) {
  const core::Group& group = points.group;
  std::vector<const core::Program*> programs =
      programs_that_fill(points.affine ? group.affine_sums : group.sums, 1, order.size(), runner.lanes());
  if (!points.affine) programs.push_back(&group.add);
  const Bundles bundles(programs, 1, sizes);

  Table sums(group.infinity.size());
  sums.reserve(bundles.order.size() + 1);
  for (const Bundles::Launch& launch : bundles.launches) {
    if (launch.program == nullptr) {
      for (const RowIndex term : launch.firsts) {
        if (points.rows.width() == sums.width()) {
          sums.append(points.rows.row(order[term]));
        } else {
          std::ranges::copy(points.rows[order[term]], sums[sums.append(group.generator)].begin());
        }
      }
      continue;
    }
    const std::vector<std::size_t>& widths = launch.program->input_words;
    std::vector<RowIndices> rows(widths.size());
    std::vector<View> inputs;
    for (std::size_t port = 0; port < widths.size(); ++port) {
      rows[port].reserve(launch.firsts.size());
      for (const RowIndex first : launch.firsts) rows[port].push_back(order[first + port]);
      inputs.push_back(points.rows.gather(rows[port]));
      inputs.back().width = std::min(inputs.back().width, widths[port]);
    }
    sums.append(runner.run(*launch.program, inputs));
  }
  if (std::ranges::any_of(bundles.sizes, [](std::size_t size) { return size > 1; }))
    return sum_runs(runner, {group, sums}, bundles.order, bundles.sizes);

  Table results(sums.width());
  results.reserve(sizes.size());
  for (std::size_t next = 0; const std::size_t size : bundles.sizes)
    size == 0 ? results.append(group.infinity) : results.append(sums.row(bundles.order[next++]));
  return results;
}

}  // namespace pairslice::host
