#include "host/algebra/multiples.hpp"

#include <map>

#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

constexpr unsigned kNoWindow = 0;

Table one_by_one(Runner& runner, const Points& points, const std::vector<const Sum*>& sums,
                 const Multiplier& alone) {
  Table digits(alone.program->input_words.at(1));
  RowIndices rows;
  std::vector<std::size_t> sizes;
  for (const Sum* sum : sums) {
    for (const auto& [point, scalar] : *sum) {
      alone.recode(scalar, digits.append());
      rows.push_back(point);
    }
    sizes.push_back(sum->size());
  }
  const Table terms = runner.run(*alone.program, {points.rows.gather(rows), digits.all()}, alone.bound);
  return sum_runs(runner, {points.group, terms}, indices_below(rows.size()), sizes);
}

}  // namespace

Table join_parts(Runner& runner, const core::Group& group, const OddScalars& scalars, Table parts) {
  if (scalars.parts == 1) return parts;
  const std::size_t count = parts.size() / 2;
  return runner.run(group.add_image, {parts.part(0, count), parts.part(count, count)});
}

Table sum_multiples(Runner& runner, const Points& points, const OddScalars& scalars,
                    const std::vector<Sum>& sums, const Multiplier& alone) {
  std::size_t terms = 0;
  for (const Sum& sum : sums) terms += sum.size();
  const auto window_for = [&](std::size_t size) {
    const WindowChoice choice = choose_window(points, scalars, size, 1, {});
    if (alone.program == nullptr) return choice.bits;
    const auto cost =
        static_cast<double>(size * core::count_operations(*alone.program, alone.bound).multiplications);
    return prefers_buckets(runner, terms) && choice.cost < cost ? choice.bits : kNoWindow;
  };
  std::map<std::size_t, unsigned> windows;  // by size, since many sums are as long as others
  std::map<unsigned, std::vector<const Sum*>> by_window;
  for (const Sum& sum : sums) {
    const auto [entry, fresh] = windows.try_emplace(sum.size());
    if (fresh) entry->second = window_for(sum.size());
    by_window[entry->second].push_back(&sum);
  }

  Table results(points.group.infinity.size(), sums.size());
  for (const auto& [window, alike] : by_window) {
    const Table rows = window == kNoWindow
                           ? one_by_one(runner, points, alike, alone)
                           : join_parts(runner, points.group, scalars,
                                        Buckets(runner, points, scalars, alike, window).sums());
    for (std::size_t i = 0; i < alike.size(); ++i) results.assign(alike[i] - sums.data(), rows.row(i));
  }
  return results;
}

}  // namespace pairslice::host
