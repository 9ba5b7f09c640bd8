#include "core/recording.hpp"

#include "core/field.hpp"

namespace pairslice::core::recording {
namespace {

template <class Result, class... Operands>
Result emit(const Instruction& instruction, const Operands&... operands) {
  for (Recorder* recorder : {operands.recorder...}) {
    if (recorder != nullptr) return {{recorder, recorder->emit(instruction, {operands.in(*recorder)...})}};
  }
  throw std::logic_error("this operation needs an operand that is not a constant");
}

Mask constant(bool value) { return {{nullptr, value ? 1 : 0}}; }

}  // namespace

static_assert(BinaryField<Element>);

Element operator+(const Element& a, const Element& b) {
  if (a.is(0)) return b;
  if (b.is(0)) return a;
  if (a.is(1) && b.is(1)) return Element::zero();
  if (a.is(1) || b.is(1)) return emit<Element>({.op = Op::kSum, .value = 1}, a.is(1) ? b : a);
  return emit<Element>({.op = Op::kSum}, a, b);
}

Element operator*(const Element& a, const Element& b) {
  if (a.is(0) || b.is(1)) return a;
  if (b.is(0) || a.is(1)) return b;
  return emit<Element>({.op = Op::kMultiply}, a, b);
}

Element frobenius(const Element& a, int count) {
  if (a.recorder == nullptr || count == 0) return a;
  return emit<Element>({.op = Op::kFrobenius, .value = count}, a);
}

Element root(const Element& a) { return a.recorder == nullptr ? a : emit<Element>({.op = Op::kRoot}, a); }

Element add_monomial(const Element& a, const Mask& mask, int power) {
  return mask.is(0) ? a : emit<Element>({.op = Op::kAddMonomial, .value = power}, a, mask);
}

Element select(const Mask& mask, const Element& a, const Element& b) {
  if (mask.recorder == nullptr) return mask.is(1) ? a : b;
  return emit<Element>({.op = Op::kSelect}, mask, a, b);
}

Mask is_zero(const Element& a) {
  return a.recorder == nullptr ? constant(a.is(0)) : emit<Mask>({.op = Op::kIsZero}, a);
}

Mask coefficient(const Element& a, int power) {
  if (a.recorder == nullptr) return constant(a.is(1) && power == 0);
  return emit<Mask>({.op = Op::kCoefficient, .value = power}, a);
}

Mask operator&(const Mask& a, const Mask& b) {
  if (a.is(0) || b.is(1)) return a;
  if (b.is(0) || a.is(1)) return b;
  return emit<Mask>({.op = Op::kLogic, .value = kLogicAnd}, a, b);
}

Mask operator|(const Mask& a, const Mask& b) {
  if (a.is(1) || b.is(0)) return a;
  if (b.is(1) || a.is(0)) return b;
  return emit<Mask>({.op = Op::kLogic, .value = kLogicOr}, a, b);
}

Mask operator^(const Mask& a, const Mask& b) {
  if (a.recorder == nullptr && b.recorder == nullptr) return constant(a.id != b.id);
  return emit<Mask>({.op = Op::kLogic, .value = kLogicXor}, a, b);
}

Mask operator~(const Mask& a) {
  return a.recorder == nullptr ? constant(a.is(0)) : emit<Mask>({.op = Op::kLogic, .value = kLogicNot}, a);
}

Element Input::element(int word) const {
  return {{recorder, recorder->emit({.op = Op::kLoad, .port = port, .value = word})}};
}

Mask Input::bit(int index) const {
  return {{recorder, recorder->emit({.op = Op::kLoadBit, .port = port, .value = index})}};
}

Mask Input::bit(int first, Iteration /*iteration*/) const {
  return {{recorder, recorder->emit({.op = Op::kLoadBit, .port = port, .value = first, .step = 1})}};
}

void Output::element(int word, const Element& value) const {
  recorder->emit({.op = Op::kStore, .port = port, .value = word}, {value.in(*recorder)});
}

void Output::bit(int index, const Mask& value) const {
  recorder->emit({.op = Op::kStoreBit, .port = port, .value = index}, {value.in(*recorder)});
}

}  // namespace pairslice::core::recording
