// The primitives of core/ir/instruction.hpp on a carry-less multiplier, with an item in each 128-bit lane.
#pragma once

#include "core/ir/interpreter.hpp"
#include "kernels/carryless/gf2m1223.hpp"

namespace pairslice::kernels::carryless {

template <InstructionSet Isa>
class Machine {
 public:
  using Word = typename Isa::Word;
  using Mask = Word;  // a lane is all zeros or all ones
  static constexpr int kCharacteristic = 2;

  static constexpr core::Kernel kernel() {
    return {.field = core::Gf2m1223::kId, .lanes = kLanes, .scratch_bytes = scratch_bytes, .run = run};
  }

  Mask& mask(int slot) { return masks_[slot]; }

  template <class Rows>
  void load(int target, const Rows& row) {
    Word* const out = element(target);
    for (int i = 0; i < kLimbs; ++i) out[i] = Word{};
    for (std::size_t lane = 0; lane < count_; ++lane) {
      const std::uint64_t* const words = row(lane);
      for (int i = 0; i < kLimbs; ++i) __builtin_memcpy(limb(out + i, lane), words + 2 * i, kLimbBytes);
    }
  }

  template <class Rows>
  void store(const Rows& row, int source) {
    for (std::size_t lane = 0; lane < count_; ++lane) {
      std::uint64_t* const words = row(lane);
      for (int i = 0; i < kLimbs; ++i)
        __builtin_memcpy(words + 2 * i, limb(element(source) + i, lane), kLimbBytes);
    }
  }

  template <class Rows>
  void load_bit(int target, const Rows& row, std::size_t bit) {
    set_mask(target, [&](std::size_t lane) { return lane < count_ && (*row(lane) >> bit & 1) != 0; });
  }

  template <class Rows>
  void store_bit(const Rows& row, std::size_t bit, int source) {
    for (std::size_t lane = 0; lane < count_; ++lane)
      *row(lane) ^= (*row(lane) ^ masks_[source][2 * lane]) & std::uint64_t{1} << bit;
  }

  [[gnu::always_inline]] void sum(const core::Instruction& in) {
    Word* const out = element(in.target);
    const auto term = [&](int i) { return element(in.source[i]); };
    switch (in.arity) {
      case 0: sum_of(out); break;
      case 1: sum_of(out, term(0)); break;
      case 2: sum_of(out, term(0), term(1)); break;
      case 3: sum_of(out, term(0), term(1), term(2)); break;
      default: sum_of(out, term(0), term(1), term(2), term(3));
    }
    if (in.value != 0) out[0] ^= Limbs<Isa>::constant(1, 0);
  }

  void multiply(int target, int a, int b) { Field::multiply(element(target), element(a), element(b)); }
  void frobenius(int target, int source, std::size_t count) {
    Field::square(element(target), element(source), count);
  }
  void root(int target, int source) { Field::root(element(target), element(source)); }

  void select(int target, int condition, int if_set, int if_clear) {
    Word* const out = element(target);
    const Word* const a = element(if_set);
    const Word* const b = element(if_clear);
    const Word chosen = masks_[condition];
    for (int i = 0; i < kLimbs; ++i) out[i] = b[i] ^ ((a[i] ^ b[i]) & chosen);
  }

  void is_zero(int target, int source) {
    Word any{};
    for (int i = 0; i < kLimbs; ++i) any |= element(source)[i];
    set_mask(target, [&](std::size_t lane) { return (any[2 * lane] | any[2 * lane + 1]) == 0; });
  }

  void coefficient(int target, int source, std::size_t power) {
    const Word word = element(source)[power / 128];
    set_mask(target,
             [&](std::size_t lane) { return (word[2 * lane + power / 64 % 2] >> power % 64 & 1) != 0; });
  }

  void add_monomial(int target, int source, int condition, std::size_t power) {
    const std::uint64_t bit = std::uint64_t{1} << power % 64;
    const bool high = power / 64 % 2 != 0;
    sum_of(element(target), element(source));
    element(target)[power / 128] ^= masks_[condition] & Limbs<Isa>::constant(high ? 0 : bit, high ? bit : 0);
  }

 private:
  using Field = Gf2m1223<Isa>;
  static constexpr int kLimbs = Field::kLimbs;
  static constexpr std::size_t kLanes = Limbs<Isa>::kLanes;
  static constexpr std::size_t kLimbBytes = 16;

  static std::size_t scratch_bytes(const core::Code& code) {
    return (code.element_slots * kLimbs + code.mask_slots) * sizeof(Word);
  }

  static void run(const core::Code& code, const core::Slice& slice, void* scratch) {
    Machine machine(code, slice.count, static_cast<Word*>(scratch));
    core::Interpreter(machine, slice).run(code.instructions, code.instructions + code.size);
  }

  Machine(const core::Code& code, std::size_t count, Word* scratch)
      : count_(count), slots_(scratch), masks_(scratch + code.element_slots * kLimbs) {}

  Word* element(int slot) { return slots_ + static_cast<std::ptrdiff_t>(slot) * kLimbs; }
  static char* limb(Word* word, std::size_t lane) {
    return reinterpret_cast<char*>(word) + lane * kLimbBytes;
  }

  template <class Holds>
  void set_mask(int target, const Holds& holds) {
    Word word{};
    PAIRSLICE_UNROLLED for (std::size_t lane = 0; lane < kLanes; ++lane) word[2 * lane] = word[2 * lane + 1] =
        holds(lane) ? ~std::uint64_t{0} : 0;
    masks_[target] = word;
  }

  template <class... Terms>
  [[gnu::always_inline]] static void sum_of(Word* out, const Terms*... terms) {
    PAIRSLICE_UNROLLED for (int i = 0; i < kLimbs; ++i) out[i] = (Word{} ^ ... ^ terms[i]);
  }

  std::size_t count_;
  Word* slots_;
  Word* masks_;
};

}  // namespace pairslice::kernels::carryless
