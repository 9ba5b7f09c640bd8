#include "host/backend/device/encoding.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "core/field/fields.hpp"
#include "core/ir/op_facts.hpp"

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

abi::Op translate(Op op, core::FieldId field) {
  switch (op) {
    case Op::kLoad:
    case Op::kConstant: return abi::kLoad;
    case Op::kStore: return abi::kStore;
    case Op::kLoadBit: return abi::kLoadBit;
    case Op::kStoreBit: return abi::kStoreBit;
    case Op::kSum: return core::is_prime(field) ? abi::kCombine : abi::kSum;
    case Op::kMultiply: return abi::kMultiply;
    case Op::kFrobenius: return abi::kFrobenius;
    case Op::kRoot: return abi::kRoot;
    case Op::kSelect: return abi::kSelect;
    case Op::kIsZero: return abi::kIsZero;
    case Op::kCoefficient: return abi::kCoefficient;
    case Op::kSign: return abi::kSign;
    case Op::kAddMonomial: return abi::kAddMonomial;
    case Op::kLogic: return abi::kLogic;
    case Op::kWideSum:
    case Op::kReduce:
    case Op::kCombine: return abi::kCombine;
    case Op::kSquare: return abi::kSquare;
    case Op::kProduct: return abi::kWideProduct;
    case Op::kComplexProduct: return abi::kComplexProduct;
    case Op::kLoop: return abi::kLoop;
    case Op::kEnd: return abi::kEnd;
    case Op::kSpread:
    case Op::kTowerProduct:
    case Op::kGather: break;
  }
  throw std::logic_error("an unknown instruction");
}

// A prime field's kSum is a copy, and so has the factor 1.
void encode_factors(const core::Instruction& in, abi::Instruction& out) {
  for (int i = 0; i < in.arity; ++i)
    out.factors[i / 4] |= Word{static_cast<std::uint8_t>(core::has_factors(in.op) ? in.factor[i] : 1)}
                          << 8 * (i % 4);
}

double work_of(const abi::Instruction& in) {
  switch (in.op) {
    case abi::kMultiply:
    case abi::kWideProduct: return kMultiplyWork;
    case abi::kSquare: return kMultiplyWork * in.value;
    case abi::kComplexProduct: return kMultiplyWork * (in.arity == 2 ? 2 : 3);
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
      constants(aligned(program.listing().instructions.size() * sizeof(abi::Instruction))),
      inputs(constants + aligned(program.listing().constants.size() * sizeof(std::uint64_t))),
      receipts(inputs + aligned(blocks * kernel.lanes * input_row)),
      outputs(receipts + aligned(blocks * sizeof(Word))),
      end(outputs + blocks * kernel.lanes * output_row),
      scratch(aligned(((program.listing().element_slots + program.listing().wide_slots) * kernel.slot_words +
                       program.listing().mask_slots * kernel.mask_words) *
                      sizeof(Word))) {}

Encoding::Encoding(const core::Program& program, std::size_t bound, const Kernel& kernel,
                   const Layout& layout) {
  static_assert(core::kMaxSources == std::size(abi::Instruction{}.source));
  static_assert(core::kMaxLoopDepth == std::size(abi::Cursor{}.iteration));
  next_.receipts = words(layout.receipts);
  next_.scratch_stride = words(layout.scratch);
  instructions_.resize(program.listing().instructions.size());

  for (std::size_t at = 0; at < instructions_.size(); ++at) {
    const core::Instruction& in = program.listing().instructions[at];
    abi::Instruction& out = instructions_[at];
    const core::OpFacts& facts = core::facts_of(in.op);
    const auto offset = [&](core::ValueKind kind, std::size_t slot) {
      if (kind == core::ValueKind::kMask)
        return static_cast<Word>((program.listing().element_slots + program.listing().wide_slots) *
                                     kernel.slot_words +
                                 slot * kernel.mask_words);
      const bool is_wide = kind == core::ValueKind::kWide;
      return static_cast<Word>(((is_wide ? program.listing().element_slots : 0) + slot) * kernel.slot_words);
    };
    out.op = translate(in.op, program.field);
    out.phases = kernel.count_phases(out.op, in.value);
    if (in.op == Op::kEnd) continue;  // its loop has filled in the rest
    out.arity = in.arity;
    if (in.target >= 0) out.target = offset(facts.target, in.target);
    for (int i = 0; i < in.arity; ++i) out.source[i] = offset(core::source_kind(in, i), in.source[i]);
    out.value = in.op == Op::kLoop && in.value == core::kRunTimeBound ? static_cast<Word>(bound) : in.value;
    out.step = in.step;
    if (in.second >= 0) out.second = offset(facts.target, in.second);
    encode_factors(in, out);

    if (in.op == Op::kLoop) {
      if (in.value == core::kByPattern) {
        std::copy_n(&in.source[0], out.arity = core::kMaxSources, &out.source[0]);
        out.value = 1;
      }
      instructions_.at(at + in.step) = out;
    } else if (in.op == Op::kConstant) {
      out.rows = words(layout.constants);
    } else if (in.op == Op::kLoad || in.op == Op::kLoadBit) {
      out.rows = words(layout.inputs + bytes_before(program.input_words, in.port));
      out.stride = words(layout.input_row);
    } else if (in.op == Op::kStore || in.op == Op::kStoreBit) {
      out.rows = words(layout.outputs);
      out.stride = words(layout.output_row);
    }
    const Word element = words(in.value * sizeof(std::uint64_t));
    if (out.op == abi::kLoad || out.op == abi::kStore) out.rows += element;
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
    abi::advance_or_skip(&next_.start, &in);
  } while (!ended() && work + work_of(instructions_[next_.start.next]) <= budget);
  return launch;
}

}  // namespace pairslice::host::device
