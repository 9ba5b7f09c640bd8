#include "core/ir/recorder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/ir/checker.hpp"

namespace pairslice::core {

Recorder::Recorder(FieldShape field, std::vector<std::size_t> input_words,
                   std::vector<std::size_t> output_words)
    : field_(field), input_words_(std::move(input_words)), output_words_(std::move(output_words)) {}

int Recorder::emit(Instruction instruction, std::initializer_list<int> operands) {
  for (const int operand : operands) instruction.source[instruction.arity++] = operand;
  for (const int source : sources(instruction)) {
    if (!visible_.at(source)) throw std::logic_error("a value left a loop without being part of its state");
  }
  const Op op = instruction.op;
  if (facts_of(op).target != ValueKind::kNone) instruction.target = define(facts_of(op).target);
  if (op == Op::kComplexProduct) instruction.second = define(ValueKind::kWide);
  trace_.instructions.push_back(instruction);
  return instruction.target;
}

int Recorder::copy(int value) {
  if (trace_.kinds.at(value) == ValueKind::kMask)
    return emit({.op = Op::kLogic, .value = kLogicCopy}, {value});
  return emit({.op = Op::kSum}, {value});
}

int Recorder::define(ValueKind kind) {
  trace_.kinds.push_back(kind);
  visible_.push_back(true);
  defined_at_.push_back(trace_.instructions.size());
  return static_cast<int>(trace_.kinds.size()) - 1;
}

int Recorder::constant(std::span<const std::uint64_t> words) {
  std::vector<std::uint64_t>& all = listing_.constants;
  const auto at = std::search(all.begin(), all.end(), words.begin(), words.end()) - all.begin();
  if (at == std::ssize(all)) all.insert(all.end(), words.begin(), words.end());
  return static_cast<int>(at);
}

void Recorder::open(const Instruction& loop) {
  if (open_.size() == kMaxLoopDepth) throw std::logic_error("loops nest too deeply");
  trace_.instructions.push_back(loop);
  open_.push_back(visible_.size());
}

void Recorder::begin_loop(std::int32_t count, std::span<int> state) {
  for (int& value : state) value = copy(value);
  open({.op = Op::kLoop, .value = count});
}

void Recorder::begin_pattern(std::span<const int> iterations) {
  Instruction loop{.op = Op::kLoop, .value = kByPattern};
  for (const int i : iterations) {
    if (i >= 32 * kMaxSources) throw std::logic_error("a pattern is too long");
    loop.source[i / 32] |= static_cast<std::int32_t>(1U << i % 32);
  }
  open(loop);
}

void Recorder::assign(std::span<const int> state, std::vector<int> next) {
  // The state changes all at once, so a part that moves to another place is saved first.
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (next[i] != state[i] && std::ranges::find(state, next[i]) != state.end()) next[i] = copy(next[i]);
  }
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (next[i] == state[i]) continue;
    copy(next[i]);
    trace_.instructions.back().target = state[i];
  }
}

void Recorder::end_loop() {
  trace_.instructions.push_back({.op = Op::kEnd});
  std::fill(visible_.begin() + static_cast<std::ptrdiff_t>(open_.back()), visible_.end(), false);
  open_.pop_back();
}

Program Recorder::finish() {
  optimize(trace_, field_.characteristic);
  assign_slots(trace_, listing_);
  take_census(listing_);
  Program program(field_.id, input_words_, output_words_, std::move(listing_));
  check(program, field_);
  return program;
}

}  // namespace pairslice::core
