#include "host/algebra/msm.hpp"

#include <limits>
#include <map>
#include <numeric>

namespace pairslice::host {
namespace {

constexpr unsigned kNoWindow = 0;

// Signed digits may carry into one more bit.
std::size_t count_windows(std::size_t bits, unsigned window) { return bits / window + 1; }

// The bits from `low` on, of which there are zeros past the row's end.
std::uint64_t bits_of(core::ConstRow scalar, std::size_t low, unsigned count) {
  const auto word = [&](std::size_t i) -> __uint128_t { return i < scalar.size() ? scalar[i] : 0; };
  return static_cast<std::uint64_t>((word(low / 64 + 1) << 64 | word(low / 64)) >> low % 64) &
         ((1U << count) - 1);
}

class Msm {
 public:
  Msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
      const ScalarTable& scalars)
      : runner_(runner),
        recoder_(curve.scalars),
        group_(group),
        points_(points),
        scalars_(scalars),
        lanes_(runner.lanes()) {}

  // The window with the fewest additions for a sum of `size` points. Group::scalar_mul costs about 50 for
  // each 64 bits, but needs only a few launches, which counts for more on a device.
  [[nodiscard]] unsigned window_for(std::size_t size) const {
    constexpr std::size_t kDeviceLanes = 64;
    const std::size_t bits = scalars_.bits;
    const bool fits = bits <= recoder_.most_odd_bits;
    if (fits && lanes_ >= kDeviceLanes) return kNoWindow;
    unsigned best = kNoWindow;
    std::size_t least = fits ? 50 * bits * size / 64 : std::numeric_limits<std::size_t>::max();
    for (unsigned window = 2; window <= 16; ++window) {
      const std::size_t cost =
          count_windows(bits, window) * (size + (std::size_t{1} << (window - 1)) + 1) + bits;
      if (cost < least) std::tie(best, least) = std::tuple{window, cost};
    }
    return best;
  }

  // Group::scalar_mul takes odd scalars, so an even k P is (k + 1) P - P.
  Table one_by_one(const std::vector<const Sum*>& sums) {
    Table digits(group_.scalar_mul.input_words.at(1));
    RowIndices rows;
    std::size_t count = 0;
    for (const Sum* sum : sums) {
      for (const auto& [point, scalar] : *sum) {
        count = recoder_.recode_odd(scalars_.rows[scalar], scalars_.bits, digits.append());
        rows.push_back(point);
      }
    }
    Table terms = runner_.run(group_.scalar_mul, {points_.gather(rows), digits.all()}, count);
    RowIndices order;
    std::vector<std::size_t> sizes;
    for (RowIndex next = 0; const Sum* sum : sums) {
      const std::size_t first = order.size();
      for (const auto& [point, scalar] : *sum) {
        order.push_back(next++);
        if (scalars_.rows[scalar][0] % 2 != 0) continue;
        order.push_back(terms.append(points_[point]));
        group_.negate(terms[order.back()]);
      }
      if (sum->empty()) order.push_back(terms.append(group_.infinity));
      sizes.push_back(order.size() - first);
    }
    return runner_.reduce(group_.add, std::move(terms), std::move(order), std::move(sizes));
  }

  // Pippenger's method. Each window of c bits is a digit of size at most 2^(c-1), and bucket b of a window
  // collects the points whose digit there is ±(b + 1).
  Table in_buckets(const std::vector<const Sum*>& sums, unsigned window) {
    const std::size_t windows = count_windows(scalars_.bits, window);
    const std::size_t columns = windows * sums.size();
    const Table buckets = fill_buckets(sums, window, columns);

    // With T(b) the sum of the buckets from b up, the sum of b + 1 times bucket b is the sum of all T(b).
    std::size_t bucket = buckets.size() / columns - 1;
    Table above(buckets.width());
    above.append(buckets.part(bucket * columns, columns));
    Table total = above;
    while (bucket-- != 0) {
      above = add(above.all(), buckets.part(bucket * columns, columns));
      total = add(total.all(), above.all());
    }

    Table result(total.width());
    result.append(total.part((windows - 1) * sums.size(), sums.size()));
    for (std::size_t at = windows - 1; at-- > 0;) {
      for (unsigned bit = 0; bit < window; ++bit) result = add(result.all(), result.all());
      result = add(result.all(), total.part(at * sums.size(), sums.size()));
    }
    return result;
  }

 private:
  Table add(const View& p, const View& q) { return runner_.run(group_.add, {p, q}); }

  // A row for each bucket, window and sum, in that order.
  Table fill_buckets(const std::vector<const Sum*>& sums, unsigned window, std::size_t columns) {
    const std::uint64_t half = std::uint64_t{1} << (window - 1);
    Table signed_points(points_.width());
    std::vector<std::pair<std::size_t, RowIndex>> entries;  // place, point
    std::vector<std::size_t> sizes(columns * half);
    for (std::size_t sum = 0; sum < sums.size(); ++sum) {
      for (const auto& [point, scalar] : *sums[sum]) {
        const RowIndex row = signed_points.append(points_[point]);
        group_.negate(signed_points[signed_points.append(points_[point])]);
        bool carry = false;
        for (std::size_t low = 0, column = sum; column < columns; low += window, column += sums.size()) {
          const std::uint64_t value = bits_of(scalars_.rows[scalar], low, window) + (carry ? 1 : 0);
          carry = value > half;
          const std::uint64_t size = carry ? 2 * half - value : value;
          if (size == 0) continue;
          entries.emplace_back((size - 1) * columns + column, carry ? row + 1 : row);
          ++sizes[entries.back().first];
        }
      }
    }

    const RowIndex infinity = signed_points.append(group_.infinity);  // for the empty buckets
    for (std::size_t& size : sizes) size = std::max<std::size_t>(size, 1);
    std::vector<std::size_t> next(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), std::size_t{0});
    RowIndices order(next.back() + sizes.back(), infinity);
    for (const auto& [place, row] : entries) order[next[place]++] = row;
    return runner_.reduce(group_.add, std::move(signed_points), std::move(order), std::move(sizes));
  }

  Runner& runner_;
  const core::Scalars& recoder_;
  const core::Group& group_;
  const Table& points_;
  const ScalarTable& scalars_;
  std::size_t lanes_;
};

}  // namespace

Table msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
          const ScalarTable& scalars, const std::vector<Sum>& sums) {
  Msm method(runner, curve, group, points, scalars);
  std::map<std::size_t, unsigned> windows;  // by size, since many sums are as long as others
  std::map<unsigned, std::vector<const Sum*>> by_window;
  for (const Sum& sum : sums) {
    const auto [entry, fresh] = windows.try_emplace(sum.size());
    if (fresh) entry->second = method.window_for(sum.size());
    by_window[entry->second].push_back(&sum);
  }

  Table results(points.width(), sums.size());
  for (const auto& [window, alike] : by_window) {
    const Table rows = window == kNoWindow ? method.one_by_one(alike) : method.in_buckets(alike, window);
    for (std::size_t i = 0; i < alike.size(); ++i)
      std::ranges::copy(rows[i], results[alike[i] - sums.data()].begin());
  }
  return results;
}

}  // namespace pairslice::host
