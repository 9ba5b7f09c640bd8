#include "host/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "host/cpu.hpp"
#include "host/cpu_backend.hpp"
#include "kernels/avx2/entry.hpp"
#include "kernels/avx512/entry.hpp"
#include "kernels/portable/entry.hpp"
#include "kernels/scalar/entry.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

// Names that the command line reserves for back ends that this build lacks.
constexpr std::array<std::string_view, 4> kAbsentBackends{"clmul", "vpclmul", "cuda", "opencl"};

std::shared_ptr<Backend> cpu_backend(const char* name, const char* summary, const char* unavailable,
                                     std::vector<CpuBackend::Entry> entries) {
  return std::make_shared<CpuBackend>(Backend::Description{name, "cpu", summary, unavailable},
                                      std::move(entries));
}

}  // namespace

// Only the ratios of the typical rates matter. They are Zen 3's, and modelled for avx512.
Backends all_backends() {
#ifdef __x86_64__
  const char* no_avx2 = cpu_has_avx2() ? "" : "this CPU lacks AVX2";
  const char* no_avx512 = cpu_has_avx512() ? "" : "this CPU lacks AVX-512F";
  const std::vector<CpuBackend::Entry> avx2{{&kernels::avx2::kGf2m1223, {56000, 900, 7500}}};
  const std::vector<CpuBackend::Entry> avx512{{&kernels::avx512::kGf2m1223, {60000, 1400, 14000}}};
#else
  const char* no_avx2 = "this is not an x86-64 build";
  const char* no_avx512 = no_avx2;
  const std::vector<CpuBackend::Entry> avx2;
  const std::vector<CpuBackend::Entry> avx512;
#endif
  return {
      cpu_backend("scalar", "one item at a time on 64-bit words", "",
                  {{&kernels::scalar::kGf2m1223, {1500, 70, 10}}}),
      cpu_backend("portable", "bitsliced, SSE2 or NEON", "",
                  {{&kernels::portable::kGf2m1223, {54000, 500, 4700}}}),
      cpu_backend("avx2", "bitsliced, AVX2", no_avx2, avx2),
      cpu_backend("avx512", "bitsliced, AVX-512 ternary logic", no_avx512, avx512),
  };
}

Backends select_backends(const std::string& name, const std::vector<std::string>& devices) {
  const Backends all = all_backends();
  for (const std::string& device : devices) {
    if (std::ranges::none_of(all,
                             [&](const auto& backend) { return backend->description().device == device; })) {
      throw BackendError(fmt::format("there is no device '{}'; `pairslice devices` lists them", device));
    }
  }

  Backends chosen;
  std::vector<std::string> names{"auto"};
  std::string obstacle = std::ranges::count(kAbsentBackends, name) != 0 ? "it is not in this build" : "";
  for (const auto& backend : all) {
    const Backend::Description& about = backend->description();
    names.push_back(about.name);
    if (name != "auto" && name != about.name) continue;
    const bool wanted = devices.empty() || std::ranges::count(devices, about.device) != 0;
    obstacle = wanted ? about.unavailable : "it does not run on the devices given";
    if (obstacle.empty()) chosen.push_back(backend);
  }
  if (!chosen.empty()) return chosen;
  if (!obstacle.empty()) throw BackendError(fmt::format("back end {} is unavailable: {}", name, obstacle));
  throw UsageError(fmt::format("unknown back end '{}'; choose from {}", name, fmt::join(names, ", ")));
}

const core::Curve& find_curve(const std::string& name) {
  std::vector<std::string_view> names;
  for (const core::Curve* curve : core::curves()) {
    if (curve->name == name) return *curve;
    names.push_back(curve->name);
  }
  throw UsageError(
      fmt::format("curve '{}' is not in this build, which has {}", name, fmt::join(names, ", ")));
}

}  // namespace pairslice::host
