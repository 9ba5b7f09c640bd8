// Rows, loops and programs over the recording field for GF(p).
#pragma once

#include <map>
#include <vector>

#include "core/field/prime/digits.hpp"
#include "core/field/prime/ledger.hpp"

namespace pairslice::core::prime {

using recording::for_each_value;
using recording::Input;
using recording::Iteration;
using recording::Output;

// A row starts with the elements of a struct's parts(), in order. `first` skips that many elements.
template <class Parts>
Parts read(Input row, int first = 0) {
  Parts parts;
  auto load = [&, word = first * Ledger::current().field().words](Element& element) mutable {
    const Instruction in{.op = Op::kLoad, .port = row.port, .value = word};
    element = Element::of(Ledger::current().emit(in, {}, {LazyLimits::kTrimmed}));
    word += Ledger::current().field().words;
  };
  for_each_value(parts, load);
  return parts;
}

template <class Parts>
void write(Output row, Parts parts, int first = 0) {
  auto store = [&, word = first * Ledger::current().field().words](const Element& element) mutable {
    row.recorder->emit({.op = Op::kStore, .port = row.port, .value = word},
                       {Ledger::current().value(element)});
    word += Ledger::current().field().words;
  };
  for_each_value(parts, store);
}

template <class Parts>
requires requires(Parts parts) { parts.parts(); }
Parts materialize(Parts parts) {
  auto compute = [](Element& element) { element = materialize(element); };
  for_each_value(parts, compute);
  return parts;
}

// An open loop. Its state enters every iteration below LazyLimits::state, so the bounds recorded for one hold
// for all.
template <class State>
class Loop {
 public:
  Loop(int count, const State& start) : state(start), ids_(values(start)) {
    ledger_.recorder().begin_loop(count, ids_);
    ledger_.forget();
    auto rebind = [this, id = ids_.begin()](Element& element) mutable {
      ledger_.vouch(*id, {ledger_.limits().state});
      element = Element::of(*id++);
    };
    for_each_value(state, rebind);
  }

  void update(const State& next) {
    ledger_.recorder().assign(ids_, values(next));
    ledger_.forget();
  }

  State state;

 private:
  std::vector<int> values(State parts) {
    std::vector<int> ids;
    auto collect = [&](const Element& element) {
      ids.push_back(ledger_.value(element, ledger_.limits().state));
    };
    for_each_value(parts, collect);
    return ids;
  }

  Ledger& ledger_ = Ledger::current();
  std::vector<int> ids_;
};

// Records a loop that replaces `state` by body(state, iteration) `count` times. `count` may be kRunTimeBound.
template <class State, class Body>
State repeat(int count, const State& start, const Body& body) {
  Loop<State> loop(count, start);
  loop.update(body(loop.state, Iteration{}));
  Ledger::current().recorder().end_loop();
  return loop.state;
}

// Records left-to-right powering, from a state that stands for the highest digit. For each later digit it
// applies `twice`, and then add(state, term(digit)) unless the digit is zero. `add` is recorded only once.
template <class State, class Twice, class Term, class Add>
State along_digits(const Digits& digits, const State& start, const Twice& twice, const Term& term,
                   const Add& add) {
  const std::span later = std::span(digits).subspan(1);
  std::map<int, std::vector<int>> iterations;  // by digit
  std::vector<int> adding;
  for (int i = 0; i < std::ssize(later); ++i) {
    if (later[i] == 0) continue;
    iterations[later[i]].push_back(i);
    adding.push_back(i);
  }

  // Where the digits differ, their term is a part of the loop's state.
  std::vector<decltype(term(1))> chosen;
  if (iterations.size() > 1) chosen.push_back(term(1));
  Recorder& recorder = Ledger::current().recorder();
  Loop loop(static_cast<int>(later.size()), std::tuple{start, chosen});
  const State& state = std::get<0>(loop.state);
  chosen = std::get<1>(loop.state);
  const auto only_in = [&](const std::vector<int>& pattern, const auto& next) {
    recorder.begin_pattern(pattern);
    loop.update(next());
    recorder.end_loop();
  };
  loop.update({twice(state), chosen});
  for (const auto& each : iterations) {
    if (!chosen.empty())
      only_in(each.second, [&] { return std::tuple{state, std::vector(1, term(each.first))}; });
  }
  if (!adding.empty())
    only_in(adding, [&] {
      return std::tuple{add(state, chosen.empty() ? term(later[adding[0]]) : chosen[0]), chosen};
    });
  recorder.end_loop();
  return state;
}

// Runs body(output, inputs) and returns what it recorded. The widths are those of the rows, in words.
template <class Body>
Program record(FieldId field, const Body& body, std::size_t output_words,
               const std::vector<std::size_t>& input_words) {
  Recorder recorder(shape_of(field), input_words, {output_words});
  const Ledger ledger(recorder, field_of(field));
  std::vector<Input> inputs;
  while (inputs.size() < input_words.size())
    inputs.push_back({&recorder, static_cast<std::uint8_t>(inputs.size())});
  body(Output{&recorder, 0}, std::span<const Input>(inputs));
  return recorder.finish();
}

}  // namespace pairslice::core::prime
