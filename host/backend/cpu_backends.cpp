// The CPU's back ends. Typical rates are Zen 4's, rounded.
#include <utility>

#include "core/field/fields.hpp"
#include "host/backend/cpu_backend.hpp"
#include "host/backend/registry.hpp"
#include "host/util/cpu_features.hpp"
#include "kernels/avx2/entry.hpp"
#include "kernels/avx512/entry.hpp"
#include "kernels/clmul/entry.hpp"
#include "kernels/portable/entry.hpp"
#include "kernels/scalar/entry.hpp"
#include "kernels/vpclmul/entry.hpp"

namespace pairslice::host {
namespace {

using Entries = std::vector<CpuBackend::Entry>;

// `rate` is for a field of six words. A product's time grows with the square of the length.
CpuBackend::Entry prime_entry(const core::Kernel& kernel, const Rate& rate) {
  const double size = static_cast<double>(core::shape_of(kernel.field).words) / 6;
  return {&kernel, {rate.multiply * size * size, rate.linear * size, rate.transfer * size}};
}

Entries with_primes(Entries entries, const core::PrimeKernels& kernels, const Rate& rate) {
  for (const core::Kernel& kernel : kernels.of) entries.push_back(prime_entry(kernel, rate));
  return entries;
}

}  // namespace

Backends cpu_backends() {
  Entries avx2;
  Entries avx512;
  Entries clmul;
  Entries vpclmul256;
  Entries vpclmul512;
  const bool lacks_ifma = cpu_has_avx512() && !cpu_has_ifma();
#ifdef __x86_64__
  avx2 = {{&kernels::avx2::kGf2m1223, {30000, 900, 6500}}, {&kernels::avx2::kGf3m509, {38000, 1800, 7500}}};
  // Doubles pay where additions have ports of their own, and only for fields of more than four words.
  for (std::size_t i = 0; i < core::kPrimeFieldCount; ++i) {
    const bool doubles = cpu_is_zen() && core::prime::kFields.at(i).words > 4;
    avx2.push_back(
        prime_entry((doubles ? kernels::avx2::kPrimeByFma : kernels::avx2::kPrime).of[i], {80, 15, 45}));
  }
  avx512 = {{&kernels::avx512::kGf2m1223, {50000, 1700, 14000}},
            {&kernels::avx512::kGf3m509, {57000, 3500, 14000}}};
  // Where AVX-512 is missing altogether, the entry only tells `devices` what the back end is for.
  if (!lacks_ifma) avx512 = with_primes(avx512, kernels::avx512::kPrime, {45, 8, 45});
  vpclmul256 = {{&kernels::vpclmul256::kGf2m1223, {112, 12, 24}}};
  vpclmul512 = {{&kernels::vpclmul512::kGf2m1223, {139, 18, 32}}};
#endif
#if defined(__x86_64__) || defined(__aarch64__)
  clmul = {{&kernels::clmul::kGf2m1223, {117, 12, 12}}};
#endif

  Backends all;
  const auto add = [&](const char* name, const char* summary, bool runs, const std::string& needs,
                       Entries entries, const char* lacks = "") {
    const std::string obstacle = entries.empty() ? "this is not an x86-64 build"
                                 : runs          ? ""
                                                 : "this CPU lacks " + needs;
    all.push_back(std::make_shared<CpuBackend>(
        Backend::Description{name, kCpu, summary, obstacle, false, lacks}, std::move(entries)));
  };
  add("scalar", "one item at a time on 64-bit words", true, "",
      with_primes(
          {{&kernels::scalar::kGf2m1223, {1500, 70, 10}}, {&kernels::scalar::kGf3m509, {2000, 110, 10}}},
          kernels::scalar::kPrime, {120, 35, 5}));
  add("portable", "bitsliced, SSE2 or NEON; limb-sliced on prime fields", true, "",
      with_primes({{&kernels::portable::kGf2m1223, {28000, 500, 4000}},
                   {&kernels::portable::kGf3m509, {36000, 1400, 4500}}},
                  kernels::portable::kPrime, {90, 17, 35}));
  add("avx2", "bitsliced, AVX2; limb-sliced on prime fields", cpu_has_avx2(), "AVX2", avx2);
  add("avx512",
      lacks_ifma ? "bitsliced, AVX-512 ternary logic; prime fields need AVX-512 IFMA, which this CPU lacks"
                 : "bitsliced, AVX-512 ternary logic; limb-sliced on prime fields, with IFMA",
      cpu_has_avx512(), "AVX-512F (and IFMA, for prime fields)", avx512,
      lacks_ifma ? "this CPU lacks AVX-512 IFMA" : "");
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
