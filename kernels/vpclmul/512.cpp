#include "kernels/carryless/machine.hpp"
#include "kernels/carryless/x86.hpp"
#include "kernels/vpclmul/entry.hpp"

namespace pairslice::kernels::vpclmul512 {
namespace {

struct Isa {
  PAIRSLICE_X86_MEMBERS(__m512i, _mm512, _mm512_clmulepi64_epi128)
  PAIRSLICE_X86_MEMBER(affine, _mm512_gf2p8affine_epi64_epi8, 0)
};

}  // namespace

constinit const core::Kernel kGf2m1223 = carryless::Machine<Isa>::kernel();

}  // namespace pairslice::kernels::vpclmul512
