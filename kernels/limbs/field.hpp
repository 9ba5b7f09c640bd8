// GF(p) in Montgomery form, limb-sliced. An element's limbs are carried, but it is reduced only as far as
// LazyLimits says.
#pragma once

#include "kernels/limbs/tables.hpp"

namespace pairslice::kernels::limbs {

template <class Radix>
class Field {
 public:
  using Word = typename Radix::Word;
  using Limbs = typename Radix::Limbs;
  using Wide = typename Radix::Wide;
  static constexpr int kWords = Radix::kShape.words;
  using Row = Words<Word, kWords>;
  static constexpr int kLimbs = Radix::kLimbs;
  static constexpr int kBits = Radix::kBits;
  static constexpr int kExcess = Tables<Radix>::kExcess;

  explicit Field(const Tables<Radix>& tables) : tables_(&tables) {}
  [[nodiscard, gnu::always_inline]] const Tables<Radix>& tables() const { return *tables_; }

  // The limbs of t modulo R.
  [[gnu::always_inline]] static void carry(Limbs& out, const Limbs& t) {
    Word excess{};
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      const Word limb = t.at[j] + excess;
      excess = limb >> kBits;
      out.at[j] = limb & Radix::kMask;
    }
  }

  // Subtracts a multiple of p, modulo R. Once carried, t is below LazyLimits::kTrimmed p.
  [[gnu::always_inline]] void trim(Limbs& t) const {
    Radix::add_multiple(t, Radix::estimate(window(t), tables().reciprocal), tables().minus_p);
  }

  // (t + q p)/R. Each of Montgomery's steps waits for a quotient, so all but the last two fold the lowest
  // limb in with 2^-kBits mod p instead. That leaves q below (1 + 2^(1 - kBits)) R.
  [[gnu::always_inline]] void divide(Limbs& t) const {
    const Tables<Radix>& constants = tables();
    if constexpr (requires { Radix::divide(t, constants.own); }) {
      Radix::divide(t, constants.own);
    } else {
      Word above{};
      PAIRSLICE_UNROLL for (int i = 2; i < kLimbs; ++i) Radix::fold(t, constants.limb_inverse, above);
      Radix::shift_out(t, constants.p, constants.inverse);
      t.at[kLimbs - 1] += above;
      Radix::shift_out(t, constants.p, constants.inverse);
    }
  }

  [[gnu::always_inline]] void square(Limbs& out, const Limbs& a) const {
    Wide wide;
    Radix::square(wide, a);
    reduce_square(out, wide);
  }

  // The columns must not be negative.
  [[gnu::always_inline]] void reduce_square(Limbs& out, const Wide& wide) const {
    Limbs t;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] = wide.at[j];
    divide(t);
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] += wide.at[kLimbs + j];
    carry(out, t);
  }

  // Karatsuba's method on doubles leaves columns of either sign, which a bias makes positive.
  [[gnu::always_inline]] void reduce_product(Limbs& out, Wide& wide) const {
    if constexpr (requires { typename Radix::Real; }) {
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
        wide.at[j] += tables().low_bias.at[j];
        wide.at[kLimbs + j] += tables().offsets[0].at[j];
      }
      wide.at[kLimbs] -= tables().borrowed;
    }
    reduce_square(out, wide);
  }

  [[nodiscard]] Word is_zero(const Limbs& a) const {
    Limbs t = a;
    trim(t);
    carry(t, t);
    return is_zero_or_p(t);
  }

  // Out of Montgomery form, the value is at most p.
  [[nodiscard]] Word is_odd(const Limbs& a) const {
    Limbs t = a;
    for (int i = 0; i < kLimbs; ++i) Radix::shift_out(t, tables().p, tables().inverse);
    carry(t, t);
    return -(t.at[0] & 1) & ~is_zero_or_p(t);
  }

  // Shifts the row into this radix's Montgomery form, in steps that trim() can follow.
  [[gnu::always_inline]] void from_row(Limbs& out, const Row& row) const {
    constexpr int kMost = Radix::kWindowBits - Shape::kModulusWindow;
    constexpr int kFirst = kExcess < kMost ? kExcess : kMost;
    Limbs t;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
      Word limb{};
      PAIRSLICE_UNROLL for (int w = 0; w < kWords; ++w) {
        const int up = 64 * w + kFirst - kBits * j;
        if (up > -64 && up < kBits) limb |= up >= 0 ? row.at[w] << up : row.at[w] >> -up;
      }
      t.at[j] = limb & Radix::kMask;
    }
    trim(t);
    for (int left = kExcess - kFirst; left > 0; left -= 8) {
      carry(t, t);
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) t.at[j] <<= left < 8 ? left : 8;
      trim(t);
    }
    carry(out, t);
  }

  // A Montgomery step of kExcess bits leaves less than 2p, shifted. Then p is subtracted if that fits.
  [[gnu::always_inline]] void to_row(Row& row, const Limbs& a) const {
    const Tables<Radix>& constants = tables();
    Limbs t = a;
    if constexpr (kExcess <= 5) {  // An element may exceed 2^kExcess p.
      trim(t);
      carry(t, t);
    }
    const Word q = Radix::quotient(t.at[0], constants.inverse) & ((std::uint64_t{1} << kExcess) - 1);
    Radix::add_multiple(t, q, constants.p);
    Limbs less;
    PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) less.at[j] = t.at[j] + constants.minus_shifted_p.at[j];
    carry(t, t);
    carry(less, less);
    const Word negative = -(less.at[kLimbs - 1] >> (kBits - 1));
    PAIRSLICE_UNROLL for (int w = 0; w < kWords; ++w) {
      Word word{};
      PAIRSLICE_UNROLL for (int j = 0; j < kLimbs; ++j) {
        const int up = kBits * j - kExcess - 64 * w;
        const Word limb = (t.at[j] & negative) | (less.at[j] & ~negative);
        if (up > -kBits && up < 64) word |= up >= 0 ? limb << up : limb >> -up;
      }
      row.at[w] = word;
    }
  }

 private:
  // Limbs below this one cannot change a window by p/50.
  static constexpr int kFirstInWindow =
      Radix::kShape.window < 54 ? 0 : (Radix::kShape.window - 54) / kBits + 1;

  // The bits of t from Shape::window up, less than p/50 too low. Only the top limb may be negative.
  [[gnu::always_inline]] static Word window(const Limbs& t) {
    constexpr int kFirst = Radix::kShape.window;
    constexpr int kAnchor = kFirst / kBits < kLimbs - 1 ? kFirst / kBits : kLimbs - 1;
    Word sum{};
    PAIRSLICE_UNROLL for (int j = kFirstInWindow; j <= kAnchor; ++j) sum = t.at[j] + (sum >> kBits);
    sum >>= kFirst - kBits * kAnchor;
    PAIRSLICE_UNROLL for (int j = kAnchor + 1; j < kLimbs; ++j) sum += t.at[j] << (kBits * j - kFirst);
    return sum;
  }

  // Limbs are far below 2^63, so only zero less one has its top bit set.
  [[nodiscard]] Word is_zero_or_p(const Limbs& t) const {
    Word any{};
    Word differ{};
    for (int j = 0; j < kLimbs; ++j) {
      any |= t.at[j];
      differ |= t.at[j] ^ tables().p.at[j];
    }
    return -(((any - 1) | (differ - 1)) >> 63);
  }

  const Tables<Radix>* tables_;
};

}  // namespace pairslice::kernels::limbs
