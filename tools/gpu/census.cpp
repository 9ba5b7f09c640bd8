// Prints how often each curve's programs run each instruction, for tools/gpu/model.py.
// A line is: curve, program, operation, sources, value, runs.
#include <fmt/format.h>

#include "core/curve/curve.hpp"
#include "core/ir/op_facts.hpp"

int main() {
  using namespace pairslice::core;
  for (const CurveEntry& entry : curves()) {
    const Curve* const curve = &entry.curve();
    const auto print = [&](const char* name, const Program& program) {
      if (!program) return;
      const std::vector<std::size_t> runs = count_runs(program.listing());
      for (std::size_t at = 0; const Instruction& in : program.listing().instructions) {
        fmt::print("{} {} {} {} {} {}\n", curve->name, name, facts_of(in.op).name, in.arity, in.value,
                   runs[at++]);
      }
    };
    print("decode1", curve->g1.decode);
    print("decode2", curve->g2.decode);
    print("hash", curve->g1.map_to_curve);
    print("hash2", curve->g2.map_to_curve);
    print("clear2", curve->g2.clear_cofactor);
    if (!curve->pairing.multi_miller_loops.empty())
      print("two_millers", curve->pairing.multi_miller_loops.back());
    print("miller", curve->pairing.miller_loop);
    print("multiply", curve->pairing.multiply);
    print("final_exponentiation", curve->pairing.final_exponentiation);
  }
}
