// Runs listings on 64 random lanes and compares them with the plain product. A mismatch throws.
#pragma once

#include <vector>

#include "bitslice/generator/bases.hpp"
#include "bitslice/generator/karatsuba.hpp"
#include "bitslice/generator/transform.hpp"

namespace pairslice::generator {

void verify_leaf(const Listing& leaf, int size, int planes = 1);
void verify_stage(Stage stage, const Listing& expand, const std::vector<Address>& factors,
                  const Listing& combine, int planes = 1);
void verify_normal_maps(const NormalMaps& maps, int degree, int size);
void verify_polynomial_maps(const PolynomialMaps& maps, const std::vector<int>& exponents);
void verify_transform(const Library& library, const Transform& transform);

}  // namespace pairslice::generator
