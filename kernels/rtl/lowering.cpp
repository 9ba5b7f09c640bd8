// From the instructions that every back end runs to the processor's own.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/field/gf2m1223.hpp"
#include "core/ir/op_facts.hpp"
#include "kernels/rtl/compiler.hpp"

namespace pairslice::kernels::rtl {
namespace {

using core::Op;

// The multiplier drains at the end of a loop's body, so a body is repeated up to this length.
constexpr std::size_t kLongestUnrolledBody = 320;

class Lowering {
 public:
  Lowering(const core::Program& program, const Microcode& rows)
      : rows_(rows), spare_(static_cast<int>(program.listing().element_slots)) {
    if (program.field != core::Gf2m1223::kId) throw std::invalid_argument("the processor lacks this field");
    if (spare_ >= kRegisters || program.listing().mask_slots > kMasks)
      throw std::length_error("the program needs more registers than the processor has");
  }

  void add(const core::Instruction& in) {
    const std::int32_t* s = in.source;
    constexpr int kWords = core::Gf2m1223::kWords;
    switch (in.op) {
      case Op::kLoad:
        return emit(
            {{.op = Opcode::kLoad, .value = place(rows_.inputs, in, 64), .repeats = kWords}, in.target});
      case Op::kStore:
        return emit({.code = {.op = Opcode::kStore, .value = place(rows_.outputs, in, 64), .repeats = kWords},
                     .sources = {s[0]}});
      case Op::kLoadBit:
        if (in.step != 0 && in.step != 1) throw std::invalid_argument("the processor reads bits in turn");
        return write_mask({.op = Opcode::kLoadBit, .flag = in.step == 1, .value = place(rows_.inputs, in, 1)},
                          in.target);
      case Op::kStoreBit:
        return emit({.code = {.op = Opcode::kStoreBit,
                              .mask = s[0],
                              .value = place(rows_.outputs, in, 1),
                              .repeats = 1},
                     .source_masks = {s[0]}});
      case Op::kSum: return sum(in);
      case Op::kMultiply: return emit({{.op = Opcode::kStart}, in.target, {s[0], s[1]}});
      case Op::kFrobenius: return frobenius(in);
      case Op::kRoot: return emit({{.op = Opcode::kRoot}, in.target, {s[0]}});
      case Op::kSelect:
        return emit({{.op = Opcode::kSelect, .mask = s[0]}, in.target, {s[1], s[2]}, kNoRegister, {s[0]}});
      case Op::kAddMonomial:
        return emit({{.op = Opcode::kAddMonomial, .mask = s[1], .value = in.value},
                     in.target,
                     {s[0]},
                     kNoRegister,
                     {s[1]}});
      case Op::kIsZero: return write_mask({.op = Opcode::kTest, .variant = kTestIsZero}, in.target, {s[0]});
      case Op::kCoefficient:
        return write_mask({.op = Opcode::kTest, .variant = kTestCoefficient, .value = in.value}, in.target,
                          {s[0]});
      case Op::kLogic: return logic(in);
      case Op::kLoop: return begin_loop(in.value);
      case Op::kEnd: return end_loop();
      default: throw std::invalid_argument("the processor lacks " + std::string(core::facts_of(in.op).name));
    }
  }

  std::vector<Block> finish() { return std::move(blocks_); }

 private:
  void emit(Step step) { blocks_.back().steps.push_back(std::move(step)); }

  // The data memory is addressed by the bit.
  static int place(const std::vector<std::size_t>& rows, const core::Instruction& in, int unit) {
    return 64 * static_cast<int>(rows.at(in.port)) + unit * in.value;
  }

  void write_mask(MicroInstruction code, int mask, std::vector<int> sources = {},
                  std::vector<int> masks = {}) {
    code.mask = mask;
    code.repeats = 1;
    emit({code, kNoRegister, std::move(sources), mask, std::move(masks)});
  }

  // The register file has three read ports.
  void sum(const core::Instruction& in) {
    std::vector<int> terms(&in.source[0], in.source + in.arity);
    if (terms.size() == 4) {
      emit({{.op = Opcode::kSum, .variant = 2}, spare_, {terms[2], terms[3]}});
      terms = {terms[0], terms[1], spare_};
    }
    emit({{.op = Opcode::kSum, .variant = static_cast<int>(terms.size()), .flag = in.value != 0},
          in.target,
          terms});
  }

  void frobenius(const core::Instruction& in) {
    int from = in.source[0];
    if (in.value >= 2) {
      emit({{.op = Opcode::kFourthPower, .repeats = in.value / 2 - 1}, in.target, {from}});
      from = in.target;
    }
    if (in.value % 2 != 0) emit({{.op = Opcode::kSquare}, in.target, {from}});
  }

  // The hardware always reads two masks, so the truth table is made to ignore those that are absent.
  void logic(const core::Instruction& in) {
    int table = 0;
    for (int row = 0; row < 4; ++row) table |= (in.value >> row % (1 << in.arity) & 1) << row;
    write_mask({.op = Opcode::kTest,
                .variant = kTestLogic,
                .a = in.arity > 0 ? in.source[0] : 0,
                .b = in.arity > 1 ? in.source[1] : 0,
                .value = table},
               in.target, {}, {&in.source[0], in.source + in.arity});
  }

  void begin_loop(int count) {
    if (in_loop_) throw std::length_error("the processor has one level of loops");
    in_loop_ = true;
    blocks_.push_back({.iterations = count});
  }

  void end_loop() {
    Block& loop = blocks_.back();
    if (loop.iterations == 0) loop.steps.clear();
    const bool uses_iteration = std::ranges::any_of(
        loop.steps, [](const Step& step) { return step.code.op == Opcode::kLoadBit && step.code.flag; });
    if (loop.iterations > 0 && !uses_iteration && !loop.steps.empty()) {
      const std::vector<Step> body = loop.steps;
      int copies = std::max(static_cast<int>(kLongestUnrolledBody / body.size()), 1);
      while (loop.iterations % copies != 0) --copies;
      loop.iterations /= copies;
      while (--copies != 0) loop.steps.insert(loop.steps.end(), body.begin(), body.end());
    }
    in_loop_ = false;
    blocks_.emplace_back();
  }

  const Microcode& rows_;
  int spare_;  // a slot that the program does not use
  std::vector<Block> blocks_{1};
  bool in_loop_ = false;
};

}  // namespace

std::vector<Block> lower(const core::Program& program, const Microcode& rows) {
  Lowering lowering(program, rows);
  for (const core::Instruction& in : program.listing().instructions) lowering.add(in);
  return lowering.finish();
}

}  // namespace pairslice::kernels::rtl
