#include "kernels/rtl/compiler.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace pairslice::kernels::rtl {

Microcode compile(const core::Program& program, int width) {
  Microcode microcode;
  std::size_t used = 0;
  for (const std::size_t words : program.input_words)
    microcode.inputs.push_back(std::exchange(used, used + words));
  for (const std::size_t words : program.output_words)
    microcode.outputs.push_back(std::exchange(used, used + words));
  if (used > kDataWords) throw std::length_error("the rows do not fit the processor's data memory");

  std::vector<Block> blocks = lower(program, microcode);
  rename_registers(blocks);

  std::vector<std::uint64_t>& words = microcode.words;
  for (const Block& block : blocks) {
    std::vector<MicroInstruction> code = schedule(block.steps, timing_of(width));
    if (block.iterations != Block::kNoLoop) {
      const auto body = static_cast<int>(words.size() + 1);
      words.push_back(encode({.op = Opcode::kLoop,
                              .flag = block.iterations == core::kRunTimeBound,
                              .value = std::max(block.iterations, 0),
                              .jump = body + static_cast<int>(code.size())}));
      code.push_back({.op = Opcode::kEnd, .jump = body});
    }
    for (const MicroInstruction& in : code) words.push_back(encode(in));
  }
  words.push_back(encode({.op = Opcode::kHalt}));
  if (words.size() > kProgramWords)
    throw std::length_error("the program does not fit the processor's memory");
  return microcode;
}

}  // namespace pairslice::kernels::rtl
