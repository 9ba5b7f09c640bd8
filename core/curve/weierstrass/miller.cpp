#include "core/curve/weierstrass/miller.hpp"

namespace pairslice::core::weierstrass {
namespace {

// p has its x negated.
Fp12 times_line_at(const Fp12& f, const Line<Fp2>& line, const Point<Fp>& p) {
  return times_line(f, materialize(Line<Fp2>{line.constant * p.z, line.x * p.x, line.y * p.y}),
                    Model::current().card.twist);
}

// Doubles t, and returns the tangent.
template <class K>
Line<K> tangent_step(Point<K>& t) {
  const K xx3 = materialize(3 * square(t.x));
  const Doubling<K> doubling = double_point(t);
  t = materialize(doubling.point);
  return {doubling.constant, xx3, doubling.yz2};
}

// Adds q to t, and returns the line through both. The formulas need t to be neither q nor -q, which holds for
// the multiples of a point of order r that a loop meets.
template <class K>
Line<K> chord_step(Point<K>& t, const Point<K>& q) {
  const auto minor = [](const K& a, const K& b, const K& c, const K& d) {
    const K first = a * b;
    return materialize(first - c * d);
  };
  const K constant = minor(t.y, q.x, t.x, q.y);
  const Point<K> u = materialize(Point<K>{t.x * q.z, t.y * q.z, t.z * q.z});
  const K rise = materialize(-(t.z * q.y), u.y);
  const K run = materialize(-(t.z * q.x), u.x);
  const K run2 = materialize(square(run));
  const K run3 = materialize(run2 * run);
  const K g = materialize(u.x * run2);
  const K h = materialize(u.z * square(rise), run3 - 2 * g);
  t = materialize(Point<K>{run * h, minor(rise, g - h, u.y, run3), u.z * run3});
  return {constant, rise, run};
}

// No q is infinity. `ends` gets the multiple of each q that its walk ends on.
Fp12 walk(const Family& family, std::vector<Pair> pairs, std::vector<Point<Fp2>>* ends = nullptr) {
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
    for (std::size_t i = 0; i < pairs.size(); ++i) f = times_line_at(f, tangent_step(walks[i]), pairs[i].p);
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
      f = times_line_at(f, chord_step(walks[i], {pairs[i].q.x, y[i], pairs[i].q.z}), pairs[i].p);
    return state;
  };
  const SignedInteger length = family.sizes(card.seed).loop;
  auto [f, walks] =
      prime::along_digits(prime::signed_digits(length.size, 1), start, tangents, ordinates, chords);
  if (length.negative) f = conjugate(f);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Point<Fp2> t = length.negative ? -walks[i] : walks[i];
    for (const Point<Fp2>& q : family.last_chords(pairs[i].q))
      f = times_line_at(f, chord_step(t, q), pairs[i].p);
    if (ends != nullptr) ends->push_back(t);
  }
  return f;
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

// A chord that meets ±q leaves z = 0, and every later step keeps that. So an end with another z is the true
// multiple.
Fp12 testing_miller_loop(const Family& family, const std::vector<Pair>& pairs, std::vector<Mask>& in_g2) {
  std::vector<Point<Fp2>> ends;
  const Fp12 f = walk(family, pairs, &ends);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Mask failed = is_zero(ends[i].z);
    in_g2.push_back(are_equal(ends[i], family.end_of_loop(pairs[i].q)) & ~failed);
  }
  return f;
}

// With z = |x|, f_{z^2, p} = f_{z, p}^z f_{z, z p}. After the final exponentiation, the power x is the
// Frobenius map. Untwisted, q is (X/w^2 : Y/w^3 : Z), so its lines have the shape of the other kind of twist.
// Scaling q by the conjugate of Y puts one term of each in GF(p).
Fp12 tate_loop(std::vector<Pair> pairs) {
  using Walks = std::vector<Point<Fp>>;
  using State = std::tuple<Fp12, Walks>;
  const Card& card = Model::current().card;
  const Point<Fp> stand_in{Fp::constant(card.g1[0]), Fp::constant(card.g1[1]), Fp::one()};
  Walks start;
  for (auto& [p, q] : pairs) {
    const Mask absent = is_infinity(p);
    start.push_back(select(absent, stand_in, p));
    q = select(absent, Point<Fp2>::infinity(), q);
    const Fp2 scale = materialize(conjugate(q.y));
    q = {materialize(-(q.x * scale)), {norm(q.y), {}}, materialize(q.z * scale)};
  }
  const auto times = [&](const Fp12& f, const Line<Fp>& line, std::size_t i) {
    const Point<Fp2>& q = pairs[i].q;
    return times_line(f, materialize(Line<Fp2>{q.z * line.constant, q.x * line.x, q.y * line.y}),
                      Twist::kDivisive);
  };
  const auto tangents = [&](State state) {
    auto& [f, walks] = state;
    f = square(f);
    for (std::size_t i = 0; i < walks.size(); ++i) f = times(f, tangent_step(walks[i]), i);
    return state;
  };
  const auto half = [&](const State& before, prime::Iteration /*step*/) {
    const Walks& bases = std::get<1>(before);
    const auto signed_bases = [&](int sign) {
      Walks all = bases;
      for (Point<Fp>& p : all) p.y = sign * p.y;
      return all;
    };
    const auto chords = [&](State state, const Walks& terms) {
      auto& [f, walks] = state;
      for (std::size_t i = 0; i < walks.size(); ++i) f = times(f, chord_step(walks[i], terms[i]), i);
      return state;
    };
    const auto [f, ends] = prime::along_digits(prime::signed_digits({card.seed.size}, 1),
                                               State{Fp12::one(), bases}, tangents, signed_bases, chords);
    const Fp12 power = frobenius(std::get<0>(before));
    return State{(card.seed.negative ? conjugate(power) : power) * f, ends};
  };
  return std::get<0>(prime::repeat(2, State{Fp12::one(), start}, half));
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
