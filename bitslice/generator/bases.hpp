// The linear maps around a product in GF(2^m). Each reads array 1 and writes array 0, which must not overlap.
//
// Where 2m + 1 is a prime and ζ its root of unity, β_i = ζ^i + ζ^-i for i = 1..m is the type-2 optimal normal
// basis. An element holds the coefficient of β_(2^c) in word c, so squaring rotates it. A factor holds the
// coefficient of β_1^(c + 1) there, and factors multiply as polynomials (Shokrollahi). A product can also
// become a factor directly, as in Bernstein and Lange's optimal polynomial bases.
#pragma once

#include <vector>

#include "bitslice/generator/listing.hpp"

namespace pairslice::generator {

// The i of each word's β_i. Throws if the degree has no such basis.
std::vector<int> normal_indices(int degree);

// Factors are padded with zeros to `size` words.
struct NormalMaps {
  Listing to_factor;         // of an element
  Listing reduce;            // a product of factors, to an element
  Listing reduce_to_factor;  // the same, to a factor
};
NormalMaps normal_maps(int degree, int size, const Machine& machine);

// Modulo the polynomial with these exponents, highest first.
struct PolynomialMaps {
  Listing reduce;
  Listing square;
};
PolynomialMaps polynomial_maps(const std::vector<int>& exponents, const Machine& machine);

}  // namespace pairslice::generator
