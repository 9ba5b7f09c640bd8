#include "host/algebra/buckets.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace pairslice::host {
namespace {

std::size_t count_windows(std::size_t bits, unsigned window) { return (bits + window - 1) / window; }

std::uint64_t bits_of(core::ConstRow scalar, std::size_t low, std::size_t count) {
  const auto word = [&](std::size_t i) -> __uint128_t { return i < scalar.size() ? scalar[i] : 0; };
  return static_cast<std::uint64_t>((word(low / 64 + 1) << 64 | word(low / 64)) >> low % 64) &
         ((1U << count) - 1);
}

}  // namespace

WindowChoice choose_window(const Points& points, const OddScalars& scalars, std::size_t terms,
                           std::size_t sums, BucketUse use) {
  // A launch of single additions spends a third of its time on loads and stores.
  const auto addition = static_cast<double>(core::count_operations(points.group.add).multiplications);
  const double test =
      use.test ? static_cast<double>(core::count_operations(points.group.in_subgroup).multiplications) : 0;
  const double each_bucket = test + (use.sums ? 3 * addition * static_cast<double>(sums) : 0);
  WindowChoice best{0, std::numeric_limits<double>::infinity()};
  for (unsigned window = 2; window <= 16; ++window) {
    const double each_window =
        1.2 * addition * static_cast<double>(terms) + each_bucket * (1U << (window - 1));
    const double doublings = use.sums ? 1.5 * addition * static_cast<double>(sums * scalars.bits) : 0;
    const double cost = static_cast<double>(scalars.parts) *
                        (static_cast<double>(count_windows(scalars.bits, window)) * each_window + doublings);
    if (cost < best.cost) best = {window, cost};
  }
  return best;
}

Buckets::Buckets(Runner& runner, const Points& points, const OddScalars& scalars,
                 const std::vector<const Sum*>& sums, unsigned window)
    : runner_(runner),
      group_(points.group),
      window_(window),
      windows_(count_windows(scalars.bits, window)),
      sums_(sums.size()),
      outputs_(scalars.parts * sums_),
      rows_(1) {
  const std::size_t words = scalars.rows.width() / scalars.parts;
  std::vector<std::size_t> sizes(windows_ * outputs_ << (window - 1));
  // Calls visit(bucket's row, row of the signed point) for each digit. Term i has the signed rows 2i and 2i
  // + 1.
  const auto for_each_digit = [&](const auto& visit) {
    for (std::size_t sum = 0, row = 0; sum < sums_; ++sum) {
      for (const Multiple& term : *sums[sum]) {
        for (std::size_t part = 0; part < scalars.parts; ++part) {
          const core::ConstRow k = scalars.rows[term.scalar].subspan(part * words, words);
          for (std::size_t at = 0; at < windows_; ++at) {
            const std::size_t width = std::min<std::size_t>(window, scalars.bits - at * window);
            const auto above =
                static_cast<std::int64_t>(bits_of(k, at * window, width)) - (std::int64_t{1} << (width - 1));
            const auto bucket = static_cast<std::size_t>(above < 0 ? ~above : above);
            visit((bucket * windows_ + at) * outputs_ + part * sums_ + sum,
                  static_cast<RowIndex>(row + (above < 0 ? 1 : 0)));
          }
        }
        row += 2;
      }
    }
  };
  for_each_digit([&](std::size_t place, RowIndex /*row*/) { ++sizes[place]; });
  std::vector<std::size_t> next(sizes.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), std::size_t{0});
  RowIndices order(next.back() + sizes.back());
  for_each_digit([&](std::size_t place, RowIndex row) { order[next[place]++] = row; });

  Table signed_points(points.affine ? group_.coordinate_words : points.rows.width());
  signed_points.reserve(2 * order.size() / (windows_ * scalars.parts));
  for (const Sum* sum : sums) {
    for (const Multiple& term : *sum) {
      const core::ConstRow point = points.rows[term.point].first(signed_points.width());
      signed_points.append(point);
      group_.negate(signed_points[signed_points.append(point)]);
    }
  }
  if (runner.uses_devices()) signed_points.track_copies();
  rows_ = sum_runs(runner, {group_, signed_points, points.affine}, order, sizes);
  used_.resize(sizes.size() / sums_);
  for (std::size_t place = 0; place < sizes.size(); ++place) {
    if (sizes[place] != 0) used_[place / sums_] = true;
  }
}

// The sum of 2b + 1 times bucket b is T + 2 P(0) + 4 P(1) + ..., where T is the sum of all buckets and P(k)
// of those whose number has bit k. Adding the upper half of the buckets to the lower drops the top bit from
// their numbers, and that half sums to its P. So each launch halves the buckets and all earlier upper halves.
Table Buckets::sums() const {
  const std::size_t columns = windows_ * outputs_;
  Table planes(rows_.width());
  const Table* before = &rows_;
  for (std::size_t half = rows_.size() / 2; half >= columns; half /= 2) {
    RowIndices lower;
    RowIndices upper;
    for (RowIndex row = 0; row < before->size(); ++row) (row / half % 2 == 0 ? lower : upper).push_back(row);
    Table next = add(before->gather(lower), before->gather(upper));
    next.append(before->part(half, half));
    planes = std::move(next);
    before = &planes;
  }
  Table total(planes.width());
  total.append(planes.part(columns, columns));
  for (std::size_t plane = 2; plane <= window_; ++plane)
    total = add(add(total.all(), total.all()).all(), planes.part(plane % window_ * columns, columns));

  Table result(total.width());
  result.append(total.part((windows_ - 1) * outputs_, outputs_));
  for (std::size_t at = windows_ - 1; at-- > 0;) {
    for (unsigned bit = 0; bit < window_; ++bit) result = add(result.all(), result.all());
    result = add(result.all(), total.part(at * outputs_, outputs_));
  }
  return result;
}

bool Buckets::lie_in_subgroup() const {
  RowIndices order;
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    if (used_[place / sums_]) order.push_back(static_cast<RowIndex>(place));
  }
  const Table joined = sum_runs(runner_, {group_, rows_}, order, std::vector(order.size() / sums_, sums_));
  const Table verdicts = runner_.run(group_.in_subgroup, {joined.all()});
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (!core::is_member(verdicts[i])) return false;
  }
  return true;
}

}  // namespace pairslice::host
