#include "kernels/carryless/x86.hpp"
#include "kernels/carryless/machine.hpp"
#include "kernels/clmul/entry.hpp"
#include "kernels/rho/carryless.hpp"

namespace pairslice::kernels::clmul {
namespace {

struct Isa {
  PAIRSLICE_X86_MEMBERS(__m128i, _mm, _mm_clmulepi64_si128)
};

}  // namespace

constinit const core::Kernel kGf2m1223 = carryless::Machine<Isa>::kernel();
constinit const rho::Kernel kRho = rho::CarrylessMachine<Isa>::kernel();

}  // namespace pairslice::kernels::clmul
