// The recording field: a BinaryField whose operations append instructions to a Recorder.
//
// The constants 0 and 1 stay symbolic, so a general formula given a sparse operand records the cheaper
// special case: projective addition with Z = 1 records a mixed addition.
#pragma once

#include <concepts>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "core/recorder.hpp"

namespace pairslice::core::recording {

// Either value number `id` of `recorder`, or with no recorder the constant `id`, 0 or 1.
template <ValueKind kKind>
struct Value {
  Recorder* recorder = nullptr;
  int id = 0;

  [[nodiscard]] bool is(int constant) const { return recorder == nullptr && id == constant; }

  // The value number, recording a constant first if need be.
  int in(Recorder& target) const {
    if (recorder != nullptr) return id;
    if (kKind == ValueKind::kElement) return target.emit({.op = Op::kSum, .value = id});
    return target.emit({.op = Op::kLogic, .value = id != 0 ? kLogicTrue : kLogicFalse});
  }
};

struct Mask : Value<ValueKind::kMask> {};

struct Element : Value<ValueKind::kElement> {
  using Mask = recording::Mask;
  static Element zero() { return {{nullptr, 0}}; }
  static Element one() { return {{nullptr, 1}}; }
};

Element operator+(const Element& a, const Element& b);
Element operator*(const Element& a, const Element& b);
Element frobenius(const Element& a, int count);
Element root(const Element& a);
Element add_monomial(const Element& a, const Mask& mask, int power);
Element select(const Mask& mask, const Element& a, const Element& b);
Mask is_zero(const Element& a);
Mask coefficient(const Element& a, int power);
Mask operator&(const Mask& a, const Mask& b);
Mask operator|(const Mask& a, const Mask& b);
Mask operator^(const Mask& a, const Mask& b);
Mask operator~(const Mask& a);

// Stands for the iteration number of the innermost loop.
struct Iteration {};

// A program's view of one input row. Offsets count 64-bit words for elements, and bits for masks.
struct Input {
  Recorder* recorder;
  std::uint8_t port;

  [[nodiscard]] Element element(int word) const;
  [[nodiscard]] Mask bit(int index) const;
  [[nodiscard]] Mask bit(int first, Iteration /*iteration*/) const;  // bit first + iteration
};

struct Output {
  Recorder* recorder;
  std::uint8_t port;

  void element(int word, const Element& value) const;
  void bit(int index, const Mask& value) const;
};

// Loop state is a value, a tuple of states, or a struct whose parts() returns one.
template <class State, class Visit>
void for_each_value(State&& state, Visit& visit) {
  if constexpr (requires { state.recorder; }) {
    visit(state);
  } else if constexpr (requires { state.parts(); }) {
    for_each_value(state.parts(), visit);
  } else {
    std::apply([&](auto&... part) { (for_each_value(part, visit), ...); }, state);
  }
}

// `count` may be kRunTimeBound.
template <class State, class Body>
State repeat(int count, State state, const Body& body) {
  Recorder* recorder = nullptr;
  auto find_recorder = [&](auto& value) { recorder = value.recorder != nullptr ? value.recorder : recorder; };
  for_each_value(state, find_recorder);
  if (recorder == nullptr) throw std::logic_error("a loop's state is all constants");

  const auto numbers = [&](State values) {
    std::vector<int> ids;
    auto collect = [&](auto& value) { ids.push_back(value.in(*recorder)); };
    for_each_value(values, collect);
    return ids;
  };
  std::vector<int> ids = numbers(state);
  recorder->begin_loop(count, ids);
  auto rebind = [&, next = ids.begin()](auto& value) mutable { value = {{recorder, *next++}}; };
  for_each_value(state, rebind);
  recorder->end_loop(ids, numbers(body(state, Iteration{})));
  return state;
}

// Runs body(output, inputs...) and returns what it recorded. The widths are those of the rows, in words.
template <class Body, class... Widths>
Program record(FieldId field, const Body& body, std::size_t output_words, Widths... input_words) {
  Recorder recorder(field, {static_cast<std::size_t>(input_words)...}, {output_words});
  [&]<std::size_t... kPort>(std::index_sequence<kPort...>) {
    body(Output{&recorder, 0}, Input{&recorder, kPort}...);
  }
  (std::index_sequence_for<Widths...>{});
  return recorder.finish();
}

}  // namespace pairslice::core::recording
