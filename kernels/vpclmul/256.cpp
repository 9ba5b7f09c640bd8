#include "kernels/carryless/machine.hpp"
#include "kernels/carryless/x86.hpp"
#include "kernels/vpclmul/entry.hpp"

namespace pairslice::kernels::vpclmul256 {
namespace {

struct Isa {
  PAIRSLICE_X86_MEMBERS(__m256i, _mm256, _mm256_clmulepi64_epi128)
};

}  // namespace

constinit const core::Kernel kGf2m1223 = carryless::Machine<Isa>::kernel();

}  // namespace pairslice::kernels::vpclmul256
