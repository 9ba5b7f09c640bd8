// GF(p) with nothing lazy about it: every value is fully reduced, wide or not.
#include "core/field/prime/residue.hpp"
#include "core/ir/interpreter.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/scalar/lane.hpp"

namespace pairslice::kernels::scalar {
namespace {

using core::prime::Integer;
using core::prime::Residue;

[[gnu::noinline]] Residue multiply(const Residue& a, const Residue& b) { return a * b; }

Residue times(int factor, const Residue& a) {
  if (factor == 1) return a;
  const Residue half = times(factor / 2, a);
  return factor % 2 == 0 ? half + half : half + half + a;
}

class Machine : public Lane<Integer> {
 public:
  static constexpr int kCharacteristic = core::Gfp381::kCharacteristic;

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, scratch);
    if (slice.count != 0)
      core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  void constant(int target, std::size_t word) {
    load(target, [&](std::size_t /*lane*/) { return constants_ + word; });
  }

  void sum(const core::Instruction& in) { slots_[in.target] = slots_[in.source[0]]; }
  void sign(int target, int source) { masks_[target] = -(element(source).integer()[0] & 1); }
  void product(int target, int a, int b) { wides_[target] = multiply(element(a), element(b)).words; }
  void wide_sum(const core::Instruction& in) { wides_[in.target] = add_wides(in); }
  void reduce(const core::Instruction& in) { slots_[in.target] = add_wides(in); }

  void combine(const core::Instruction& in) {
    Residue total;
    for (int k = 0; k < in.arity; ++k) {
      const Residue term = times(std::abs(in.factor[k]), element(in.source[k]));
      total = in.factor[k] > 0 ? total + term : total - term;
    }
    slots_[in.target] = total.words;
  }

  void square(int target, int source, std::size_t count) {
    Residue a = element(source);
    for (; count != 0; --count) a = multiply(a, a);
    slots_[target] = a.words;
  }

  void complex_product(const core::Instruction& in) {
    const Residue a = element(in.source[0]);
    const Residue b = element(in.source[1]);
    if (in.arity == 2) {
      wides_[in.target] = multiply(a + b, a - b).words;
      wides_[in.second] = multiply(a + a, b).words;
      return;
    }
    const Residue c = element(in.source[2]);
    const Residue d = element(in.source[3]);
    const Residue ac = multiply(a, c);
    const Residue bd = multiply(b, d);
    wides_[in.target] = (ac - bd).words;
    wides_[in.second] = (multiply(a + b, c + d) - ac - bd).words;
  }

 private:
  Machine(const core::Code& code, void* scratch)
      : Lane(code, scratch), wides_(slots_ + code.element_slots), constants_(code.constants) {}

  [[nodiscard]] Residue element(int slot) const { return {slots_[slot]}; }

  [[nodiscard]] Integer add_wides(const core::Instruction& in) const {
    Residue total;
    for (int k = 0; k < in.arity; ++k) {
      const Residue term{wides_[in.source[k]]};
      total = k < in.step ? total + term : total - term;
    }
    return total.words;
  }

  Integer* wides_;
  const std::uint64_t* constants_;
};

}  // namespace

constinit const core::Kernel kGfp381{
    .field = core::Gfp381::kId, .lanes = 1, .scratch_bytes = Machine::scratch_bytes, .run = Machine::run};

}  // namespace pairslice::kernels::scalar
