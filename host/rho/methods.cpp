#include "host/rho/methods.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/rho/cpu_walker.hpp"
#include "kernels/avx2/entry.hpp"
#include "kernels/avx512/entry.hpp"
#include "kernels/clmul/entry.hpp"
#include "kernels/portable/entry.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::rho {
namespace {

using kernels::rho::Kernel;

using Ranking = std::array<std::string_view, 5>;
constexpr Ranking kFastestFirst{"avx512", "avx2", "portable", "clmul", "scalar"};
constexpr Ranking kForFewLanes{"clmul", "scalar", "portable", "avx2", "avx512"};
constexpr const char* kBitslicedNormal = "bitsliced normal";

std::span<const Kernel> kernels_of(const std::string& backend) {
#ifdef __x86_64__
  if (backend == "avx512") return kernels::avx512::kRho.kernels;
  if (backend == "avx2") return kernels::avx2::kRho.kernels;
#endif
#if defined(__x86_64__) || defined(__aarch64__)
  if (backend == "clmul") return {&kernels::clmul::kRho, 1};
#endif
  if (backend == "portable") return kernels::portable::kRho.kernels;
  return {};
}

// It takes the fastest of its kernels.
Method device_method(const Challenge& challenge, const std::shared_ptr<device::DeviceBackend>& owner,
                     const std::vector<const RhoKernel*>& kernels) {
  return {owner->description(),
          kernels.front()->image.form == device::Form::kBitsliced ? kBitslicedNormal : "polynomial", nullptr,
          [&challenge, owner, kernels](int limit, double lanes) {
            return open_device_walker(challenge, owner->device(), kernels, limit, lanes);
          }};
}

}  // namespace

std::vector<const RhoKernel*> device_kernels(const Challenge& challenge, const device::DeviceBackend& owner) {
  std::vector<const RhoKernel*> found;
  for (const RhoKernel& kernel : kernels::device::rho_kernels()) {
    if (kernel.degree == challenge.curve.field().degree() && owner.allows(kernel.image))
      found.push_back(&kernel);
  }
  return found;
}

Method cpu_method(const Challenge& challenge, const Backend::Description& about, const Kernel& kernel) {
  const char* const form = kernel.basis == Basis::kNormal ? kBitslicedNormal
                           : kernel.layout.mask_word != 0 ? "bitsliced polynomial"
                                                          : "polynomial";
  return {about, form, &kernel, [&](int limit, double lanes) {
            return std::make_unique<CpuWalker>(challenge.curve, kernel, limit, lanes);
          }};
}

std::vector<Method> methods_of(const Challenge& challenge, const std::shared_ptr<Backend>& backend) {
  const Backend::Description& about = backend->description();
  std::vector<Method> methods;
  if (const auto owner = std::dynamic_pointer_cast<device::DeviceBackend>(backend)) {
    for (const RhoKernel* kernel : device_kernels(challenge, *owner))
      methods.push_back(device_method(challenge, owner, {kernel}));
  } else if (about.name == "scalar") {
    methods.push_back({about, "polynomial", nullptr, [&](int limit, double /*lanes*/) {
                         return open_scalar_walker(challenge.curve, limit);
                       }});
  }
  for (const Kernel& kernel : kernels_of(about.name)) {
    if (kernel.degree == challenge.curve.field().degree())
      methods.push_back(cpu_method(challenge, about, kernel));
  }
  return methods;
}

Load load_of(double lanes, double steps) {
  return lanes <= 16 ? Load::kFewLanes : lanes >= 8192 && steps >= 1e9 ? Load::kLarge : Load::kUsual;
}

std::vector<Method> choose_methods(const Challenge& challenge, const Roster& roster, Load load) {
  Backends backends = roster.backends;
  if (load == Load::kLarge && roster.search) std::ranges::copy(roster.search(), std::back_inserter(backends));
  std::ranges::stable_sort(backends, {}, [&](const auto& backend) {
    return std::ranges::find(load == Load::kFewLanes ? kForFewLanes : kFastestFirst,
                             backend->description().name);
  });
  std::vector<Method> chosen;
  for (const auto& backend : backends) {
    const std::vector<Method> methods = methods_of(challenge, backend);
    if (methods.empty()) continue;
    if (const auto owner = std::dynamic_pointer_cast<device::DeviceBackend>(backend)) {
      chosen.push_back(device_method(challenge, owner, device_kernels(challenge, *owner)));
    } else if (chosen.empty()) {
      chosen.push_back(methods.front());
    }
  }
  if (chosen.empty()) {
    throw BackendError(fmt::format("back end {} has no rho walk of degree {}",
                                   backends.front()->description().name, challenge.curve.field().degree()));
  }
  return chosen;
}

std::string describe_failure(const Method& method, const std::exception& error) {
  const Backend::Description& about = method.about;
  return fmt::format("{} ({}) failed: {}", about.is_cpu() ? about.name : about.device, about.summary,
                     error.what());
}

}  // namespace pairslice::host::rho
