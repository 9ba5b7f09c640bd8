#include "tests/support/backends.hpp"

#include "host/cpu_backend.hpp"
#include "host/engine_state.hpp"
#include "tests/support/emulators.hpp"

#ifdef __x86_64__
namespace pairslice::kernels::avx2 {
extern const core::Kernel kGf2m1223Model;
}
namespace pairslice::kernels::avx512 {
extern const core::Kernel kGf2m1223Model;
}
#endif

namespace pairslice::test {

std::vector<std::string> backend_names() {
  if (!real_device().empty()) return {real_device()};
  std::vector<std::string> names;
  for (const auto& backend : host::cpu_backends()) {
    const host::Backend::Description& about = backend->description();
    if (backend->lanes(core::FieldId::kGf2m1223) == 0) continue;
    names.push_back(about.unavailable.empty() ? about.name : about.name + "_model");
  }
  if (!kStandIn.empty()) names.emplace_back("cuda");
  if (!kPocl.empty()) names.emplace_back("opencl");
  return names;
}

std::shared_ptr<host::Backend> make_backend(const std::string& name) {
#ifdef __x86_64__
  if (name.ends_with("_model")) {
    const core::Kernel* kernel =
        name == "avx2_model" ? &kernels::avx2::kGf2m1223Model : &kernels::avx512::kGf2m1223Model;
    return std::make_shared<host::CpuBackend>(host::Backend::Description{name, "cpu"},
                                              std::vector<host::CpuBackend::Entry>{{kernel, {1, 1, 1}}});
  }
#endif
  if (name == real_device()) return host::select_backends("auto", {name}).backends.front();
  return host::select_backends(name, {}).backends.front();
}

Engine make_engine(host::Backends backends, unsigned threads) {
  return Engine(std::make_unique<Engine::State>(Engine::State{{std::move(backends)}, threads}));
}

core::Program diagnostic(core::Program program) {
  program.diagnostic = true;
  return program;
}

}  // namespace pairslice::test
