#include "host/algebra/msm.hpp"

#include <algorithm>

#include "host/algebra/multiples.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {

// An odd s is 2k + 1 - 2^n for k = (s - 1)/2 + 2^(n-1). An even s P is (s + 1) P - P.
Table msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
          const ScalarTable& scalars, const std::vector<Sum>& sums, bool affine) {
  OddScalars odd(scalars.bits, scalars.rows.size());
  for (std::size_t i = 0; i < scalars.rows.size(); ++i) {
    const core::ConstRow s = scalars.rows[i];
    for (std::size_t word = 0; word < s.size(); ++word)
      odd.rows[i][word] = s[word] >> 1 | (word + 1 < s.size() ? s[word + 1] << 63 : 0);
    core::flip(odd.rows[i], scalars.bits - 1, true);
  }
  const std::size_t digits = (scalars.bits + 3) / 4;
  const auto recode = [&](RowIndex scalar, core::Row row) {
    curve.scalars.recode_odd(scalars.rows[scalar], scalars.bits, row);
  };
  const Multiplier alone{scalars.bits <= curve.scalars.most_odd_bits ? &group.scalar_mul : nullptr, digits,
                         recode};
  const Table above = sum_multiples(runner, {group, points, affine}, odd, sums, alone);

  RowIndices even;
  std::vector<std::size_t> sizes(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (const auto& [point, scalar] : sums[i]) {
      if (scalars.rows[scalar][0] % 2 != 0) continue;
      even.push_back(point);
      ++sizes[i];
    }
  }
  Table excess = sum_runs(runner, {group, points, affine}, even, sizes);
  for (std::size_t i = 0; i < excess.size(); ++i) group.negate(excess[i]);
  return runner.run(group.add, {above.all(), excess.all()});
}

// A sum that crosses the end of a portion has a part on each side.
Table long_msm(Runner& runner, const core::Curve& curve, const core::Group& group, const Table& points,
               const std::vector<std::size_t>& sizes, const TermSource& term, bool affine) {
  constexpr std::size_t kTermsAtOnce = 16384;
  Table parts(group.infinity.size());
  std::vector<std::size_t> parts_of(sizes.size());
  ScalarTable scalars(curve.scalars.secret_bits, 0);
  std::vector<Sum> sums;
  for (std::size_t sum = 0; sum < sizes.size(); ++sum) {
    for (std::size_t i = 0; i < sizes[sum]; ++i) {
      if (i == 0 || sums.empty()) {
        sums.emplace_back();
        ++parts_of[sum];
      }
      const auto scalar = static_cast<RowIndex>(scalars.rows.size());
      sums.back().push_back({term(sum, i, scalars.rows.append()), scalar});
      if (scalar + 1 < kTermsAtOnce && (sum + 1 < sizes.size() || i + 1 < sizes[sum])) continue;
      parts.append(msm(runner, curve, group, points, scalars, sums, affine));
      scalars.rows.clear();
      sums.clear();
    }
  }
  return sum_runs(runner, {group, parts}, indices_below(parts.size()), parts_of);
}

}  // namespace pairslice::host
