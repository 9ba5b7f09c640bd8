// The actions of kernels/rho/program.h without bitslicing, in the polynomial basis on a carry-less
// multiplier. A slice's lanes run one after the other, and hide each other's latency.
#pragma once

#include "kernels/carryless/isa.hpp"
#include "kernels/rho/kernel.hpp"

namespace pairslice::kernels::rho {

template <carryless::InstructionSet Isa>
class CarrylessMachine {
 public:
  static constexpr Kernel kernel() {
    return {.degree = kDegree,
            .basis = Basis::kPolynomial,
            .layout = {kLanes, sizeof(Slot), 0},
            .slices = 128,
            .work_bytes = sizeof(Work),
            .prepare = prepare,
            .run = run};
  }

 private:
  using Word = typename Isa::Word;
  static constexpr int kDegree = kPolynomialDegree;
  static constexpr int kNibbles = 33;
  static constexpr int kJumps = 8;
  static constexpr std::size_t kLanes = 16;

  // 128 and 3 coefficients. In a slot, high[1] has the masks.
  struct Element {
    Word low, high;
    Element operator^(const Element& other) const { return {low ^ other.low, high ^ other.high}; }
  };
  using Slot = Element[kLanes];
  // A linear map, as the images of each nibble's values.
  using Table = Element[kNibbles][16];

  struct Work {
    Table to_normal;
    Table powers[kJumps];
  };

  template <int kChoice>
  static Word times(Word a, Word b) {
    return Isa::template multiply<kChoice>(a, b);
  }
  static Word up(Word a) { return Isa::low_halves(Word{}, a); }
  static Word down(Word a) { return Isa::high_halves(a, Word{}); }

  // Of low + z^128 middle + z^256 top, which has 261 coefficients.
  static Element reduce(Word low, Word middle, Word top) {
    const Word tail{0x2007};
    const Word quotient = carryless::Limbs<Isa>::template bits_from<3>(middle, top);
    const Word upper = times<0x01>(quotient, tail);
    const Word high = down(upper) ^ times<0x00>(top >> 3, tail);
    low ^= times<0x00>(quotient, tail) ^ up(upper) ^ times<0x00>(high >> 3, tail);
    return {low, (middle ^ high) & Word{7}};
  }

  static Element multiply(const Element& a, const Element& b) {
    const Word at64 = times<0x01>(a.low, b.low) ^ times<0x10>(a.low, b.low);
    const Word at128 = times<0x11>(a.low, b.low) ^ times<0x00>(a.low, b.high) ^ times<0x00>(a.high, b.low);
    const Word at192 = times<0x01>(a.low, b.high) ^ times<0x10>(a.high, b.low);
    return reduce(times<0x00>(a.low, b.low) ^ up(at64), at128 ^ Isa::template bytes_from<8>(at64, at192),
                  times<0x00>(a.high, b.high) ^ down(at192));
  }

  static Element square(const Element& a) {
    return reduce(times<0x00>(a.low, a.low), times<0x11>(a.low, a.low), times<0x00>(a.high, a.high));
  }

  static Element apply(const Table& table, const Element& a) {
    const std::uint64_t words[] = {a.low[0], a.low[1], a.high[0]};
    Element sum{};
#pragma GCC unroll 33
    for (int i = 0; i < kNibbles; ++i) sum = sum ^ table[i][words[i / 16] >> i % 16 * 4 & 15];
    return sum;
  }

  static Element power(Element a, int count, const Work& work) {
    constexpr int kLongest = kLeastJump + kJumps - 1;
    for (; count >= kLongest; count -= kLongest) a = apply(work.powers[kJumps - 1], a);
    if (count >= kLeastJump) return apply(work.powers[count - kLeastJump], a);
    for (; count > 0; --count) a = square(a);
    return a;
  }

  static void enter(Table& table, int coefficient, const Element& image) {
    const int bit = 1 << coefficient % 4;
    Element* const row = table[coefficient / 4];
    for (int i = 0; i < bit; ++i) row[bit + i] = row[i] ^ image;
  }

  static void prepare(void* memory, const Row* images) {
    Work& work = *static_cast<Work*>(memory);
    Element monomial{Word{1}, Word{}};
    for (int i = 0; i < kDegree; ++i, monomial = multiply(monomial, {Word{2}, Word{}})) {
      const std::uint64_t* const words = images[i].words;
      enter(work.to_normal, i, {Word{words[0], words[1]}, Word{words[2]}});
      Element image = monomial;
      for (int j = 1; j < kLeastJump + kJumps; ++j) {
        image = square(image);
        if (j >= kLeastJump) enter(work.powers[j - kLeastJump], i, image);
      }
    }
  }

  static std::uint64_t masks_for(const Element& normal, int limit) {
    const int weight = __builtin_popcountll(normal.low[0]) + __builtin_popcountll(normal.low[1]) +
                       __builtin_popcountll(normal.high[0]);
    return weight / 2 % kJumps | static_cast<int>(weight > limit && weight != kDegree) << kMoving;
  }

  static bool moves(const Element& x) { return (x.high[1] >> kMoving & 1) != 0; }

  static void chord(Element& out, Element after, Element& x, Element& y) {
    if (!moves(x)) {
      out = Element{};
      return;
    }
    out = x ^ after;
    x = after;
    y = y ^ after;
  }

  static void run(const Action* action, const Action* last, void* memory, void* work_memory) {
    Slot* const slots = static_cast<Slot*>(memory);
    const Work& work = *static_cast<const Work*>(work_memory);
    for (; action != last; ++action) {
      Element* const out = slots[action->target];
      const Element* const a = slots[action->a];
      Element* const b = slots[action->b];
      const auto value = static_cast<int>(action->value);
      const auto each = [](const auto& work_on) {
        for (std::size_t i = 0; i < kLanes; ++i) work_on(i);
      };
      switch (action->verb) {
        case kToNormal: each([&](std::size_t i) { out[i] = apply(work.to_normal, a[i]); }); break;
        case kWeigh:
          each([&](std::size_t i) { out[i].high = Word{out[i].high[0], masks_for(a[i], value)}; });
          break;
        case kPower: each([&](std::size_t i) { out[i] = power(a[i], value, work); }); break;
        case kAdd: each([&](std::size_t i) { out[i] = a[i] ^ b[i]; }); break;
        case kJump:
          each([&](std::size_t i) {
            const Element sum = a[i] ^ apply(work.powers[b[i].high[1] % kJumps], a[i]);
            out[i] = {sum.low | Word{value != 0 && !moves(b[i])}, sum.high};
          });
          break;
        case kChord:
          each([&](std::size_t i) {
            const Element constant{Word{action->value}, Word{}};
            chord(out[i], out[i] ^ a[i] ^ slots[action->c][i] ^ constant, b[i], slots[action->b + 1][i]);
          });
          break;
        default: each([&](std::size_t i) { out[i] = multiply(a[i], b[i]); });
      }
    }
  }
};

}  // namespace pairslice::kernels::rho
