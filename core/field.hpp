// What the algorithms in `core` ask of a field, and the algorithms that need nothing more.
#pragma once

#include <bit>
#include <concepts>

namespace pairslice::core {

// An element of GF(2^m), in every lane at once. A mask holds one bit a lane and never converts to bool, so an
// algorithm cannot branch on data. Loops are written
//   state = repeat(count, state, [=](State state, auto iteration) { ...; return state; });
// with everything that changes inside `state`.
template <class F>
concept BinaryField =
    !std::convertible_to<typename F::Mask, bool> && requires(F a, typename F::Mask m, int k) {
  { F::zero() } -> std::same_as<F>;
  { F::one() } -> std::same_as<F>;
  { a + a } -> std::same_as<F>;
  { a* a } -> std::same_as<F>;
  { frobenius(a, k) } -> std::same_as<F>;        // a^(2^k)
  { root(a) } -> std::same_as<F>;                // a^(1/2)
  { add_monomial(a, m, k) } -> std::same_as<F>;  // a + m z^k
  { select(m, a, a) } -> std::same_as<F>;
  { is_zero(a) } -> std::same_as<typename F::Mask>;
  { coefficient(a, k) } -> std::same_as<typename F::Mask>;
  { (m & ~m) | (m ^ ~m) } -> std::same_as<typename F::Mask>;
};

template <class T>
T square(const T& a) {
  return frobenius(a, 1);
}

// a * φ(a) * ... * φ^(n-1)(a) under the operation `combine`, along the binary addition chain for n.
template <class T, class Combine>
T frobenius_chain(const T& a, unsigned n, Combine combine) {
  T total = a;
  for (int bit = static_cast<int>(std::bit_width(n)) - 2; bit >= 0; --bit) {
    total = combine(total, frobenius(total, static_cast<int>(n >> (bit + 1))));
    if ((n >> bit & 1U) != 0) total = combine(frobenius(total, 1), a);
  }
  return total;
}

// Itoh–Tsujii: a^-1 = (a^(2^(m-1) - 1))^2. Zero maps to zero, and lanes share nothing.
template <BinaryField F>
F invert(const F& a, int degree) {
  return square(frobenius_chain(a, degree - 1, [](const F& x, const F& y) { return x * y; }));
}

// h = the sum of a^(4^i) for 0 <= i <= (m - 1)/2. For odd m, h^2 + h = a + Tr(a).
template <BinaryField F>
F half_trace(const F& a, int degree) {
  return repeat((degree - 1) / 2, a, [=](const F& h, auto /*iteration*/) { return frobenius(h, 2) + a; });
}

}  // namespace pairslice::core
