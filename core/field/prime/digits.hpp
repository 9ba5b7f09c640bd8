// Addition chains for fixed exponents, as digits in base 2.
#pragma once

#include <vector>

#include "core/field/prime/integer.hpp"

namespace pairslice::core::prime {

// The highest digit comes first, and is positive. Each is zero or odd.
using Digits = std::vector<int>;

// Sliding windows: every digit is below 2^width. `n` must not be zero.
Digits window_digits(const Integer& n, int width);
// The same for groups where inverses are free, with digits of either sign. Width 1 gives the non-adjacent
// form, except that a start of 1, 0, -1 becomes 1, 1.
Digits signed_digits(const Integer& n, int width);
// Whichever width from 1 to 6 takes the fewest additions, with those that fill a table of the odd multiples.
Digits shortest(Digits (*recode)(const Integer& n, int width), const Integer& n);
// How many odd multiples the digits need.
int table_size(const Digits& digits);

}  // namespace pairslice::core::prime
