// What the algorithms in `core` ask of a field, and the algorithms that need nothing more.
#pragma once

#include <bit>
#include <concepts>
#include <functional>
#include <optional>

namespace pairslice::core {

// An element of GF(p^m), in every lane at once. A mask holds one bit a lane and never converts to bool, so an
// algorithm cannot branch on data. Loops are written
//   state = repeat(count, state, [=](State state, auto iteration) { ...; return state; });
// with everything that changes inside `state`.
template <class F>
concept FiniteField =
    !std::convertible_to<typename F::Mask, bool> && requires(F a, typename F::Mask m, int k) {
  { F::zero() } -> std::same_as<F>;
  { F::one() } -> std::same_as<F>;
  { a + a } -> std::same_as<F>;
  { a* a } -> std::same_as<F>;
  { frobenius(a, k) } -> std::same_as<F>;        // a^(p^k)
  { root(a) } -> std::same_as<F>;                // a^(1/p)
  { add_monomial(a, m, k) } -> std::same_as<F>;  // a + m z^k
  { select(m, a, a) } -> std::same_as<F>;
  { is_zero(a) } -> std::same_as<typename F::Mask>;
  { (m & ~m) | (m ^ ~m) } -> std::same_as<typename F::Mask>;
};

template <class F>
concept BinaryField = FiniteField<F> && F::kCharacteristic == 2 && requires(F a, int k) {
  { coefficient(a, k) } -> std::same_as<typename F::Mask>;
};

template <class F>
concept TernaryField = FiniteField<F> && F::kCharacteristic == 3 && requires(F a, F b) {
  { a - b } -> std::same_as<F>;
  { -a } -> std::same_as<F>;
  { sign(a) } -> std::same_as<typename F::Mask>;  // whether the lowest non-zero coefficient is 2
};

// The product in the field of a curve's GT, if F takes it as one operation.
template <FiniteField F, class Tower>
std::optional<Tower> fused_product(const Tower& a, const Tower& b) {
  if constexpr (requires { F::fused_product(a, b); }) return F::fused_product(a, b);
  return std::nullopt;
}

template <BinaryField F>
F square(const F& a) {
  return frobenius(a, 1);
}

template <TernaryField F>
F cube(const F& a) {
  return frobenius(a, 1);
}

// a * ψ(a) * ... * ψ^(n-1)(a) under the operation `combine`, along the binary addition chain for n. ψ is
// `stride` Frobenius maps.
template <class T, class Combine>
T frobenius_chain(const T& a, unsigned n, Combine combine, int stride = 1) {
  T total = a;
  for (int bit = static_cast<int>(std::bit_width(n)) - 2; bit >= 0; --bit) {
    total = combine(total, frobenius(total, stride * static_cast<int>(n >> (bit + 1))));
    if ((n >> bit & 1U) != 0) total = combine(frobenius(total, stride), a);
  }
  return total;
}

// Inverts by the method of Itoh and Tsujii. With b = a^(p + ... + p^(m-1)), the product a b lies in GF(p), so
// for p <= 3 it is its own inverse. Zero maps to zero, and lanes share nothing.
template <FiniteField F>
F invert(const F& a, int degree) {
  const F b = frobenius(frobenius_chain(a, degree - 1, std::multiplies<>()), 1);
  return F::kCharacteristic == 2 ? b : a * b * b;
}

// The half-trace h is the sum of a^(4^i) for 0 <= i <= (m - 1)/2. For odd m, it has h^2 + h = a + Tr(a).
template <BinaryField F>
F half_trace(const F& a, int degree) {
  return frobenius_chain(a, (degree + 1) / 2, std::plus<>(), 2);
}

// For odd m, a^((q - 3)/4), whose exponent is 6 (1 + 9 + ... + 9^((m-3)/2)). Times a, it is a square root of
// a or of -a.
template <TernaryField F>
F inverse_square_root(const F& a, int degree) {
  return cube(frobenius_chain(a * a, (degree - 1) / 2, std::multiplies<>(), 2));
}

}  // namespace pairslice::core
