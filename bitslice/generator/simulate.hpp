// Runs generated code on 64 lanes, and has the plain product to compare it with.
#pragma once

#include <span>

#include "bitslice/generator/library.hpp"

namespace pairslice::generator {

using Words = std::vector<std::uint64_t>;
// The arrays out, a, b and spill, in that order. Code that goes past the end of one throws.
using Arrays = std::array<std::span<std::uint64_t>, 4>;

Words random_words(int size, std::uint64_t seed);
void run(const Listing& listing, const Arrays& arrays);
void run(const Library& library, RoutineId id, const Arrays& arrays);

// Adds a b to `product`, which must have at least twice the size of a.
void add_plain_product(Words& product, const Words& a, const Words& b, std::size_t planes);
// Throws unless the two polynomials have the same coefficients.
void require_equal(Words found, const Words& expected, int planes = 1);

}  // namespace pairslice::generator
