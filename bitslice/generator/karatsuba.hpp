// Circuits for products in GF(p)[z] by refined Karatsuba (Bernstein, "Batch binary Edwards"):
//   (a0 + X a1)(b0 + X b1) = (1 + X)(a0 b0 + X a1 b1) - X (a0 - a1)(b0 - b1).
// Those differences are called sums here, as they are for p = 2.
// Index i of an array holds the coefficient of z^i. Array 0 is always the output.
#pragma once

#include <vector>

#include "bitslice/generator/circuit.hpp"

namespace pairslice::generator {

// Array 0 (2 * size words, the last one zero) = array 1 * array 2 (size words each).
// Operands of at most `schoolbook` coefficients are not split further.
Circuit leaf_circuit(int size, int schoolbook);

// A stage is `levels` Karatsuba levels merged into one pass. It cuts an operand into 2^levels limbs of `limb`
// words and needs 3^levels products of limbs. Its circuits handle word 0 of every limb, and run in a loop.
struct Stage {
  int levels = 0;
  int limb = 0;
  [[nodiscard]] int size() const { return limb << levels; }
};

struct Expansion {
  Circuit circuit;  // array 0 = the sums of limbs of array 1
  // Where each product finds its operand: among the sums (array 0), or in place (array 1).
  std::vector<Address> factors;
};
Expansion expand_circuit(Stage stage);

// Where a product of limbs (2 * limb words) goes: at twice its factor's offset, in array 0 for a product of
// plain limbs and in array 1 for one of sums.
inline Address product_address(Address factor) { return {1 - factor.array, 2 * factor.index}; }

// Turns array 0 into the whole product, in place.
Circuit combine_circuit(Stage stage);

}  // namespace pairslice::generator
