#include <immintrin.h>

#include "bitslice/binary_machine.hpp"
#include "bitslice/ternary_machine.hpp"
#include "core/field/fields.hpp"
#include "generated/avx512/gf2m1223_circuits.hpp"
#include "generated/avx512/gf2m131_circuits.hpp"
#include "generated/avx512/gf2m41_circuits.hpp"
#include "generated/avx512/gf2m83_circuits.hpp"
#include "generated/avx512/gf3m509_circuits.hpp"
#include "kernels/avx512/entry.hpp"
#include "kernels/rho/bitsliced.hpp"

namespace pairslice::kernels::avx512 {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(64)));

  [[gnu::always_inline]] static void pin(Word& word) { PAIRSLICE_PIN(word); }

  template <int kTable>
  [[gnu::always_inline]] static Word ternary(Word a, Word b, Word c) {
    return reinterpret_cast<Word>(_mm512_ternarylogic_epi64(
        reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b), reinterpret_cast<__m512i>(c), kTable));
  }
};

}  // namespace

constinit const core::Kernel kGf2m1223 =
    bitslice::BinaryMachine<Isa, core::Gf2m1223, Gf2m1223Circuits<Isa>>::kernel();
constinit const core::Kernel kGf3m509 =
    bitslice::TernaryMachine<Isa, core::Gf3m509, Gf3m509Circuits<Isa>, Gf3m509Maps>::kernel();
constinit const rho::Bitsliced kRho =
    rho::bitsliced_kernels<Isa, Gf2m41Circuits, Gf2m83Circuits, Gf2m131Circuits>();

}  // namespace pairslice::kernels::avx512
