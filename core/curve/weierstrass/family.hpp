// What differs between families of pairing curves. Every function is for Model::current().
#pragma once

#include <vector>

#include "core/curve/weierstrass/point.hpp"
#include "core/curve/weierstrass/tower.hpp"

namespace pairslice::core::weierstrass {

// What a family's polynomials give for a seed.
struct Sizes {
  Integer p, r;
  SignedInteger loop;  // the length of the optimal ate pairing's Miller loop
};

template <class K>
struct Subgroup {
  // Whether a finite point of the curve lies in the subgroup of order r. It is null if all do.
  Mask (*contains)(const Point<K>& p);
  // Maps the curve into it by a homomorphism, and leaves a row of zeros as it is. Only hashing needs this.
  Point<K> (*clear_cofactor)(const Point<K>& p);
};

struct Family {
  Sizes (*sizes)(Seed seed);
  // The points that the Miller loop adds to its multiple of q at the end.
  std::vector<Point<Fp2>> (*last_chords)(const Point<Fp2>& q);
  // Where the loop ends after those, exactly if q lies in G2.
  Point<Fp2> (*end_of_loop)(const Point<Fp2>& q);
  // A cube root of 1 modulo r, other than 1.
  SignedInteger (*cube_root)(Seed seed);
  // Raises an element of the cyclotomic subgroup to a multiple of (p^4 - p^2 + 1)/r, by a factor prime to r.
  Fp12 (*hard_part)(const Fp12& m);
  Subgroup<Fp> g1;
  Subgroup<Fp2> g2;
  // If not null, f_{x^2, p}(q) is a pairing for p in G1, and this gives the factor by which clearing
  // multiplies G2.
  SignedInteger (*clearing_factor)(Seed seed) = nullptr;
};

}  // namespace pairslice::core::weierstrass
