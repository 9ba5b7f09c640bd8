#include "host/rho/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pairslice::host::rho {
namespace {

// The mean length of a walk. The weight of x is binomial, except that it always has the parity of the curve's
// a.
double mean_steps(const Curve& curve, int limit) {
  const int degree = curve.field().degree();
  double ways = 1;
  double distinguished = 0;
  for (int weight = 0; weight <= limit; ++weight) {
    if ((weight % 2 == 1) == curve.a()) distinguished += ways;
    ways *= static_cast<double>(degree - weight) / (weight + 1);
  }
  return std::ldexp(1, degree - 1) / distinguished;
}

// The expected steps are the birthday bound on classes of 2m points. Jumps of unequal probability cost 7%
// more (Bailey et al.).
double steps_for(const Challenge& challenge) {
  return 1.07 * std::sqrt(std::numbers::pi * challenge.order.approximation() /
                          (4 * challenge.curve.field().degree()));
}

// The weight up to which a point is distinguished. A small subgroup gets a higher limit, so that a search
// still takes hundreds of walks.
int limit_for(const Curve& curve, double steps) {
  constexpr double kLeastWalks = 256;
  const int degree = curve.field().degree();
  int limit = degree == 131 ? 34 : degree == 83 ? 20 : 12;
  while (limit + 2 < degree && mean_steps(curve, limit) > steps / kLeastWalks) limit += 2;
  return limit;
}

}  // namespace

Plan::Plan(const Challenge& challenge)
    : expected_steps(steps_for(challenge)),
      limit(limit_for(challenge.curve, expected_steps)),
      mean_walk(mean_steps(challenge.curve, limit)),
      longest_walk(static_cast<std::uint64_t>(20 * mean_walk)) {}

// The steps to a collision follow a Rayleigh distribution. This is its mean remainder after the steps so far.
double Plan::steps_left(std::uint64_t points) const {
  const double done = static_cast<double>(points) * mean_walk / expected_steps;
  const double t = std::min(done * std::sqrt(std::numbers::pi) / 2, 20.0);
  return expected_steps * std::exp(t * t) * std::erfc(t);
}

}  // namespace pairslice::host::rho
