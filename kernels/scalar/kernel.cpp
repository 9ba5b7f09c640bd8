#include <algorithm>

#include "core/interpreter.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/scalar/gf2m1223.hpp"
#include "kernels/scalar/gf3m509.hpp"

namespace pairslice::kernels::scalar {
namespace {

template <class Field>
class Machine {
 public:
  using Element = typename Field::Element;
  using Mask = std::uint64_t;  // all zeros or all ones
  static constexpr int kCharacteristic = Field::kCharacteristic;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId, .lanes = 1, .scratch_bytes = scratch_bytes, .run = run};
  }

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

  void sum(const core::Instruction& in) {
    Element total{};
    for (int k = 0; k < in.value; ++k) Field::add_one(total, 0);
    for (int k = 0; k < in.arity; ++k) Field::add(total, slots_[in.source[k]], (in.step >> k & 1) != 0);
    slots_[in.target] = total;
  }

  void multiply(int target, int a, int b) { slots_[target] = Field::multiply(slots_[a], slots_[b]); }
  void root(int target, int source) { slots_[target] = Field::root(slots_[source]); }

  void frobenius(int target, int source, std::size_t count) {
    for (; count != 0; --count, source = target) slots_[target] = Field::frobenius(slots_[source]);
  }

  void select(int target, int condition, int if_set, int if_clear) {
    slots_[target] = slots_[masks_[condition] != 0 ? if_set : if_clear];
  }

  void is_zero(int target, int source) { masks_[target] = slots_[source] == Element{} ? ~Mask{0} : 0; }

  void coefficient(int target, int source, std::size_t power) {
    masks_[target] = -(slots_[source][power / 64] >> power % 64 & 1);
  }

  void sign(int target, int source) { masks_[target] = Field::sign(slots_[source]) ? ~Mask{0} : 0; }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    slots_[target] = slots_[source];
    if (masks_[condition] != 0) Field::add_one(slots_[target], power);
  }

 private:
  Machine(const core::Code& code, Element* scratch)
      : slots_(scratch), masks_(reinterpret_cast<Mask*>(scratch + code.element_slots)) {}

  Element* slots_;
  Mask* masks_;
};

}  // namespace

constinit const core::Kernel kGf2m1223 = Machine<Binary>::kernel();
constinit const core::Kernel kGf3m509 = Machine<Ternary>::kernel();

}  // namespace pairslice::kernels::scalar
