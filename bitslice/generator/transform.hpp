// Products of polynomials through their spectra, for the base fields of the η_T pairings.
//
// The pairings' towers only extend the constants: GF(q^4) = GF(16)[z] / f and GF(q^6) = GF(729)[z] / f. Each
// spectrum's entries contain those constants, so a product in the tower splits into as many products of
// spectra as its degree.
#pragma once

#include "bitslice/generator/library.hpp"
#include "bitslice/generator/small_field.hpp"

namespace pairslice::generator {

struct Transform {
  SmallField tower;
  std::vector<int> tower_order;  // for each coordinate of core's tower, that of `tower`
  int operand = 0;               // coefficients, and so the next two
  int spectrum = 0;
  int product = 0;

  RoutineId spread = 0;  // out = the spectrum of the operand a
  RoutineId gather = 0;  // out = the product with the spectrum a, which is destroyed
  // These take spectra, and destroy a. The second takes one for each coordinate, side by side.
  RoutineId multiply = 0;  // out = out a
  RoutineId multiply_in_tower = 0;
};

Transform binary_transform(Library& library);
Transform ternary_transform(Library& library);

}  // namespace pairslice::generator
