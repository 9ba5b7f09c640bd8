#include "host/algebra/weights.hpp"

#include <cstring>

#include "host/util/crypto.hpp"

namespace pairslice::host {

OddScalars random_weights(std::size_t count) {
  constexpr std::size_t kBytes = (core::kWeightHalfBits + 7) / 8;
  const Bytes entropy = random_bytes(2 * count * kBytes);
  OddScalars weights(core::kWeightHalfBits, count, 2);
  for (std::size_t i = 0; i < 2 * count; ++i) {
    std::uint64_t half = 0;
    std::memcpy(&half, &entropy[i * kBytes], kBytes);
    weights.rows[i / 2][i % 2] = half >> (8 * kBytes - core::kWeightHalfBits);
  }
  return weights;
}

Table weighted_sums(Runner& runner, const Points& points, const OddScalars& weights,
                    const std::vector<Sum>& sums) {
  const auto recode = [&](RowIndex scalar, core::Row digits) {
    core::spread_weight(weights.rows[scalar], digits);
  };
  return sum_multiples(runner, points, weights, sums, {&points.group.weight_mul, 0, recode});
}

}  // namespace pairslice::host
