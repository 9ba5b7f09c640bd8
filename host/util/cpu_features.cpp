// This asks the C library, which goes by CPUID and XGETBV. GCC's __builtin_cpu_supports knows only Intel's
// and AMD's chips.
#include "host/util/cpu_features.hpp"

#include <sys/auxv.h>

#ifdef __x86_64__
#ifndef _Bool
#define _Bool bool  // the header spells it as C does, which Clang refuses in standard C++
#endif
#include <sys/platform/x86.h>
#endif

namespace pairslice::host {

#ifdef __x86_64__
bool cpu_has_avx2() { return CPU_FEATURE_ACTIVE(AVX2); }
bool cpu_has_fma() { return cpu_has_avx2() && CPU_FEATURE_ACTIVE(FMA); }
// Only AMD's cores and their kin have SSE4a, and of those only Zen has SHA.
bool cpu_is_zen() { return cpu_has_fma() && CPU_FEATURE_PRESENT(SSE4A) && CPU_FEATURE_PRESENT(SHA); }
bool cpu_has_avx512() { return CPU_FEATURE_ACTIVE(AVX512F); }
bool cpu_has_ifma() {
  return cpu_has_avx512() && CPU_FEATURE_ACTIVE(AVX512DQ) && CPU_FEATURE_ACTIVE(AVX512_IFMA);
}
bool cpu_has_sha() { return CPU_FEATURE_ACTIVE(SHA) && CPU_FEATURE_ACTIVE(SSSE3); }
bool cpu_has_clmul() { return CPU_FEATURE_ACTIVE(PCLMULQDQ) && CPU_FEATURE_ACTIVE(SSSE3); }
bool cpu_has_vpclmul256() { return cpu_has_clmul() && cpu_has_avx2() && CPU_FEATURE_ACTIVE(VPCLMULQDQ); }
bool cpu_has_vpclmul512() {
  return cpu_has_vpclmul256() && cpu_has_avx512() && CPU_FEATURE_ACTIVE(AVX512BW) && CPU_FEATURE_ACTIVE(GFNI);
}
#else
bool cpu_has_avx2() { return false; }
bool cpu_has_fma() { return false; }
bool cpu_is_zen() { return false; }
bool cpu_has_avx512() { return false; }
bool cpu_has_ifma() { return false; }
bool cpu_has_sha() { return false; }
bool cpu_has_vpclmul256() { return false; }
bool cpu_has_vpclmul512() { return false; }
#ifdef __aarch64__
bool cpu_has_clmul() { return (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0; }
#else
bool cpu_has_clmul() { return false; }
#endif
#endif

}  // namespace pairslice::host
