#include "core/curve/weierstrass/miller.hpp"

namespace pairslice::core::weierstrass {
namespace {

// p has its x negated.
Line line_at(const Line& line, const Point<Fp>& p) {
  return materialize(Line{line.constant * p.z, line.x * p.x, line.y * p.y});
}

// Doubles t, and returns the tangent.
Line tangent_step(Point<Fp2>& t) {
  const Fp2 xx3 = materialize(3 * square(t.x));
  const Doubling<Fp2> doubling = double_point(t);
  t = materialize(doubling.point);
  return {doubling.constant, xx3, doubling.yz2};
}

// Adds q to t, and returns the line through both. The formulas need t to be neither q nor -q, which holds for
// the multiples of a point of G2 that the loop meets.
Line chord_step(Point<Fp2>& t, const Point<Fp2>& q) {
  const auto minor = [](const Fp2& a, const Fp2& b, const Fp2& c, const Fp2& d) {
    const Fp2 first = a * b;
    return materialize(first - c * d);
  };
  const Fp2 constant = minor(t.y, q.x, t.x, q.y);
  const Point<Fp2> u = materialize(Point<Fp2>{t.x * q.z, t.y * q.z, t.z * q.z});
  const Fp2 rise = materialize(-(t.z * q.y), u.y);
  const Fp2 run = materialize(-(t.z * q.x), u.x);
  const Fp2 run2 = materialize(square(run));
  const Fp2 run3 = materialize(run2 * run);
  const Fp2 g = materialize(u.x * run2);
  const Fp2 h = materialize(u.z * square(rise), run3 - 2 * g);
  t = materialize(Point<Fp2>{run * h, minor(rise, g - h, u.y, run3), u.z * run3});
  return {constant, rise, run};
}

// No q is infinity.
Fp12 walk(const Family& family, std::vector<Pair> pairs) {
  using State = std::tuple<Fp12, std::vector<Point<Fp2>>>;
  const Card& card = Model::current().card;
  State start{Fp12::one(), {}};
  for (auto& [p, q] : pairs) {
    p.x = materialize(-p.x);
    std::get<1>(start).push_back(q);
  }

  const auto tangents = [&](State state) {
    auto& [f, walks] = state;
    f = square(f);
    for (std::size_t i = 0; i < pairs.size(); ++i) f = f * line_at(tangent_step(walks[i]), pairs[i].p);
    return state;
  };
  const auto ordinates = [&](int sign) {
    std::vector<Fp2> all;
    all.reserve(pairs.size());
    for (const Pair& pair : pairs) all.push_back(sign * pair.q.y);
    return all;
  };
  const auto chords = [&](State state, const std::vector<Fp2>& y) {
    auto& [f, walks] = state;
    for (std::size_t i = 0; i < pairs.size(); ++i)
      f = f * line_at(chord_step(walks[i], {pairs[i].q.x, y[i], pairs[i].q.z}), pairs[i].p);
    return state;
  };
  const SignedInteger length = family.sizes(card.seed).loop;
  auto [f, walks] =
      prime::along_digits(prime::signed_digits(length.size, 1), start, tangents, ordinates, chords);
  if (length.negative) f = conjugate(f);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Point<Fp2> t = length.negative ? -walks[i] : walks[i];
    for (const Point<Fp2>& q : family.last_chords(pairs[i].q)) f = f * line_at(chord_step(t, q), pairs[i].p);
  }
  return f;
}

template <class K>
Mask is_infinity(const Point<K>& p) {
  const Mask flat = is_zero(p.z);
  return flat & ~is_zero(p.y);
}

}  // namespace

Fp12 miller_loop(const Family& family, std::vector<Pair> pairs) {
  const Card& card = Model::current().card;
  const Point<Fp2> stand_in{Fp2::constant(card.g2[0]), Fp2::constant(card.g2[1]), Fp2::one()};
  for (auto& [p, q] : pairs) {
    const Mask absent = is_infinity(q);
    p = select(absent, Point<Fp>::infinity(), p);
    q = select(absent, stand_in, q);
  }
  return walk(family, std::move(pairs));
}

// The loop runs as if both points were finite, and its value is replaced where they are not.
Fp12 affine_miller_loop(const Family& family, const Pair& pair) {
  const auto& [p, q] = pair;
  Fp12 f = walk(family, {{{p.x, p.y, Fp::one()}, {q.x, q.y, Fp2::one()}}});
  const std::array zero{is_zero(p.z), is_zero(q.z), is_zero(p.y), is_zero(q.y)};
  const Mask replaced = zero[0] | zero[1];
  auto replace = [&, first = true](Fp& element) mutable {
    element = select(
        replaced, std::exchange(first, false) ? select(zero[2] | zero[3], Fp::zero(), Fp::one()) : Fp::zero(),
        element);
  };
  prime::for_each_value(f, replace);
  return f;
}

}  // namespace pairslice::core::weierstrass
