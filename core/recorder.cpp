#include "core/recorder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/fields.hpp"

namespace pairslice::core {

Recorder::Recorder(FieldId field, std::vector<std::size_t> input_words,
                   std::vector<std::size_t> output_words) {
  program_.field = field;
  program_.input_words = std::move(input_words);
  program_.output_words = std::move(output_words);
}

int Recorder::emit(Instruction instruction, std::initializer_list<int> operands) {
  for (const int operand : operands) {
    if (!visible_.at(operand)) throw std::logic_error("a value left a loop without being part of its state");
    instruction.source[instruction.arity++] = operand;
  }
  const Op op = instruction.op;
  if (op != Op::kStore && op != Op::kStoreBit) {
    const bool mask = op == Op::kLoadBit || op == Op::kIsZero || op == Op::kCoefficient || op == Op::kSign ||
                      op == Op::kLogic;
    instruction.target = static_cast<int>(trace_.kinds.size());
    trace_.kinds.push_back(mask ? ValueKind::kMask : ValueKind::kElement);
    visible_.push_back(true);
  }
  trace_.instructions.push_back(instruction);
  return instruction.target;
}

int Recorder::copy(int value) {
  if (trace_.kinds.at(value) == ValueKind::kMask)
    return emit({.op = Op::kLogic, .value = kLogicCopy}, {value});
  return emit({.op = Op::kSum}, {value});
}

void Recorder::begin_loop(std::int32_t count, std::span<int> state) {
  if (open_.size() == kMaxLoopDepth) throw std::logic_error("loops nest too deeply");
  for (int& value : state) value = copy(value);
  trace_.instructions.push_back({.op = Op::kLoop, .value = count});
  open_.push_back(visible_.size());
}

void Recorder::end_loop(std::span<const int> state, std::vector<int> next) {
  // The state changes all at once, so a part that moves to another place is saved first.
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (next[i] != state[i] && std::ranges::find(state, next[i]) != state.end()) next[i] = copy(next[i]);
  }
  for (std::size_t i = 0; i < state.size(); ++i) {
    copy(next[i]);
    trace_.instructions.back().target = state[i];
  }
  trace_.instructions.push_back({.op = Op::kEnd});
  std::fill(visible_.begin() + static_cast<std::ptrdiff_t>(open_.back()), visible_.end(), false);
  open_.pop_back();
}

Program Recorder::finish() {
  optimize(trace_, shape_of(program_.field).characteristic);
  assign_slots(trace_, program_);
  return std::move(program_);
}

}  // namespace pairslice::core
