#include <arm_neon.h>

#include "kernels/carryless/machine.hpp"
#include "kernels/clmul/entry.hpp"
#include "kernels/rho/carryless.hpp"

namespace pairslice::kernels::clmul {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(16)));

  template <int kChoice>
  static Word multiply(Word a, Word b) {
    return word(vreinterpretq_u8_p128(vmull_p64(a[kChoice & 1], b[kChoice >> 4])));
  }

  template <int kFirst>
  static Word bytes_from(Word a, Word b) {
    return word(vextq_u8(bytes(a), bytes(b), kFirst));
  }

  static Word low_halves(Word a, Word b) { return Word{a[0], b[0]}; }
  static Word high_halves(Word a, Word b) { return Word{a[1], b[1]}; }
  static Word zip_low_bytes(Word a, Word b) { return word(vzip1q_u8(bytes(a), bytes(b))); }
  static Word zip_high_bytes(Word a, Word b) { return word(vzip2q_u8(bytes(a), bytes(b))); }
  static Word look_up(Word a, Word b) { return word(vqtbl1q_u8(bytes(a), bytes(b))); }

  static uint8x16_t bytes(Word a) { return reinterpret_cast<uint8x16_t>(a); }
  static Word word(uint8x16_t a) { return reinterpret_cast<Word>(a); }
};

}  // namespace

constinit const core::Kernel kGf2m1223 = carryless::Machine<Isa>::kernel();
constinit const rho::Kernel kRho = rho::CarrylessMachine<Isa>::kernel();

}  // namespace pairslice::kernels::clmul
