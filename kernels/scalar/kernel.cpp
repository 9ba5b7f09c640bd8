#include "core/ir/interpreter.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/scalar/gf2m1223.hpp"
#include "kernels/scalar/gf3m509.hpp"
#include "kernels/scalar/lane.hpp"

namespace pairslice::kernels::scalar {
namespace {

template <class Field>
class Machine : public Lane<typename Field::Element> {
  using Element = typename Field::Element;
  using Base = Lane<Element>;
  using Base::masks_;
  using Base::slots_;

 public:
  using Base::Base;
  using typename Base::Mask;
  static constexpr int kCharacteristic = Field::kCharacteristic;

  static constexpr core::Kernel kernel() {
    return {.field = Field::kId, .lanes = 1, .scratch_bytes = Base::scratch_bytes, .run = run};
  }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, scratch);
    if (slice.count != 0)
      core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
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

  void coefficient(int target, int source, std::size_t power) {
    masks_[target] = -(slots_[source][power / 64] >> power % 64 & 1);
  }

  void sign(int target, int source) { masks_[target] = Field::sign(slots_[source]) ? ~Mask{0} : 0; }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    slots_[target] = slots_[source];
    if (masks_[condition] != 0) Field::add_one(slots_[target], power);
  }
};

}  // namespace

constinit const core::Kernel kGf2m1223 = Machine<Binary>::kernel();
constinit const core::Kernel kGf3m509 = Machine<Ternary>::kernel();

}  // namespace pairslice::kernels::scalar
