#include "core/prime/power.hpp"

#include <algorithm>

namespace pairslice::core::prime {

// Sliding windows over the bits of p from the third up.
Element inverse_square_root(const Element& a) {
  constexpr int kWindow = 5;
  const auto bit = [](int i) { return static_cast<unsigned>(kPrime.at((i + 2) / 64) >> (i + 2) % 64 & 1); };
  std::array<Element, 1 << (kWindow - 1)> odd{settle(a)};
  const Element squared = square_times(odd[0], 1);
  for (std::size_t i = 1; i < odd.size(); ++i) odd.at(i) = settle(odd.at(i - 1) * squared);

  Element power = Element::one();
  int done = 379;  // the bits from here up are in `power`
  for (int high = done - 1; high >= 0; --high) {
    if (bit(high) == 0) continue;
    int low = std::max(high - kWindow + 1, 0);
    while (bit(low) == 0) ++low;
    unsigned window = 0;
    for (int i = high; i >= low; --i) window = 2 * window + bit(i);
    power = (power == Element::one() ? power : square_times(power, done - low)) * odd.at(window / 2);
    done = high = low;
  }
  return settle(square_times(power, done));
}

Element invert(const Element& a) { return settle(square_times(inverse_square_root(a), 2) * a); }

}  // namespace pairslice::core::prime
