#include "core/field/recording.hpp"

#include <algorithm>

#include "core/field/field.hpp"

namespace pairslice::core::recording {
namespace {

template <class Result, class... Operands>
Result emit(const Instruction& instruction, const Operands&... operands) {
  for (Recorder* recorder : {operands.recorder...}) {
    if (recorder == nullptr) continue;
    Result result;
    result.recorder = recorder;
    result.id = recorder->emit(instruction, {operands.in(*recorder)...});
    return result;
  }
  throw std::logic_error("this operation needs an operand that is not a constant");
}

Mask constant(bool value) { return {{nullptr, value ? 1 : 0}}; }

}  // namespace

static_assert(BinaryField<Element> && TernaryField<TernaryElement>);

Scalar record_sum(const Scalar& a, const Scalar& b, bool subtract, int characteristic) {
  if (b.recorder == nullptr) {
    const int constant = subtract ? (characteristic - b.id) % characteristic : b.id;
    if (a.recorder == nullptr) return {nullptr, (a.id + constant) % characteristic};
    return constant == 0 ? a : emit<Scalar>({.op = Op::kSum, .value = constant}, a);
  }
  if (a.is(0) && !subtract) return b;
  if (a.recorder == nullptr)
    return emit<Scalar>({.op = Op::kSum, .value = a.id, .step = subtract ? 1 : 0}, b);
  return emit<Scalar>({.op = Op::kSum, .step = subtract ? 2 : 0}, a, b);
}

Scalar record_product(const Scalar& a, const Scalar& b) {
  if (a.is(0) || b.is(1)) return a;
  if (b.is(0) || a.is(1)) return b;
  return emit<Scalar>({.op = Op::kMultiply}, a, b);
}

Scalar record_frobenius(const Scalar& a, int count) {
  if (a.recorder == nullptr || count == 0) return a;
  return emit<Scalar>({.op = Op::kFrobenius, .value = count}, a);
}

Scalar record_root(const Scalar& a) { return a.recorder == nullptr ? a : emit<Scalar>({.op = Op::kRoot}, a); }

Scalar record_monomial(const Scalar& a, const Mask& mask, int power) {
  return mask.is(0) ? a : emit<Scalar>({.op = Op::kAddMonomial, .value = power}, a, mask);
}

Scalar record_select(const Mask& mask, const Scalar& a, const Scalar& b) {
  if (mask.recorder == nullptr) return mask.is(1) ? a : b;
  return emit<Scalar>({.op = Op::kSelect}, mask, a, b);
}

bool record_tower_product(std::span<Scalar* const> coordinates) {
  const auto known = std::ranges::find_if(coordinates, &Scalar::recorder);
  if (known == coordinates.end()) return false;
  Recorder& recorder = *(*known)->recorder;
  recorder.has_tower = true;
  if (!recorder.fuses) return false;
  std::vector<int> values;
  for (const Scalar* coordinate : coordinates) values.push_back(coordinate->in(recorder));
  for (int i = 0; const int value : values) recorder.emit({.op = Op::kSpread, .value = i++}, {value});
  recorder.emit({.op = Op::kTowerProduct});
  for (int i = 0; Scalar * coordinate : coordinates.first(coordinates.size() / 2))
    *coordinate = {&recorder, recorder.emit({.op = Op::kGather, .value = i++})};
  return true;
}

Mask is_zero(const Scalar& a) {
  return a.recorder == nullptr ? constant(a.is(0)) : emit<Mask>({.op = Op::kIsZero}, a);
}

Mask sign(const TernaryElement& a) {
  return a.recorder == nullptr ? constant(a.is(2)) : emit<Mask>({.op = Op::kSign}, a);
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

Mask Input::bit(int index) const {
  return {{recorder, recorder->emit({.op = Op::kLoadBit, .port = port, .value = index})}};
}

Mask Input::bit(int first, Iteration /*iteration*/) const {
  return {{recorder, recorder->emit({.op = Op::kLoadBit, .port = port, .value = first, .step = 1})}};
}

void Output::element(int word, const Scalar& value) const {
  recorder->emit({.op = Op::kStore, .port = port, .value = word}, {value.in(*recorder)});
}

void Output::bit(int index, const Mask& value) const {
  recorder->emit({.op = Op::kStoreBit, .port = port, .value = index}, {value.in(*recorder)});
}

}  // namespace pairslice::core::recording
