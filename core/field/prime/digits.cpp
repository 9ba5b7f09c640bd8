#include "core/field/prime/digits.hpp"

#include <algorithm>
#include <cstdlib>

namespace pairslice::core::prime {
namespace {

// A doubling counts as 2 and an addition as 3. A table starts with one doubling.
std::ptrdiff_t chain_cost(const Digits& digits) {
  const int table = table_size(digits);
  return 2 * (std::ssize(digits) + (table > 1 ? 1 : 0)) +
         3 * (table + std::ssize(digits) - std::ranges::count(digits, 0));
}

}  // namespace

Digits window_digits(const Integer& n, int width) {
  Digits digits;
  for (int top = bit_length(n) - 1; top >= 0;) {
    const int size = bits_from(n, top) % 2 == 0 ? 1 : std::min(width, top + 1);
    const auto window = static_cast<unsigned>(bits_from(n, top + 1 - size) % (1U << size));
    const int zeros = window == 0 ? 0 : std::countr_zero(window);
    if (!digits.empty()) digits.resize(digits.size() + size - zeros - 1);
    digits.push_back(static_cast<int>(window >> zeros));
    top -= size - zeros;
  }
  return digits;
}

Digits signed_digits(const Integer& n, int width) {
  Digits digits;
  for (Integer rest = n; rest != Integer{}; rest = divide(plus(rest, -digits.back()), 2).quotient) {
    const int low = static_cast<int>(rest[0] % (2U << width));
    digits.push_back(low % 2 == 0 ? 0 : low < 1 << width ? low : low - (2 << width));
  }
  std::ranges::reverse(digits);
  if (digits.size() > 2 && digits[0] == 1 && digits[1] == 0 && digits[2] == -1) {
    digits.erase(digits.begin());
    digits[0] = digits[1] = 1;
  }
  return digits;
}

Digits shortest(Digits (*recode)(const Integer& n, int width), const Integer& n) {
  Digits best = recode(n, 1);
  for (int width = 2; width <= 6; ++width) {
    if (Digits digits = recode(n, width); chain_cost(digits) < chain_cost(best)) best = std::move(digits);
  }
  return best;
}

int table_size(const Digits& digits) {
  return std::abs(std::ranges::max(digits, {}, [](int digit) { return std::abs(digit); })) / 2 + 1;
}

}  // namespace pairslice::core::prime
