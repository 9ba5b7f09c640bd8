// A product in F ⊗ R, from several in S ⊗ R, where S is a subfield of F and R any algebra.
#pragma once

#include "bitslice/generator/library.hpp"
#include "bitslice/generator/small_field.hpp"

namespace pairslice::generator {

// An element has `width` coefficients for each coordinate in F, one coordinate after the other.
struct Descent {
  SmallField field, subfield;
  int width = 0;
  // Product i is of the sums of a_j forms[i][j] and b_j forms[i][j], where a_j and b_j are coordinates over
  // S.
  std::vector<std::vector<Vector>> forms;
  // If set, products come twice as wide, and are reduced by y^width = wrap.
  Vector wrap = {};
};

// A routine for out = a b, which calls `inner` for each product in the subfield. The output of `inner`
// overlaps nothing, but this routine's may be a or b.
RoutineId descend(Library& library, const std::string& name, const Descent& descent, RoutineId inner);
// The same routine, but each leaf forms its own sums. That takes more gates, and fewer stores.
RoutineId descend(Library& library, const std::string& name, const Descent& descent, const Circuit& leaf);

}  // namespace pairslice::generator
