#include "host/rho/curve.hpp"

#include <utility>

#include "kernels/rho/kernel.hpp"

namespace pairslice::host::rho {

int jump_for(int weight) { return weight / 2 % 8 + kernels::rho::kLeastJump; }

// The order is 2^m + 1 - V_m, where V is the Lucas sequence of the Frobenius map σ.
Integer Curve::order() const {
  Integer before = 2;
  Integer lucas = trace();
  for (int i = 1; i < field_.degree(); ++i) before = std::exchange(lucas, trace() * lucas - before * 2);
  return Integer::power_of_two(field_.degree()) + 1 - lucas;
}

bool Curve::contains(const Point& p) const {
  const Element right = Element{{1}} ^ field_.multiply(field_.square(p.x), p.x ^ Element{{a_}});
  return p.infinite || field_.multiply(p.y, p.x ^ p.y) == right;
}

// The even part of the group is cyclic, of order 2 for a = 1 and of order 4 for a = 0. A point is a double if
// Tr x = Tr a. With λ² + λ = x, its halves then have the trace of y + λx (Knudsen). A trace is a weight's
// parity.
bool Curve::has_odd_order(const Point& p) const {
  const Element normal = field_.to_normal(p.x);
  const bool trace = normal.weight() % 2 != 0;
  if (trace || a_) return trace == a_;
  Element slope = normal;
  for (int span = 1; span < field_.degree(); span *= 2) slope = slope ^ slope << span;
  return field_.weight(p.y ^ field_.multiply(field_.from_normal(slope.low(field_.degree())), p.x)) % 2 == 0;
}

Point Curve::frobenius(const Point& p, int count) const {
  return {field_.frobenius(p.x, count), field_.frobenius(p.y, count), p.infinite};
}

Point Curve::along(const Element& slope, const Point& p, const Point& q) const {
  const Element x = Element{{a_}} ^ field_.square(slope) ^ slope ^ p.x ^ q.x;
  return {x, field_.multiply(slope, p.x ^ x) ^ x ^ p.y};
}

Point Curve::add(const Point& p, const Point& q) const {
  if (p.infinite || q.infinite) return p.infinite ? q : p;
  if (q == negate(p)) return kInfinity;
  if (q == p) return along(p.x ^ field_.multiply(p.y, field_.invert(p.x)), p, p);
  return along(field_.multiply(p.y ^ q.y, field_.invert(p.x ^ q.x)), p, q);
}

// The sums along chords share one inversion, by Montgomery's trick. Doublings and sums with infinity are done
// apart.
std::vector<Point> Curve::add_each(const Point& p, std::span<const Point> all) const {
  const auto is_chord = [&](const Point& q) { return !p.infinite && !q.infinite && p.x != q.x; };
  std::vector<Element> before;
  before.reserve(all.size());
  Element product{{1}};
  for (const Point& q : all) {
    before.push_back(product);
    if (is_chord(q)) product = field_.multiply(product, p.x ^ q.x);
  }
  Element inverse = field_.invert(product);
  std::vector<Point> sums(all.size());
  for (std::size_t i = all.size(); i-- > 0;) {
    const Point& q = all[i];
    if (!is_chord(q)) {
      sums[i] = add(p, q);
      continue;
    }
    sums[i] = along(field_.multiply(field_.multiply(inverse, before[i]), p.y ^ q.y), p, q);
    inverse = field_.multiply(inverse, p.x ^ q.x);
  }
  return sums;
}

Point Curve::multiply(const Integer& k, const Point& p) const {
  Point sum = kInfinity;
  for (int index = k.bits() - 1; index >= 0; --index) {
    sum = add(sum, sum);
    if (k.bit(index)) sum = add(sum, p);
  }
  return sum;
}

int Curve::step(Point& p, int limit) const {
  const int weight = field_.weight(p.x);
  if (stops_at(weight, limit, field_.degree())) return 0;
  const int jump = jump_for(weight);
  p = add(p, frobenius(p, jump));
  return jump;
}

}  // namespace pairslice::host::rho
