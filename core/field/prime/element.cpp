#include "core/field/prime/element.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "core/field/prime/ledger.hpp"

namespace pairslice::core::prime {
namespace {

// The sum of two forms, or nothing if it has too many terms for one instruction.
std::optional<Element> merge(const Element& a, const Element& b) {
  Element sum{.wide = a.wide};
  for (int i = 0, j = 0; i < a.size || j < b.size;) {
    const bool from_a = j == b.size || (i < a.size && a.terms[i].id <= b.terms[j].id);
    Element::Term term = from_a ? a.terms[i++] : b.terms[j++];
    if (from_a && j < b.size && b.terms[j].id == term.id) term.factor += b.terms[j++].factor;
    if (term.factor == 0) continue;
    if (sum.size == kMaxSources) return std::nullopt;
    sum.terms[sum.size++] = term;
  }
  return sum.size == 0 ? Element::zero() : sum;
}

Element scaled(int factor, Element a) {
  for (int i = 0; i < a.size; ++i) a.terms[i].factor *= factor;
  return a;
}

// The element's value, if that is a small integer.
std::optional<int> integer(const Element& a) {
  if (a.size == 0) return 0;
  if (a.size == 1 && a.terms[0].id == Element::kOneId) return a.terms[0].factor;
  return std::nullopt;
}

double size_of(int id) { return Ledger::current().bounds(Element::of(id)).above; }

Mask mask_of(Op op, const Element& a) {
  Ledger& ledger = Ledger::current();
  return {{&ledger.recorder(), ledger.recorder().emit({.op = op}, {ledger.value(a)})}};
}

}  // namespace

Element Element::constant(const Integer& value) { return Ledger::current().constant(value); }

// Tries ever more costly ways of making the sum fit one instruction.
Element operator+(const Element& a, const Element& b) {
  if (a.size == 0 || b.size == 0) return a.size == 0 ? b : a;
  if (a.wide != b.wide) return a.wide ? materialize(a) + b : a + materialize(b);
  Ledger& ledger = Ledger::current();
  Element longer = a.size >= b.size ? a : b;
  Element shorter = a.size >= b.size ? b : a;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const std::optional<Element> sum = merge(longer, shorter);
    if (sum && ledger.fits(*sum)) return *sum;
    if (sum && sum->wide && !ledger.in_range(*sum)) break;
    longer = ledger.collapse(longer);
    if (attempt != 0 || shorter.size > 2) shorter = ledger.collapse(shorter);
  }
  if (!a.wide) throw std::logic_error("two elements do not fit a sum");
  const Element first = materialize(longer);
  return first + materialize(shorter);
}

Element operator*(int factor, const Element& a) {
  if (factor == 0) return Element::zero();
  Ledger& ledger = Ledger::current();
  if (const Element product = scaled(factor, a); ledger.fits(product)) return product;
  if (const Element product = scaled(factor, materialize(a)); ledger.fits(product)) return product;
  return scaled(factor, Element::of(ledger.value(a, LazyLimits::kTrimmed)));
}

Element operator*(const Element& a, const Element& b) {
  if (const auto factor = integer(a)) return *factor * b;
  if (const auto factor = integer(b)) return *factor * a;
  Ledger& ledger = Ledger::current();
  const int x = ledger.operand(a);
  const int y = ledger.operand(b);
  return Element::of(ledger.emit({.op = Op::kProduct}, {x, y}, {size_of(x) * size_of(y), 0, 1, 0}), true);
}

Element square_times(const Element& a, int count) {
  if (count == 0) return a;
  Ledger& ledger = Ledger::current();
  const int x = ledger.operand(a);
  // An operand's square is below 2.01 p, and so is the square of that.
  const double most = std::max(size_of(x), count == 1 ? 0 : 2.01);
  return Element::of(ledger.emit({.op = Op::kSquare, .value = count}, {x},
                                 {LazyLimits::kReduction + most * most / ledger.limits().radix}));
}

std::pair<Element, Element> complex_product(const Element& a, const Element& b, const Element& c,
                                            const Element& d) {
  if (integer(a) || integer(b) || integer(c) || integer(d)) {
    const std::array products{a * c, b * d, a * d, b * c};
    return {products[0] - products[1], products[2] + products[3]};
  }
  Ledger& ledger = Ledger::current();
  const std::array s{ledger.operand(a), ledger.operand(b), ledger.operand(c), ledger.operand(d)};
  const auto size = [&](int i, int j) { return size_of(s.at(i)) * size_of(s.at(j)); };
  const Instruction in{.op = Op::kComplexProduct};
  const Bounds real_bounds{size(0, 2), size(1, 3), 1, 1};
  const int real = s[0] == s[2] && s[1] == s[3] ? ledger.emit(in, {s[0], s[1]}, real_bounds)
                                                : ledger.emit(in, {s[0], s[1], s[2], s[3]}, real_bounds);
  ledger.vouch(real + 1, {size(0, 3) + size(1, 2), 0, 2, 0});
  return {Element::of(real, true), Element::of(real + 1, true)};
}

Element materialize(const Element& a) { return integer(a) ? a : Element::of(Ledger::current().value(a)); }

Element materialize(const Element& wide, const Element& addend) {
  if (const auto fused = Ledger::current().reduce_and_add(wide, addend)) return Element::of(*fused);
  return materialize(wide + addend);
}

Element share(const Element& a) { return a.wide ? Ledger::current().collapse(a) : a; }

Element select(const Mask& mask, const Element& a, const Element& b) {
  if (mask.recorder == nullptr) return mask.is(1) ? a : b;
  if (a == b) return a;
  Ledger& ledger = Ledger::current();
  const int x = ledger.value(a);
  const int y = ledger.value(b);
  return Element::of(ledger.emit({.op = Op::kSelect}, {mask.id, x, y}, {std::max(size_of(x), size_of(y))}));
}

Mask is_zero(const Element& a) { return mask_of(Op::kIsZero, a); }
Mask is_odd(const Element& a) { return mask_of(Op::kSign, a); }

}  // namespace pairslice::core::prime
