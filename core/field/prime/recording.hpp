// Rows, loops and programs over the recording field for GF(p).
#pragma once

#include <bit>
#include <vector>

#include "core/field/prime/ledger.hpp"

namespace pairslice::core::prime {

using recording::for_each_value;
using recording::Input;
using recording::Iteration;
using recording::Output;

// A row starts with the elements of a struct's parts(), in order.
template <class Parts>
Parts read(Input row) {
  Parts parts;
  auto load = [&, word = 0](Element& element) mutable {
    const Instruction in{.op = Op::kLoad, .port = row.port, .value = word};
    element = Element::of(Ledger::current().emit(in, {}, {LazyLimits::kTrimmed}));
    word += Gfp381::kWords;
  };
  for_each_value(parts, load);
  return parts;
}

template <class Parts>
void write(Output row, Parts parts) {
  auto store = [&, word = 0](const Element& element) mutable {
    row.recorder->emit({.op = Op::kStore, .port = row.port, .value = word},
                       {Ledger::current().value(element)});
    word += Gfp381::kWords;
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

// An open loop. Its state enters every iteration below kStateBound p, so the bounds recorded for one hold for
// all.
template <class State>
class Loop {
 public:
  static constexpr double kStateBound = 4;

  Loop(int count, const State& start) : state(start), ids_(values(start)) {
    ledger_.recorder().begin_loop(count, ids_);
    ledger_.forget();
    auto rebind = [this, id = ids_.begin()](Element& element) mutable {
      ledger_.vouch(*id, {kStateBound});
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
    auto collect = [&](const Element& element) { ids.push_back(ledger_.value(element, kStateBound)); };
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

// Records left-to-right binary powering. For each bit of `n` below its highest, it applies `twice`, and then
// `once_more` if the bit is set.
template <class State, class Twice, class OnceMore>
State along_bits(std::uint64_t n, const State& start, const Twice& twice, const OnceMore& once_more) {
  const int steps = static_cast<int>(std::bit_width(n)) - 1;
  std::uint64_t pattern = 0;
  for (int step = 0; step < steps; ++step) pattern |= (n >> (steps - 1 - step) & 1) << step;
  Recorder& recorder = Ledger::current().recorder();
  Loop<State> loop(steps, start);
  loop.update(twice(loop.state));
  recorder.begin_pattern(pattern);
  loop.update(once_more(loop.state));
  recorder.end_loop();
  recorder.end_loop();
  return loop.state;
}

// Runs body(output, inputs) and returns what it recorded. The widths are those of the rows, in words.
template <class Body>
Program record(const Body& body, std::size_t output_words, const std::vector<std::size_t>& input_words) {
  Recorder recorder(shape_of(Gfp381::kId), input_words, {output_words});
  const Ledger ledger(recorder);
  std::vector<Input> inputs;
  while (inputs.size() < input_words.size())
    inputs.push_back({&recorder, static_cast<std::uint8_t>(inputs.size())});
  body(Output{&recorder, 0}, std::span<const Input>(inputs));
  return recorder.finish();
}

}  // namespace pairslice::core::prime
