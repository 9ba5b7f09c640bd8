#include "core/field/probe.hpp"

#include <array>

#include "core/field/fields.hpp"
#include "core/field/prime/recording.hpp"

namespace pairslice::core {
namespace {

Program prime_probe(FieldId field, Op op) {
  using prime::Element;
  const auto body = [op](prime::Output out, std::span<const prime::Input> in) {
    const auto operand = prime::read<Element>(in[0]);
    const auto step = [&](const Element& a, prime::Iteration /*step*/) {
      if (op == Op::kStore) prime::write(out, prime::read<Element>(in[0]));
      if (op == Op::kMultiply) return a * operand;
      return op == Op::kSum ? a + operand : square_times(a, op == Op::kSquare ? 1 : 0);
    };
    prime::write(out, prime::repeat(kRunTimeBound, operand, step));
  };
  return prime::record(field, body, shape_of(field).words, {shape_of(field).words});
}

Program polynomial_probe(FieldId field, Op op) {
  const std::size_t words = shape_of(field).words;
  Recorder recorder(shape_of(field), {words}, {words});
  const int operand = recorder.emit({.op = Op::kLoad});
  std::array state{recorder.emit({.op = Op::kLoad})};
  recorder.begin_loop(kRunTimeBound, state);
  int next = state[0];
  if (op == Op::kStore) {
    recorder.emit({.op = op}, {recorder.emit({.op = Op::kLoad})});
  } else if (op == Op::kMultiply || op == Op::kSum) {
    next = recorder.emit({.op = op}, {next, operand});
  } else {
    next = recorder.emit({.op = op, .value = 1}, {next});
  }
  recorder.assign(state, {next});
  recorder.end_loop();
  recorder.emit({.op = Op::kStore}, {state[0]});
  return recorder.finish();
}

}  // namespace

Program probe(FieldId field, Op op) {
  Program program = is_prime(field) ? prime_probe(field, op) : polynomial_probe(field, op);
  program.diagnostic = true;
  return program;
}

}  // namespace pairslice::core
