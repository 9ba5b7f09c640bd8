// The loop that runs a program on a back end's primitives.
#pragma once

#include "core/ir/kernel.hpp"

namespace pairslice::core {

// In all three templates, `Machine` must have internal linkage: they are built once for each ISA.

// How often a loop runs, in this iteration of the loop around it.
template <class Machine>
std::size_t iterations_of(const Instruction& loop, std::size_t iteration, const Slice& slice) {
  if (loop.value == kByPattern) return loop.source[iteration / 32] >> iteration % 32 & 1;
  return loop.value == kRunTimeBound ? slice.bound : static_cast<std::size_t>(loop.value);
}

template <class Machine, class Mask>
[[gnu::always_inline]] inline Mask apply_logic(const Instruction& in, const Mask& a, const Mask& b) {
  Mask result{};
  for (int row = 0; row < 4; ++row) {
    if ((in.value >> row & 1) != 0) result |= ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b);
  }
  return result;
}

template <class Machine>
class Interpreter {
 public:
  Interpreter(Machine& machine, const Slice& slice) : machine_(machine), slice_(slice) {}

  void run(const Instruction* at, const Instruction* end, std::size_t iteration = 0) {
    for (; at != end; ++at) {
      if (at->op != Op::kLoop) {
        execute(*at, iteration);
        continue;
      }
      const std::size_t count = iterations_of<Machine>(*at, iteration, slice_);
      for (std::size_t i = 0; i < count; ++i) run(at + 1, at + at->step, i);
      at += at->step;
    }
  }

 private:
  [[gnu::always_inline]] void execute(const Instruction& in, std::size_t iteration) {
    constexpr bool kPrime = Machine::kCharacteristic == kLargePrime;
    constexpr bool kFuses = requires { machine_.tower_product(); };
    const std::int32_t* s = in.source;
    const auto value = static_cast<std::size_t>(in.value);
    // NOLINTBEGIN(bugprone-branch-clone): the other fields' instructions are all empty
    switch (in.op) {
      case Op::kLoad: machine_.load(in.target, rows(slice_.inputs[in.port], value)); break;
      case Op::kStore: machine_.store(rows(slice_.outputs[in.port], value), s[0]); break;
      case Op::kLoadBit: {
        const std::size_t bit = value + static_cast<std::size_t>(in.step) * iteration;
        machine_.load_bit(in.target, rows(slice_.inputs[in.port], bit / 64), bit % 64);
        break;
      }
      case Op::kStoreBit:
        machine_.store_bit(rows(slice_.outputs[in.port], value / 64), value % 64, s[0]);
        break;
      case Op::kSum: machine_.sum(in); break;
      case Op::kMultiply:
        if constexpr (!kPrime) machine_.multiply(in.target, s[0], s[1]);
        break;
      case Op::kFrobenius:
        if constexpr (!kPrime) machine_.frobenius(in.target, s[0], value);
        break;
      case Op::kRoot:
        if constexpr (!kPrime) machine_.root(in.target, s[0]);
        break;
      case Op::kSelect: machine_.select(in.target, s[0], s[1], s[2]); break;
      case Op::kIsZero: machine_.is_zero(in.target, s[0]); break;
      case Op::kCoefficient:
        if constexpr (Machine::kCharacteristic == 2) machine_.coefficient(in.target, s[0], value);
        break;
      case Op::kSign:
        if constexpr (Machine::kCharacteristic != 2) machine_.sign(in.target, s[0]);
        break;
      case Op::kAddMonomial:
        if constexpr (!kPrime) machine_.add_monomial(in.target, s[0], s[1], value);
        break;
      case Op::kLogic: logic(in); break;
      case Op::kConstant:
        if constexpr (kPrime) machine_.constant(in.target, value);
        break;
      case Op::kCombine:
        if constexpr (kPrime) machine_.combine(in);
        break;
      case Op::kSquare:
        if constexpr (kPrime) machine_.square(in.target, s[0], value);
        break;
      case Op::kProduct:
        if constexpr (kPrime) machine_.product(in.target, s[0], s[1]);
        break;
      case Op::kComplexProduct:
        if constexpr (kPrime) machine_.complex_product(in);
        break;
      case Op::kWideSum:
        if constexpr (kPrime) machine_.wide_sum(in);
        break;
      case Op::kReduce:
        if constexpr (kPrime) machine_.reduce(in);
        break;
      case Op::kSpread:
        if constexpr (kFuses) machine_.spread(value, s[0]);
        break;
      case Op::kTowerProduct:
        if constexpr (kFuses) machine_.tower_product();
        break;
      case Op::kGather:
        if constexpr (kFuses) machine_.gather(in.target, value);
        break;
      case Op::kLoop:
      case Op::kEnd: break;
    }
    // NOLINTEND(bugprone-branch-clone)
  }

  void logic(const Instruction& in) {
    using Mask = typename Machine::Mask;
    const Mask a = in.arity > 0 ? machine_.mask(in.source[0]) : Mask{};
    const Mask b = in.arity > 1 ? machine_.mask(in.source[1]) : Mask{};
    machine_.mask(in.target) = apply_logic<Machine>(in, a, b);
  }

  // Functions from a lane to its row, `offset` words in.
  [[nodiscard]] auto rows(const InputPort& port, std::size_t offset) const {
    return [port, offset, first = slice_.first](std::size_t lane) {
      return port.words + port.stride * (port.rows != nullptr ? port.rows[first + lane] : first + lane) +
             offset;
    };
  }
  [[nodiscard]] auto rows(const OutputPort& port, std::size_t offset) const {
    return [port, offset, first = slice_.first](std::size_t lane) {
      return port.words + port.stride * (first + lane) + offset;
    };
  }

  Machine& machine_;
  const Slice& slice_;
};

}  // namespace pairslice::core
