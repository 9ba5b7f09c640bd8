// The CPU's back ends. Typical rates are Zen 3's, and modelled for 512 bits.
#include <utility>

#include "host/cpu.hpp"
#include "host/cpu_backend.hpp"
#include "host/registry.hpp"
#include "kernels/avx2/entry.hpp"
#include "kernels/avx512/entry.hpp"
#include "kernels/clmul/entry.hpp"
#include "kernels/portable/entry.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/vpclmul/entry.hpp"

namespace pairslice::host {

Backends cpu_backends() {
  using Entries = std::vector<CpuBackend::Entry>;
  Entries avx2;
  Entries avx512;
  Entries clmul;
  Entries vpclmul256;
  Entries vpclmul512;
#ifdef __x86_64__
  avx2 = {{&kernels::avx2::kGf2m1223, {56000, 900, 7500}}, {&kernels::avx2::kGf3m509, {64000, 1800, 7500}}};
  avx512 = {{&kernels::avx512::kGf2m1223, {60000, 1400, 14000}},
            {&kernels::avx512::kGf3m509, {60000, 2500, 12000}}};
  vpclmul256 = {{&kernels::vpclmul256::kGf2m1223, {118, 13, 25}}};
  vpclmul512 = {{&kernels::vpclmul512::kGf2m1223, {120, 11, 40}}};
#endif
#if defined(__x86_64__) || defined(__aarch64__)
  clmul = {{&kernels::clmul::kGf2m1223, {117, 12, 12}}};
#endif

  Backends all;
  const auto add = [&](const char* name, const char* summary, bool runs, const std::string& needs,
                       Entries entries) {
    const std::string obstacle = entries.empty() ? "this is not an x86-64 build"
                                 : runs          ? ""
                                                 : "this CPU lacks " + needs;
    all.push_back(std::make_shared<CpuBackend>(Backend::Description{name, kCpu, summary, obstacle},
                                               std::move(entries)));
  };
  add("scalar", "one item at a time on 64-bit words", true, "",
      {{&kernels::scalar::kGf2m1223, {1500, 70, 10}}, {&kernels::scalar::kGf3m509, {2000, 110, 10}}});
  add("portable", "bitsliced, SSE2 or NEON", true, "",
      {{&kernels::portable::kGf2m1223, {54000, 500, 4700}},
       {&kernels::portable::kGf3m509, {66000, 1200, 4000}}});
  add("avx2", "bitsliced, AVX2", cpu_has_avx2(), "AVX2", avx2);
  add("avx512", "bitsliced, AVX-512 ternary logic", cpu_has_avx512(), "AVX-512F", avx512);
  add("clmul", "horizontal, carry-less multiply", cpu_has_clmul(), "PCLMULQDQ or PMULL", clmul);
  const char* const narrow = "vertical, carry-less multiply at 256 bits";
  if (cpu_has_vpclmul512()) {
    add("vpclmul", "vertical, carry-less multiply at 512 bits", true, "", vpclmul512);
    add("vpclmul256", narrow, true, "", vpclmul256);
  } else {
    add("vpclmul", narrow, cpu_has_vpclmul256(), "VPCLMULQDQ", vpclmul256);
  }
  return all;
}

}  // namespace pairslice::host
