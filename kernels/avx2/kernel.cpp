#include "bitslice/binary_machine.hpp"
#include "bitslice/ternary_machine.hpp"
#include "core/field/fields.hpp"
#include "generated/avx2/gf2m1223_circuits.hpp"
#include "generated/avx2/gf2m131_circuits.hpp"
#include "generated/avx2/gf2m41_circuits.hpp"
#include "generated/avx2/gf2m83_circuits.hpp"
#include "generated/avx2/gf3m509_circuits.hpp"
#include "kernels/avx2/entry.hpp"
#include "kernels/rho/bitsliced.hpp"

namespace pairslice::kernels::avx2 {
namespace {

struct Isa {
  using Word = std::uint64_t __attribute__((vector_size(32)));

  [[gnu::always_inline]] static void pin(Word& word) { PAIRSLICE_PIN(word); }
};

}  // namespace

constinit const core::Kernel kGf2m1223 =
    bitslice::BinaryMachine<Isa, core::Gf2m1223, Gf2m1223Circuits<Isa>>::kernel();
constinit const core::Kernel kGf3m509 =
    bitslice::TernaryMachine<Isa, core::Gf3m509, Gf3m509Circuits<Isa>, Gf3m509Maps>::kernel();
constinit const rho::Bitsliced kRho =
    rho::bitsliced_kernels<Isa, Gf2m41Circuits, Gf2m83Circuits, Gf2m131Circuits>();

}  // namespace pairslice::kernels::avx2
