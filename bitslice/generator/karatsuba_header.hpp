// A Karatsuba multiplier over GF(2) as C++, for bitslice/karatsuba.hpp, with the maps of a field's bases.
#pragma once

#include <string>

#include "bitslice/generator/listing.hpp"

namespace pairslice::generator {

struct KaratsubaRequest {
  std::string name = "Circuits";
  Machine machine;
  int leaf = 0;
  int schoolbook = 5;
  std::vector<int> stages;  // levels in each, innermost first
  int normal = 0;           // a degree
  std::vector<int> polynomial;
};

std::string karatsuba_header(const KaratsubaRequest& request);

}  // namespace pairslice::generator
