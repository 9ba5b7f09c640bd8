#include "core/field/prime/power.hpp"

#include <map>
#include <stdexcept>
#include <vector>

#include "core/field/prime/digits.hpp"
#include "core/field/prime/ledger.hpp"

namespace pairslice::core::prime {
namespace {

// Powers of one element, where an exponent that is a few steps from an earlier one is reached from there.
class Powers {
 public:
  explicit Powers(const Element& a) : known_{{0, Element::one()}, {1, materialize(a)}} {}

  Element get(std::uint64_t n) {
    if (known_.contains(n)) return known_.at(n);
    const Element a = known_.at(1);
    if (!is_near(n)) return known_[n] = power(a, {n});
    const Element earlier = get(before(n));
    return known_[n] = n % 2 == 0 ? square_times(earlier, 1) : materialize(earlier * a);
  }

 private:
  // The step before n in its binary addition chain.
  static std::uint64_t before(std::uint64_t n) { return n % 2 == 0 ? n / 2 : n - 1; }

  [[nodiscard]] bool is_near(std::uint64_t n) const {
    for (int steps = 0; steps < 8 && !known_.contains(n); ++steps) n = before(n);
    return known_.contains(n);
  }

  std::map<std::uint64_t, Element> known_;
};

// Raises a to the power p/4, rounded down, by Horner's rule in a base z that 4 divides. Powers by z are
// cheap, and where p is a polynomial in z, the digits differ by little. The last step has the base z/4.
Element quarter_power(const Element& a, const Integer& p, std::uint64_t z) {
  Powers powers(a);
  Division split = divide(p, z);
  const Element last = powers.get(split.remainder / 4);
  std::vector<std::uint64_t> digits;
  while (split.quotient != Integer{}) {
    split = divide(split.quotient, z);
    digits.push_back(split.remainder);
  }
  Element result = powers.get(digits.back());
  for (std::size_t i = digits.size() - 1; i-- > 0;) {
    const Element shifted = power(result, {z});
    result = shifted * powers.get(digits[i]);
  }
  return materialize(power(result, {z / 4}) * last);
}

}  // namespace

Element power(const Element& a, const Integer& exponent) {
  const Digits digits = shortest(window_digits, exponent);
  std::vector<Element> odd{materialize(a)};
  const Element squared = square_times(odd[0], 1);
  while (std::ssize(odd) < table_size(digits)) odd.push_back(materialize(odd.back() * squared));

  Element result = odd.at(digits[0] / 2);
  int doublings = 0;
  for (const int digit : std::span(digits).subspan(1)) {
    ++doublings;
    if (digit != 0) result = square_times(result, std::exchange(doublings, 0)) * odd.at(digit / 2);
  }
  return materialize(square_times(result, doublings));
}

Element inverse_square_root(const Element& a) {
  const PrimeField& field = Ledger::current().field();
  if (field.p[0] % 4 != 3) throw std::logic_error("this square root needs p = 3 mod 4");
  if (field.base != 0 && field.base % 4 == 0) return quarter_power(a, field.p, field.base);
  return power(a, divide(field.p, 4).quotient);
}

Element invert(const Element& a) {
  const Integer& p = Ledger::current().field().p;
  if (p[0] % 4 != 3) return power(a, plus(p, -2));
  return materialize(square_times(inverse_square_root(a), 2) * a);
}

}  // namespace pairslice::core::prime
