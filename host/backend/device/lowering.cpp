#include "host/backend/device/lowering.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>

#include "core/ir/op_facts.hpp"
#include "host/backend/device/placement.hpp"

namespace pairslice::host::device {
namespace {

using core::Op;
using core::ValueKind;
namespace abi = kernels::device;
namespace vertical = kernels::device::vertical;

static_assert(core::kMaxSources == std::size(abi::Instruction{}.source));
static_assert(core::kMaxLoopDepth == std::size(abi::Cursor{}.iteration));

abi::Op translate(Op op) {
  switch (op) {
    case Op::kLoad:
    case Op::kConstant: return abi::kLoad;
    case Op::kStore: return abi::kStore;
    case Op::kLoadBit: return abi::kLoadBit;
    case Op::kStoreBit: return abi::kStoreBit;
    case Op::kSum: return abi::kSum;
    case Op::kMultiply:
    case Op::kProduct: return abi::kMultiply;
    case Op::kFrobenius: return abi::kFrobenius;
    case Op::kRoot: return abi::kRoot;
    case Op::kSelect: return abi::kSelect;
    case Op::kIsZero: return abi::kIsZero;
    case Op::kCoefficient: return abi::kCoefficient;
    case Op::kSign: return abi::kSign;
    case Op::kAddMonomial: return abi::kAddMonomial;
    case Op::kLogic: return abi::kLogic;
    case Op::kSquare: return abi::kSquare;
    case Op::kComplexProduct: return abi::kComplexProduct;
    case Op::kLoop: return abi::kLoop;
    case Op::kEnd: return abi::kEnd;
    default: throw std::logic_error("a device lacks this instruction");
  }
}

// Appends all that does not depend on slots. A loop's end is completed by close_loops().
abi::Instruction& append(Lowered& lowered, const core::Instruction& in, const Kernel& kernel,
                         const core::Census& cost, std::size_t runs) {
  lowered.work.push_back(
      Rate{kMultiplyWork / 2, 1, kTransferWork}.of({cost.half_multiplications, cost.linear, cost.transfers}));
  lowered.runs.push_back(runs);
  abi::Instruction& out = lowered.instructions.emplace_back();
  out.op = translate(in.op);
  out.phases = kernel.count_phases(out.op, in.value);
  out.value = out.op == abi::kLoad || out.op == abi::kStore ? 2 * in.value : in.value;
  out.step = in.step;
  out.stride = in.op == Op::kConstant ? Lowered::kFromTables : in.port;
  if (in.op == Op::kLoop && in.value == core::kByPattern) {
    std::copy_n(&in.source[0], out.arity = core::kMaxSources, &out.source[0]);
    out.value = 1;
  }
  return out;
}

void close_loops(std::vector<abi::Instruction>& instructions) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; abi::Instruction & in : instructions) {
    if (in.op == abi::kLoop) open.push_back(at);
    if (in.op == abi::kEnd) {
      abi::Instruction& loop = instructions[open.back()];
      loop.step = static_cast<Word>(at - open.back());
      in = {.op = abi::kEnd, .phases = in.phases, .value = loop.value, .step = loop.step};
      open.pop_back();
    }
    ++at;
  }
}

Lowered lower_bitsliced(const core::Program& program, const Kernel& kernel) {
  const core::Listing& listing = program.listing();
  const std::size_t masks = listing.element_slots * kernel.slot_words;
  const auto offset = [&](ValueKind kind, std::size_t slot) {
    return static_cast<Word>(kind == ValueKind::kMask ? masks + slot * kernel.mask_words
                                                      : slot * kernel.slot_words);
  };
  Lowered lowered{.scratch_words = offset(ValueKind::kMask, listing.mask_slots)};
  const std::vector<std::size_t> runs = core::count_runs(listing.instructions, 1);
  for (std::size_t at = 0; const core::Instruction& in : listing.instructions) {
    abi::Instruction& out = append(lowered, in, kernel, core::census_of(in), runs[at++]);
    if (in.target >= 0) out.target = offset(core::facts_of(in.op).target, in.target);
    for (int i = 0; i < in.arity; ++i)
      out.source[out.arity++] = offset(core::source_kind(in, i), in.source[i]);
  }
  return lowered;
}

// A block's scratch has room for every slot, since the local ones wait there between launches, and then the
// masks.
class VerticalLowering {
 public:
  VerticalLowering(const core::Program& program, const Kernel& kernel, std::size_t local_bytes)
      : kernel_(kernel),
        fused_(fuse_sums(program)),
        placement_(place_values(fused_, local_bytes / (kernel.slot_words * sizeof(Word)))) {
    lowered_.scratch_words = mask(program.listing().mask_slots);
    lowered_.local_quads = placement_.local_slots * slot_quads();
    for (const std::uint64_t word : fused_.constants)
      lowered_.tables.insert(lowered_.tables.end(), {static_cast<Word>(word), static_cast<Word>(word >> 32)});
  }

  Lowered run() && {
    for (const Step& step : fused_.steps) add(step);
    return std::move(lowered_);
  }

 private:
  [[nodiscard]] std::size_t slot_quads() const { return kernel_.slot_words * sizeof(Word) / kQuadBytes; }
  [[nodiscard]] Word mask(std::size_t slot) const {
    return static_cast<Word>(placement_.all_slots * kernel_.slot_words + slot * kernel_.mask_words);
  }
  [[nodiscard]] Word term_of(int value) const {
    const std::size_t slot = placement_.slots[value];
    return static_cast<Word>(slot * slot_quads() << vertical::kTermShift) |
           (slot < placement_.local_slots ? vertical::kInLocal : 0);
  }

  // Applies the factors by Horner's rule on their bits, so that all terms share the doublings.
  Word list_terms(Operand operand) {
    std::vector<Word>& tables = lowered_.tables;
    const std::size_t start = fused_.steps.size() * sizeof(abi::Instruction) / sizeof(Word) + tables.size();
    std::ranges::stable_sort(operand, std::greater(), &Term::factor);
    for (unsigned bit = std::bit_floor(static_cast<unsigned>(operand.at(0).factor)); bit != 0; bit /= 2) {
      for (const auto& [value, factor] : operand) {
        if ((std::abs(factor) & bit) != 0)
          tables.push_back(term_of(value) | (factor < 0 ? vertical::kNegated : 0));
      }
      if (bit != 1) tables.push_back(vertical::kDoubling);
    }
    tables.back() |= vertical::kLastTerm;
    return static_cast<Word>(start);
  }

  void add(const Step& step) {
    const core::Instruction& in = step.in;
    abi::Instruction& out = append(lowered_, in, kernel_, step.cost, step.runs);
    for (const Operand& operand : step.operands) out.source[out.arity++] = list_terms(operand);
    for (int i = 0, masks = 0; i < in.arity; ++i) {
      if (core::source_kind(in, i) == ValueKind::kMask)
        out.source[vertical::kFirstMask + masks++] = mask(in.source[i]);
    }
    if (in.op == Op::kLogic) out.step = in.arity;
    if (core::facts_of(in.op).target == ValueKind::kMask) out.target = mask(in.target);
    out.results = static_cast<Word>(step.results.size());
    if (out.results > 0) out.target = term_of(step.results[0]);
    if (out.results > 1) out.second = term_of(step.results[1]);
  }

  const Kernel& kernel_;
  FusedProgram fused_;
  Placement placement_;
  Lowered lowered_;
};

}  // namespace

Lowered lower(const core::Program& program, const Kernel& kernel, std::size_t local_bytes) {
  Lowered lowered = kernel.form == Form::kBitsliced ? lower_bitsliced(program, kernel)
                                                    : VerticalLowering(program, kernel, local_bytes).run();
  close_loops(lowered.instructions);
  return lowered;
}

}  // namespace pairslice::host::device
