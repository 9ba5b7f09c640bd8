// The instruction sets that this process may use.
#pragma once

namespace pairslice::host {

// Each also requires that the operating system saves the registers.
bool cpu_has_avx2();
bool cpu_has_fma();
bool cpu_is_zen();
bool cpu_has_avx512();
bool cpu_has_ifma();
bool cpu_has_sha();
bool cpu_has_clmul();
bool cpu_has_vpclmul256();
bool cpu_has_vpclmul512();

}  // namespace pairslice::host
