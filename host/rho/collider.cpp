#include "host/rho/collider.hpp"

#include <algorithm>
#include <map>

namespace pairslice::host::rho {

bool Collider::add(const Trail& trail) {
  const std::vector<std::uint64_t> others = index_.seeds_for(trail.end);
  if (std::ranges::count(others, trail.seed) != 0) return false;
  if (!k_ && !others.empty()) {
    const std::optional<Replay> own = replay(trail);
    if (!own && !cancelled_()) return false;
    for (const std::uint64_t seed : others) {
      const std::optional<Replay> other = own && !k_ ? replay({seed, trail.end}) : std::nullopt;
      if (!other) continue;
      k_ = solve(*own, *other);
      if (!k_) ++counts_.fruitless;
    }
  }
  index_.insert(trail);
  return true;
}

// A step with the jump j multiplies the point by 1 + λ^j. So a replay only has to count how often each jump
// occurs.
std::optional<Collider::Replay> Collider::replay(const Trail& trail) {
  constexpr std::uint64_t kStepsBetweenChecks = 4096;
  const Curve& curve = challenge_.curve;
  const Integer& n = challenge_.order;
  Replay walk{trail.seed, 1, curve.add(challenge_.q, curve.multiply(trail.seed, challenge_.p))};
  std::map<int, std::uint64_t> jumps;
  // A lane is looked at only between rounds, and so may outlast the longest walk by one.
  for (std::uint64_t step = 0; step <= 2 * plan_.longest_walk; ++step) {
    if (step % kStepsBetweenChecks == 0 && cancelled_()) return std::nullopt;
    const int jump = curve.step(walk.end, plan_.limit);
    if (jump == 0) break;
    ++jumps[jump];
  }
  if (curve.field().least_turn(curve.field().to_normal(walk.end.x)) != trail.end) {
    ++counts_.false_trails;
    return std::nullopt;
  }
  for (const auto& [jump, count] : jumps)
    walk.multiplier = walk.multiplier * (challenge_.eigenvalue.power(jump, n) + 1).power(count, n) % n;
  return walk;
}

// The walks start at q + s p and q + t p. If first.end = ±σ^i(second.end), their multipliers u and v give the
// equation u (k + s) = v (k + t).
std::optional<Integer> Collider::solve(const Replay& first, const Replay& second) const {
  const Curve& curve = challenge_.curve;
  const Integer& n = challenge_.order;
  for (int turns = 0; turns < curve.field().degree(); ++turns) {
    const Point turned = curve.frobenius(second.end, turns);
    if (turned.x != first.end.x) continue;
    const Integer& u = first.multiplier;
    const Integer v =
        second.multiplier * challenge_.eigenvalue.power(turns, n) * (turned == first.end ? 1 : n - 1);
    const std::optional<Integer> inverse = ((u - v) % n).inverse(n);
    if (!inverse) break;
    const Integer k = (v * second.seed - u * first.seed) * *inverse % n;
    if (curve.multiply(k, challenge_.p) == challenge_.q) return k;
  }
  return std::nullopt;
}

}  // namespace pairslice::host::rho
