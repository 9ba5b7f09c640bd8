#include "tools/gpu/census/counts.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace pairslice::census {
namespace {

namespace abi = kernels::device;
namespace vertical = abi::vertical;
using abi::Word;

constexpr auto kNames = std::to_array({"load", "store", "load_bit", "store_bit", "sum", "multiply",
                                       "frobenius", "root", "select", "is_zero", "coefficient", "sign",
                                       "add_monomial", "logic", "square", "complex_product", "loop", "end"});
static_assert(kNames.size() == abi::kEnd + 1);

// The fewest slots that take nine tenths of the accesses.
std::size_t count_busy(const std::map<Word, std::size_t>& by_slot) {
  std::vector<std::size_t> accesses;
  accesses.reserve(by_slot.size());
  for (const auto& [slot, count] : by_slot) accesses.push_back(count);
  std::ranges::sort(accesses, std::greater());
  std::partial_sum(accesses.begin(), accesses.end(), accesses.begin());
  if (accesses.empty()) return 0;
  return std::ranges::lower_bound(accesses, accesses.back() * 9 / 10) - accesses.begin() + 1;
}

void count_slots(const host::device::Lowered& program, Counts& counts) {
  std::map<Word, std::size_t> far;
  for (std::size_t at = 0; const abi::Instruction& in : program.instructions) {
    const std::size_t runs = program.runs[at++];
    if (in.op >= abi::kLoop) continue;
    const auto access = [&](const std::string& verb, Word term) {
      const bool near = (term & vertical::kInLocal) != 0;
      counts[verb + (near ? "_near" : "_far")] += runs;
      if (!near) far[term >> vertical::kTermShift] += runs;
    };
    for (const Word list : std::span(&in.source[0], in.arity)) {
      counts["gather"] += runs;
      const Word* term = &program.tables.at(list - program.instruction_words());
      for (access("read", *term); (*term++ & vertical::kLastTerm) == 0;) {
        counts[(*term & vertical::kNegated) != 0 ? "subtract" : "add"] += runs;
        if ((*term & vertical::kDoubling) == 0) access("read", *term);
      }
    }
    if (in.results > 0) access("write", in.target);
    if (in.results > 1) access("write", in.second);
  }
  counts["far_slots"] = far.size();
  counts["busy_slots"] = count_busy(far);
}

}  // namespace

Counts count_parts(const host::device::Lowered& program, const host::device::Kernel& kernel) {
  Counts counts;
  for (std::size_t at = 0; const abi::Instruction& in : program.instructions) {
    const std::size_t runs = program.runs[at++];
    counts["instructions"] += runs;
    counts[in.op == abi::kComplexProduct && in.arity == 2 ? "complex_square" : kNames.at(in.op)] += runs;
    if (in.op == abi::kSum) counts["terms"] += runs * in.arity;
    if (in.op == abi::kFrobenius || in.op == abi::kSquare) counts["powers"] += runs * in.value;
  }
  if (kernel.form != abi::Form::kBitsliced) count_slots(program, counts);
  return counts;
}

}  // namespace pairslice::census
