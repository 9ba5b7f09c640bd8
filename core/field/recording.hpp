// The recording fields, whose operations append instructions to a Recorder.
//
// The constants of GF(p) stay symbolic, so a general formula given a sparse operand records the cheaper
// special case: projective addition with Z = 1 records a mixed addition.
#pragma once

#include <concepts>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "core/field/fields.hpp"
#include "core/ir/recorder.hpp"

namespace pairslice::core::recording {

// This is the value numbered `id` in `recorder`. Without a recorder, it is the constant `id`.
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

using Scalar = Value<ValueKind::kElement>;

Scalar record_sum(const Scalar& a, const Scalar& b, bool subtract, int characteristic);
Scalar record_product(const Scalar& a, const Scalar& b);
Scalar record_frobenius(const Scalar& a, int count);
Scalar record_root(const Scalar& a);
Scalar record_monomial(const Scalar& a, const Mask& mask, int power);
Scalar record_select(const Mask& mask, const Scalar& a, const Scalar& b);
// Records a product in the tower as one operation, and returns true, if the recorder fuses those.
// `coordinates` are those of one factor and then of the other. The first factor's become the product's.
bool record_tower_product(std::span<Scalar* const> coordinates);

// Loop state is a value, a tuple or a vector of states, or a struct whose parts() returns one.
template <class State, class Visit>
void for_each_value(State&& state, Visit& visit) {
  if constexpr (requires { state.parts(); }) {
    for_each_value(state.parts(), visit);
  } else if constexpr (requires { std::tuple_size<std::remove_cvref_t<State>>::value; }) {
    std::apply([&](auto&... part) { (for_each_value(part, visit), ...); }, state);
  } else if constexpr (requires { state.begin(); }) {
    for (auto& part : state) for_each_value(part, visit);
  } else {
    visit(state);
  }
}

// An element of a field of characteristic kP.
template <int kP>
struct ElementOf : Scalar {
  using Mask = recording::Mask;
  static constexpr int kCharacteristic = kP;
  static ElementOf zero() { return {{nullptr, 0}}; }
  static ElementOf one() { return {{nullptr, 1}}; }

  friend ElementOf operator+(const ElementOf& a, const ElementOf& b) { return {record_sum(a, b, false, kP)}; }
  friend ElementOf operator-(const ElementOf& a, const ElementOf& b) {
    return {record_sum(a, b, kP != 2, kP)};
  }
  friend ElementOf operator-(const ElementOf& a) { return zero() - a; }
  friend ElementOf operator*(const ElementOf& a, const ElementOf& b) {
    if (a.is(2) || b.is(2)) return -(a.is(2) ? b : a);
    return {record_product(a, b)};
  }
  friend ElementOf frobenius(const ElementOf& a, int count) { return {record_frobenius(a, count)}; }
  friend ElementOf root(const ElementOf& a) { return {record_root(a)}; }
  friend ElementOf add_monomial(const ElementOf& a, const Mask& mask, int power) {
    return {record_monomial(a, mask, power)};
  }
  friend ElementOf select(const Mask& mask, const ElementOf& a, const ElementOf& b) {
    return {record_select(mask, a, b)};
  }

  template <class Tower>
  static std::optional<Tower> fused_product(Tower a, Tower b) {
    std::vector<Scalar*> coordinates;
    auto collect = [&](Scalar& value) { coordinates.push_back(&value); };
    for_each_value(std::tie(a, b), collect);
    return record_tower_product(coordinates) ? std::optional(a) : std::nullopt;
  }
};

using Element = ElementOf<2>;
using TernaryElement = ElementOf<3>;

Mask is_zero(const Scalar& a);
Mask coefficient(const Element& a, int power);
Mask sign(const TernaryElement& a);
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

  template <class F = Element>
  [[nodiscard]] F element(int word) const {
    return {{recorder, recorder->emit({.op = Op::kLoad, .port = port, .value = word})}};
  }
  [[nodiscard]] Mask bit(int index) const;
  [[nodiscard]] Mask bit(int first, Iteration /*iteration*/) const;  // bit first + iteration
};

struct Output {
  Recorder* recorder;
  std::uint8_t port;

  void element(int word, const Scalar& value) const;
  void bit(int index, const Mask& value) const;
};

// Records a loop that replaces `state` by body(state, iteration) `count` times. `count` may be kRunTimeBound.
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
  recorder->assign(ids, numbers(body(state, Iteration{})));
  recorder->end_loop();
  return state;
}

// Runs body(output, inputs...) and returns what it recorded. The widths are those of the rows, in words.
template <class Body, class... Widths>
Program record(FieldId field, const Body& body, std::size_t output_words, Widths... input_words) {
  const auto run = [&]<std::size_t... kPort>(bool fuses, std::index_sequence<kPort...>) {
    Recorder recorder(shape_of(field), {static_cast<std::size_t>(input_words)...}, {output_words});
    recorder.fuses = fuses;
    body(Output{&recorder, 0}, Input{&recorder, kPort}...);
    return std::pair{recorder.finish(), recorder.has_tower};
  };
  auto [program, has_tower] = run(false, std::index_sequence_for<Widths...>{});
  if (!has_tower) return std::move(program);
  Listing listing = program.listing();
  listing.fused = std::make_shared<Program>(run(true, std::index_sequence_for<Widths...>{}).first);
  return {field, program.input_words, program.output_words, std::move(listing)};
}

}  // namespace pairslice::core::recording
