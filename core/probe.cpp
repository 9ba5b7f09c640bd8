#include "core/probe.hpp"

#include <array>

#include "core/fields.hpp"
#include "core/recorder.hpp"

namespace pairslice::core {

Program probe(FieldId field, Op op) {
  const std::size_t words = shape_of(field).words;
  Recorder recorder(field, {words}, {words});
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
  recorder.end_loop(state, {next});
  recorder.emit({.op = Op::kStore}, {state[0]});
  Program program = recorder.finish();
  program.diagnostic = true;
  return program;
}

}  // namespace pairslice::core
