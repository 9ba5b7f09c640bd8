// GF(p) with nothing lazy about it: every value is fully reduced, wide or not.
#include "core/field/prime/table.hpp"
#include "core/ir/interpreter.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/scalar/lane.hpp"

namespace pairslice::kernels::scalar {
namespace {

using core::prime::Residue;

template <core::FieldId kId>
using Element = std::array<std::uint64_t, core::prime::field_of(kId).words>;

template <core::FieldId kId>
class Machine : public Lane<Element<kId>> {
  using Base = Lane<Element<kId>>;
  using Base::masks_;
  using Base::slots_;
  static constexpr core::prime::PrimeField kField = core::prime::field_of(kId);

 public:
  static constexpr int kCharacteristic = core::kLargePrime;

  static consteval core::Kernel kernel() {
    return {.field = kId, .lanes = 1, .scratch_bytes = Base::scratch_bytes, .run = run};
  }

  void constant(int target, std::size_t word) {
    this->load(target, [&](std::size_t /*lane*/) { return constants_ + word; });
  }

  void sum(const core::Instruction& in) { slots_[in.target] = slots_[in.source[0]]; }
  void sign(int target, int source) { masks_[target] = -(multiply(get(source), {{1}}).words[0] & 1); }
  void product(int target, int a, int b) { set(first_wide_ + target, multiply(get(a), get(b))); }
  void combine(const core::Instruction& in) { set(in.target, add_terms(in, 0)); }
  void wide_sum(const core::Instruction& in) { set(first_wide_ + in.target, add_terms(in, in.arity)); }
  void reduce(const core::Instruction& in) { set(in.target, add_terms(in, in.step)); }

  void square(int target, int source, std::size_t count) {
    Residue a = get(source);
    for (; count != 0; --count) a = multiply(a, a);
    set(target, a);
  }

  void complex_product(const core::Instruction& in) {
    const Residue a = get(in.source[0]);
    const Residue b = get(in.source[1]);
    if (in.arity == 2) {
      set(first_wide_ + in.target, multiply(add(a, b), subtract(a, b)));
      set(first_wide_ + in.second, multiply(add(a, a), b));
      return;
    }
    const Residue c = get(in.source[2]);
    const Residue d = get(in.source[3]);
    const Residue ac = multiply(a, c);
    const Residue bd = multiply(b, d);
    set(first_wide_ + in.target, subtract(ac, bd));
    set(first_wide_ + in.second, subtract(subtract(multiply(add(a, b), add(c, d)), ac), bd));
  }

 private:
  Machine(const core::Code& code, void* scratch)
      : Base(code, scratch), first_wide_(static_cast<int>(code.element_slots)), constants_(code.constants) {}

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, scratch);
    if (slice.count != 0)
      core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  static Residue add(const Residue& a, const Residue& b) { return kField.add(a, b); }
  static Residue subtract(const Residue& a, const Residue& b) { return kField.subtract(a, b); }
  [[gnu::noinline]] static Residue multiply(const Residue& a, const Residue& b) {
    return kField.template product<kField.words>(a, b);
  }

  static Residue times(int factor, const Residue& a) {
    if (factor == 1) return a;
    const Residue half = times(factor / 2, a);
    return factor % 2 == 0 ? add(half, half) : add(add(half, half), a);
  }

  [[nodiscard]] Residue get(int slot) const {
    Residue a;
    std::ranges::copy(slots_[slot], a.words.begin());
    return a;
  }

  void set(int slot, const Residue& a) { std::copy_n(a.words.begin(), kField.words, slots_[slot].begin()); }

  // The first `wide` sources are wide.
  [[nodiscard]] Residue add_terms(const core::Instruction& in, int wide) const {
    Residue total;
    for (int k = 0; k < in.arity; ++k) {
      const Residue term = times(std::abs(in.factor[k]), get((k < wide ? first_wide_ : 0) + in.source[k]));
      total = in.factor[k] < 0 ? subtract(total, term) : k == 0 ? term : add(total, term);
    }
    return total;
  }

  int first_wide_;
  const std::uint64_t* constants_;
};

}  // namespace

constinit const core::PrimeKernels kPrime = core::prime::make_kernels<Machine>();

}  // namespace pairslice::kernels::scalar
