#include <algorithm>

#include "core/interpreter.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/scalar/field.hpp"

namespace pairslice::kernels::scalar {
namespace {

class Machine {
 public:
  using Mask = std::uint64_t;  // all zeros or all ones

  static std::size_t scratch_bytes(const core::Code& code) {
    return code.element_slots * sizeof(Element) + code.mask_slots * sizeof(Mask);
  }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, static_cast<Element*>(scratch));
    if (slice.count != 0)
      core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  void load(int target, const Rows& row) {
    std::copy_n(row(0), slots_[target].size(), slots_[target].begin());
  }

  template <class Rows>
  void store(const Rows& row, int source) {
    std::ranges::copy(slots_[source], row(0));
  }

  template <class Rows>
  void load_bit(int target, const Rows& row, std::size_t bit) {
    masks_[target] = -(*row(0) >> bit & 1);
  }

  template <class Rows>
  void store_bit(const Rows& row, std::size_t bit, int source) {
    *row(0) ^= (*row(0) ^ masks_[source]) & Mask{1} << bit;
  }

  void sum(int target, const std::int32_t* sources, int arity, bool plus_one) {
    Element total{plus_one ? 1U : 0U};
    for (int k = 0; k < arity; ++k) {
      for (std::size_t i = 0; i < total.size(); ++i) total[i] ^= slots_[sources[k]][i];
    }
    slots_[target] = total;
  }

  void multiply(int target, int a, int b) { slots_[target] = scalar::multiply(slots_[a], slots_[b]); }
  void frobenius(int target, int source) { slots_[target] = square(slots_[source]); }
  void root(int target, int source) { slots_[target] = scalar::root(slots_[source]); }

  void select(int target, int condition, int if_set, int if_clear) {
    slots_[target] = slots_[masks_[condition] != 0 ? if_set : if_clear];
  }

  void is_zero(int target, int source) { masks_[target] = slots_[source] == Element{} ? ~Mask{0} : 0; }

  void coefficient(int target, int source, std::size_t power) {
    masks_[target] = -(slots_[source][power / 64] >> power % 64 & 1);
  }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    slots_[target] = slots_[source];
    slots_[target][power / 64] ^= masks_[condition] & Mask{1} << power % 64;
  }

 private:
  Machine(const core::Code& code, Element* scratch)
      : slots_(scratch), masks_(reinterpret_cast<Mask*>(scratch + code.element_slots)) {}

  Element* slots_;
  Mask* masks_;
};

}  // namespace

constinit const core::Kernel kGf2m1223{.field = core::Gf2m1223::kId,
                                       .lanes = 1,
                                       .scratch_bytes = Machine::scratch_bytes,
                                       .run = Machine::run,
                                       .multiply_gates = 0,
                                       .frobenius_gates = 0,
                                       .root_gates = 0,
                                       .add_gates = 0,
                                       .saturate_logic = nullptr};

}  // namespace pairslice::kernels::scalar
