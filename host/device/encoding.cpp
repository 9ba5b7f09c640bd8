#include "host/device/encoding.hpp"

#include <numeric>
#include <stdexcept>

namespace pairslice::host::device {
namespace {

using core::Op;
namespace abi = kernels::device;

constexpr std::size_t kAlignment = 128;  // a GPU's cache line

std::size_t aligned(std::size_t bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }
Word words(std::size_t bytes) { return static_cast<Word>(bytes / sizeof(Word)); }

std::size_t bytes_before(const std::vector<std::size_t>& widths, std::size_t port) {
  return sizeof(std::uint64_t) * std::accumulate(widths.data(), widths.data() + port, std::size_t{0});
}

// The device's operation, and which operands are masks: bit 0 for the target, and bit 1 + i for source i.
struct Translation {
  abi::Op op;
  unsigned masks;
};

Translation translate(Op op) {
  switch (op) {
    case Op::kLoad: return {abi::kLoad, 0};
    case Op::kStore: return {abi::kStore, 0};
    case Op::kLoadBit: return {abi::kLoadBit, 0b1};
    case Op::kStoreBit: return {abi::kStoreBit, 0b10};
    case Op::kSum: return {abi::kSum, 0};
    case Op::kMultiply: return {abi::kMultiply, 0};
    case Op::kFrobenius: return {abi::kFrobenius, 0};
    case Op::kRoot: return {abi::kRoot, 0};
    case Op::kSelect: return {abi::kSelect, 0b10};
    case Op::kIsZero: return {abi::kIsZero, 0b1};
    case Op::kCoefficient: return {abi::kCoefficient, 0b1};
    case Op::kSign: return {abi::kSign, 0b1};
    case Op::kAddMonomial: return {abi::kAddMonomial, 0b100};
    case Op::kLogic: return {abi::kLogic, 0b111};
    case Op::kLoop: return {abi::kLoop, 0};
    case Op::kEnd: return {abi::kEnd, 0};
  }
  throw std::logic_error("an unknown instruction");
}

double work_of(const abi::Instruction& in) {
  switch (in.op) {
    case abi::kMultiply: return kMultiplyWork;
    case abi::kFrobenius: return in.value;
    case abi::kLoad:
    case abi::kStore: return kTransferWork;
    default: return 1;
  }
}

}  // namespace

Layout::Layout(const core::Program& program, const Kernel& kernel, std::size_t block_count)
    : blocks(block_count),
      input_row(bytes_before(program.input_words, program.input_words.size())),
      output_row(sizeof(std::uint64_t) * program.output_words.at(0)),
      inputs(aligned(program.instructions.size() * sizeof(abi::Instruction))),
      receipts(inputs + aligned(blocks * kernel.lanes * input_row)),
      outputs(receipts + aligned(blocks * sizeof(Word))),
      end(outputs + blocks * kernel.lanes * output_row),
      scratch(aligned((program.element_slots * kernel.slot_words + program.mask_slots) * sizeof(Word))) {}

Encoding::Encoding(const core::Program& program, std::size_t bound, const Kernel& kernel,
                   const Layout& layout) {
  static_assert(core::kMaxSources == std::size(abi::Instruction{}.source));
  static_assert(core::kMaxLoopDepth == std::size(abi::Cursor{}.iteration));
  next_.receipts = words(layout.receipts);
  next_.scratch_stride = words(layout.scratch);
  instructions_.resize(program.instructions.size());

  for (std::size_t at = 0; at < instructions_.size(); ++at) {
    const core::Instruction& in = program.instructions[at];
    abi::Instruction& out = instructions_[at];
    const Translation translation = translate(in.op);
    const auto offset = [&](int operand, std::size_t slot) {
      const bool is_mask = (translation.masks >> operand & 1) != 0;
      return static_cast<Word>(is_mask ? program.element_slots * kernel.slot_words + slot
                                       : slot * kernel.slot_words);
    };
    out.op = translation.op;
    out.phases = kernel.count_phases(out.op, in.value);
    if (in.op == Op::kEnd) continue;  // its loop has filled in the rest
    out.arity = in.arity;
    if (in.target >= 0) out.target = offset(0, in.target);
    for (int i = 0; i < in.arity; ++i) out.source[i] = offset(1 + i, in.source[i]);
    out.value = in.op == Op::kLoop && in.value == core::kRunTimeBound ? static_cast<Word>(bound) : in.value;
    out.step = in.step;

    if (in.op == Op::kLoop) {
      instructions_.at(at + in.step) = out;
    } else if (in.op == Op::kLoad || in.op == Op::kLoadBit) {
      out.rows = words(layout.inputs + bytes_before(program.input_words, in.port));
      out.stride = words(layout.input_row);
    } else if (in.op == Op::kStore || in.op == Op::kStoreBit) {
      out.rows = words(layout.outputs);
      out.stride = words(layout.output_row);
    }
    const Word element = words(in.value * sizeof(std::uint64_t));
    if (in.op == Op::kLoad || in.op == Op::kStore) out.rows += element;
    if (in.op == Op::kStore) stored_elements_.push_back(element);
  }
}

Launch Encoding::cut(double budget, double& work) {
  Launch launch = next_;
  work = 0;
  do {
    const abi::Instruction& in = instructions_[next_.start.next];
    work += work_of(in);
    launch.phases += in.phases;
    abi::advance(&next_.start, &in);
  } while (!ended() && work + work_of(instructions_[next_.start.next]) <= budget);
  return launch;
}

}  // namespace pairslice::host::device
