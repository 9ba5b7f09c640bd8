// The Miller loop of the optimal ate pairing.
#pragma once

#include "core/curve/weierstrass/family.hpp"

namespace pairslice::core::weierstrass {

struct Pair {
  Point<Fp> p;
  Point<Fp2> q;
};

// The product of the Miller values of pairs in G1 and G2, which share the squarings. Factors in GF(p^4) do
// not survive the final exponentiation, so both points may be projective. With p at infinity every line is
// such a factor. (0 : 0 : 0) is no point: it makes every line zero, and so the value, which is never 1.
Fp12 miller_loop(const Family& family, std::vector<Pair> pairs);
// The same for one pair whose points have z = 1, or are infinity, or are zeros.
Fp12 affine_miller_loop(const Family& family, const Pair& pair);
// The same for finite q of the whole twist. It appends whether each lies in G2.
Fp12 testing_miller_loop(const Family& family, const std::vector<Pair>& pairs, std::vector<Mask>& in_g2);
// The product of f_{x^2, p}(q), for each p in G1 and any q of a multiplicative twist, on a BLS12 curve. Zeros
// and infinity count as above.
Fp12 tate_loop(std::vector<Pair> pairs);

}  // namespace pairslice::core::weierstrass
