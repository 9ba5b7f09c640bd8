// Prints how often each curve's programs run each instruction, for tools/gpu/model.py.
// A line is: curve, program, operation, sources, value, runs.
#include <fmt/format.h>

#include <array>

#include "core/curve.hpp"

int main() {
  using namespace pairslice::core;
  constexpr std::array kNames{"load",        "store",     "load_bit",      "store_bit",       "sum",
                              "multiply",    "frobenius", "root",          "select",          "is_zero",
                              "coefficient", "sign",      "add_monomial",  "logic",           "constant",
                              "combine",     "square",    "product",       "complex_product", "wide_sum",
                              "reduce",      "spread",    "tower_product", "gather",          "loop",
                              "end"};
  static_assert(kNames.size() == static_cast<std::size_t>(Op::kEnd) + 1);
  for (const CurveEntry& entry : curves()) {
    const Curve* const curve = &entry.curve();
    const auto print = [&](const char* name, const Program& program) {
      const std::vector<std::size_t> runs = count_runs(program);
      for (std::size_t at = 0; const Instruction& in : program.instructions) {
        fmt::print("{} {} {} {} {} {}\n", curve->name, name, kNames[static_cast<std::size_t>(in.op)],
                   in.arity, in.value, runs[at++]);
      }
    };
    print("decode1", curve->g1.decode);
    print("decode2", curve->g2.decode);
    print("hash", curve->g1.hash);
    print("hash2", curve->g2.hash);
    print("clear2", curve->g2.clear);
    if (!curve->pairing.shared.empty()) print("two_millers", curve->pairing.shared.back());
    print("miller", curve->pairing.miller);
    print("multiply", curve->pairing.multiply);
    print("finish", curve->pairing.finish);
  }
}
