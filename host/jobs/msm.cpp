#include "host/jobs/msm.hpp"

#include <map>
#include <numeric>

#include "host/formats/number.hpp"

namespace pairslice::host {
namespace {

constexpr unsigned kBits = 64;
constexpr unsigned kNoWindow = 0;

// The window with the fewest additions for a sum of `size` points. Group::scale costs about 50 for each, but
// needs only a few launches, which counts for more on a device.
unsigned window_for(std::size_t size, std::size_t lanes) {
  constexpr std::size_t kScaleCost = 50;
  constexpr std::size_t kDeviceLanes = 64;
  unsigned best = kNoWindow;
  std::size_t least = kScaleCost * size;
  for (unsigned window = 2; window <= 12 && lanes < kDeviceLanes; ++window) {
    const std::size_t windows = (kBits + window - 1) / window;
    const std::size_t cost = windows * (size + (std::size_t{1} << (window - 1)) + 1) + kBits;
    if (cost < least) std::tie(best, least) = std::tuple{window, cost};
  }
  return best;
}

class Summer {
 public:
  Summer(Runner& runner, const core::Group& group, const Table& points, std::vector<const Sum*> sums)
      : runner_(runner), group_(group), points_(points), sums_(std::move(sums)) {}

  Table one_by_one(const core::Scalars& scalars) {
    Table digits(group_.scale.input_words.at(1));
    RowIndices rows;
    std::vector<std::size_t> sizes;
    std::size_t count = 0;
    for (const Sum* sum : sums_) {
      for (const auto& [point, k] : *sum) {
        count = scalars.recode_short(big_endian(k), digits.append());
        rows.push_back(point);
      }
      sizes.push_back(sum->size());
    }
    return runner_.reduce(group_.add, runner_.run(group_.scale, {points_.gather(rows), digits.all()}, count),
                          sizes);
  }

  // Pippenger's method. A window of c bits of k is the digit ±(2b + 1), for a bucket b below 2^(c-1).
  Table in_buckets(unsigned window) {
    const std::size_t windows = (kBits + window - 1) / window;
    const std::size_t columns = windows * sums_.size();
    const Table buckets = fill_buckets(window, columns);

    // With T the sum of the buckets from b up, the sum of (2b + 1) times bucket b is T(0) + 2 T(1) + 2
    // T(2)...
    std::size_t bucket = buckets.size() / columns - 1;
    Table above(buckets.width());
    above.append(buckets.part(bucket * columns, columns));
    Table total = above;
    while (--bucket != 0) {
      above = add(above.all(), buckets.part(bucket * columns, columns));
      total = add(total.all(), above.all());
    }
    above = add(above.all(), buckets.part(0, columns));
    total = add(add(total.all(), total.all()).all(), above.all());

    Table result(total.width());
    result.append(total.part((windows - 1) * sums_.size(), sums_.size()));
    for (std::size_t at = windows - 1; at-- > 0;) {
      for (unsigned bit = 0; bit < window; ++bit) result = add(result.all(), result.all());
      result = add(result.all(), total.part(at * sums_.size(), sums_.size()));
    }
    return result;
  }

 private:
  Table add(const View& p, const View& q) { return runner_.run(group_.add, {p, q}); }

  // A row for each bucket, window and sum, in that order.
  Table fill_buckets(unsigned window, std::size_t columns) {
    Table signed_points(points_.width());
    std::vector<std::pair<std::size_t, RowIndex>> entries;  // place, point
    std::vector<std::size_t> sizes(columns << (window - 1));
    for (std::size_t sum = 0; sum < sums_.size(); ++sum) {
      for (const auto& [point, k] : *sums_[sum]) {
        const auto row = static_cast<RowIndex>(signed_points.size());
        signed_points.append(points_[point]);
        signed_points.append(points_[point]);
        group_.negate(signed_points[row + 1]);
        for (std::size_t low = 0, column = sum; low < kBits; low += window, column += sums_.size()) {
          const std::uint64_t half = std::uint64_t{1} << (std::min<std::size_t>(window, kBits - low) - 1);
          const bool positive = (k >> low & half) != 0;
          const std::size_t place = ((positive ? k : ~k) >> low & (half - 1)) * columns + column;
          entries.emplace_back(place, positive ? row : row + 1);
          ++sizes[place];
        }
      }
    }

    // An empty bucket holds infinity: the generator's y, with x and z cleared.
    const auto infinity = static_cast<RowIndex>(signed_points.size());
    const std::size_t coordinate = points_.width() / 3;
    std::ranges::copy(core::ConstRow(group_.generator).subspan(coordinate, coordinate),
                      signed_points.append().subspan(coordinate).begin());
    for (std::size_t& size : sizes) size = std::max<std::size_t>(size, 1);
    std::vector<std::size_t> next(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), std::size_t{0});
    RowIndices order(next.back() + sizes.back(), infinity);
    for (const auto& [place, row] : entries) order[next[place]++] = row;
    return runner_.reduce(group_.add, std::move(signed_points), std::move(order), std::move(sizes));
  }

  Runner& runner_;
  const core::Group& group_;
  const Table& points_;
  std::vector<const Sum*> sums_;
};

}  // namespace

Table sum_multiples(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
                    const std::vector<Sum>& sums) {
  const std::size_t lanes = runner.lanes();
  std::map<unsigned, std::vector<const Sum*>> by_window;
  for (const Sum& sum : sums) by_window[window_for(sum.size(), lanes)].push_back(&sum);

  Table results(points.width(), sums.size());
  for (const auto& [window, alike] : by_window) {
    Summer summer(runner, group, points, alike);
    const Table rows = window == kNoWindow ? summer.one_by_one(curve.scalars) : summer.in_buckets(window);
    for (std::size_t i = 0; i < alike.size(); ++i)
      std::ranges::copy(rows[i], results[alike[i] - sums.data()].begin());
  }
  return results;
}

}  // namespace pairslice::host
