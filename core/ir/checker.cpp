#include "core/ir/checker.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/ir/disassembler.hpp"
#include "core/ir/op_facts.hpp"

namespace pairslice::core {
namespace {

class Checker {
 public:
  Checker(const Program& program, const FieldShape& field)
      : program_(program),
        field_(field),
        written_{std::vector<bool>(listing_.element_slots), std::vector<bool>(listing_.mask_slots),
                 std::vector<bool>(listing_.wide_slots)} {}

  void run() {
    for (at_ = 0; at_ < listing_.instructions.size(); ++at_) {
      const Instruction& in = listing_.instructions[at_];
      check_operands(in);
      check_rows(in);
      check_nesting(in);
    }
  }

 private:
  void require(bool holds, const char* flaw) const {
    if (holds) return;
    throw std::logic_error("instruction " + std::to_string(at_) + " (" +
                           disassemble(listing_.instructions[at_]) + ") " + flaw);
  }

  std::vector<bool>::reference slot(ValueKind kind, int index) {
    std::vector<bool>& slots = written_.at(static_cast<std::size_t>(kind));
    require(index >= 0 && index < std::ssize(slots), "names a slot that does not exist");
    return slots[index];
  }

  void check_operands(const Instruction& in) {
    const OpFacts& facts = facts_of(in.op);
    const int p = field_.characteristic;
    require((facts.families & (p == 2   ? kBinaryFields
                               : p == 3 ? kTernaryFields
                                        : kPrimeFields)) != 0,
            "is not an operation of this field");
    require(in.arity >= facts.least_sources && in.arity <= facts.sources.size(),
            "has the wrong number of sources");
    require(!facts.repeats || in.value >= 1, "must run at least once");
    for (int i = 0; i < in.arity; ++i)
      require(slot(source_kind(in, i), in.source[i]), "reads a slot before it is written");
    if (facts.target != ValueKind::kNone) slot(facts.target, in.target) = true;
    if (in.op == Op::kComplexProduct) slot(facts.target, in.second) = true;
  }

  // A bit's place may also depend on a run-time bound, which is the launch's to keep within the row.
  void check_rows(const Instruction& in) const {
    const bool loads = in.op == Op::kLoad || in.op == Op::kLoadBit;
    const bool is_bit = in.op == Op::kLoadBit || in.op == Op::kStoreBit;
    std::size_t words = listing_.constants.size();
    if (loads || in.op == Op::kStore || in.op == Op::kStoreBit) {
      const std::vector<std::size_t>& widths = loads ? program_.input_words : program_.output_words;
      require(in.port < widths.size(), "names a port that does not exist");
      words = widths[in.port];
    } else if (in.op != Op::kConstant) {
      return;
    }
    const std::int64_t iterations =
        open_.empty() ? 1 : std::max(listing_.instructions[open_.back()].value, 1);
    for (const std::int64_t place :
         {std::int64_t{in.value}, in.value + (in.op == Op::kLoadBit ? in.step * (iterations - 1) : 0)}) {
      const auto first = static_cast<std::size_t>(place);
      require(place >= 0 && (is_bit ? first / 64 + 1 : first + field_.words) <= words,
              "reaches past its row");
    }
  }

  void check_nesting(const Instruction& in) {
    if (in.op == Op::kLoop) {
      const auto is_bounded_late = [&](std::size_t at) {
        return listing_.instructions[at].value == kRunTimeBound;
      };
      require(open_.size() < kMaxLoopDepth, "nests too deeply");
      require(in.value != kRunTimeBound || std::ranges::none_of(open_, is_bounded_late),
              "uses the run-time bound within itself");
      require(in.value != kByPattern || !open_.empty(), "has a pattern, but no loop around it");
      require(in.value != kByPattern ||
                  static_cast<unsigned>(listing_.instructions[open_.back()].value) <= 32 * kMaxSources,
              "has a pattern that is shorter than the loop around it");
      open_.push_back(at_);
    } else if (in.op == Op::kEnd) {
      require(!open_.empty() && open_.back() + listing_.instructions[open_.back()].step == at_,
              "does not end the innermost loop");
      open_.pop_back();
    }
    require(open_.empty() || at_ + 1 < listing_.instructions.size(), "leaves a loop open");
  }

  const Program& program_;
  const Listing& listing_ = program_.listing();
  const FieldShape& field_;
  std::array<std::vector<bool>, 3> written_;  // by ValueKind
  std::vector<std::size_t> open_;             // where each open loop starts
  std::size_t at_ = 0;
};

}  // namespace

void check(const Program& program, const FieldShape& field) { Checker(program, field).run(); }

}  // namespace pairslice::core
