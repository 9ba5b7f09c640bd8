#include "tests/support/backends.hpp"

#include "core/field/fields.hpp"
#include "host/api/engine_state.hpp"
#include "host/backend/cpu_backend.hpp"
#include "host/util/cpu_features.hpp"
#include "kernels/avx2/entry.hpp"
#include "tests/support/emulators.hpp"

#ifdef __x86_64__
#define PAIRSLICE_DECLARE_MODELS(name)                     \
  namespace pairslice::kernels::name {                     \
  extern const core::Kernel kGf2m1223Model, kGf3m509Model; \
  extern const core::PrimeKernels kPrimeModel;             \
  }
PAIRSLICE_DECLARE_MODELS(avx2)
PAIRSLICE_DECLARE_MODELS(avx512)
PAIRSLICE_DECLARE_MODELS(clmul)
PAIRSLICE_DECLARE_MODELS(vpclmul256)
PAIRSLICE_DECLARE_MODELS(vpclmul512)
#endif

namespace pairslice::test {
namespace {

struct Model {
  std::string name;
  bool needed;  // the CPU lacks the real thing
  std::vector<const core::Kernel*> kernels;
};

[[maybe_unused]] std::vector<const core::Kernel*> with_primes(std::vector<const core::Kernel*> kernels,
                                                              const core::PrimeKernels& primes) {
  for (const core::Kernel& kernel : primes.of) kernels.push_back(&kernel);
  return kernels;
}

std::vector<Model> models() {
#ifdef __x86_64__
  using namespace kernels;
  using Kernels = std::vector<const core::Kernel*>;
  return {
      {"avx2_model", !host::cpu_has_avx2(),
       with_primes({&avx2::kGf2m1223Model, &avx2::kGf3m509Model}, avx2::kPrimeModel)},
      {"avx512_model", !host::cpu_has_avx512(), {&avx512::kGf2m1223Model, &avx512::kGf3m509Model}},
      // These two are real kernels, of which `avx2` takes one for each field.
      {"avx2_integers", host::cpu_is_zen(), host::cpu_has_avx2() ? with_primes({}, avx2::kPrime) : Kernels()},
      {"avx2_doubles", host::cpu_has_fma(),
       host::cpu_has_fma() ? with_primes({}, avx2::kPrimeByFma) : Kernels()},
      {"ifma_model", !host::cpu_has_ifma(), with_primes({}, avx512::kPrimeModel)},
      {"clmul_model", !host::cpu_has_clmul(), {&clmul::kGf2m1223Model}},
      {"vpclmul256_model", !host::cpu_has_vpclmul256(), {&vpclmul256::kGf2m1223Model}},
      {"vpclmul512_model", !host::cpu_has_vpclmul512(), {&vpclmul512::kGf2m1223Model}}};
#else
  return {};
#endif
}

}  // namespace

std::vector<std::string> cuda_forms() {
  const auto has_clmad = [](const auto& backend) {
    const host::Backend::Description& about = backend->description();
    return about.name == "cuda-clmad" && about.device == real_device() && about.unavailable.empty();
  };
  if (real_device().empty() ? !kHasClmad : std::ranges::none_of(host::all_backends(), has_clmad))
    return {"sliced_cuda"};
  return {"sliced_cuda", "clmad_cuda"};
}

std::vector<std::string> backend_names(core::FieldId field) {
  const std::string prefix(field == core::FieldId::kGf3m509  ? kSs3
                           : field == core::FieldId::kGfp381 ? kBls
                           : field == core::FieldId::kGfp254 ? kBn
                                                             : "");
  const bool has_forms = field == core::FieldId::kGf2m1223;
  if (!real_device().empty())
    return has_forms && real_device().starts_with("cuda") ? cuda_forms()
                                                          : std::vector{prefix + real_device()};
  std::vector<std::string> names;
  for (const auto& backend : host::cpu_backends()) {
    const host::Backend::Description& about = backend->description();
    if (backend->lanes(field) != 0 && about.unavailable.empty()) names.push_back(prefix + about.name);
  }
  for (const Model& model : models()) {
    if (model.needed && make_backend(model.name)->lanes(field) != 0) names.push_back(prefix + model.name);
  }
  if (core::is_prime(field) && host::cpu_has_avx2())
    names.push_back(prefix + std::string(kHorizontal) + (host::cpu_has_ifma() ? "avx512" : "avx2"));
  if (!kStandIn.empty() && has_forms) std::ranges::copy(cuda_forms(), std::back_inserter(names));
  if (!kStandIn.empty() && !has_forms) names.push_back(prefix + "cuda");
  if (!kPocl.empty()) names.push_back(prefix + "opencl");
  return names;
}

std::vector<std::string> horizontal_names() {
  std::vector<std::string> names;
  for (const Model& model : models()) {
    if (!model.name.starts_with("avx2_") && model.name != "ifma_model") continue;
    if (!model.kernels.empty()) names.push_back(std::string(kHorizontal) + model.name);
  }
  if (host::cpu_has_ifma()) names.push_back(std::string(kHorizontal) + "avx512");
  return names;
}

std::vector<std::string> model_names() {
  std::vector<std::string> names;
  for (const Model& model : models()) names.push_back(model.name);
  return names;
}

std::shared_ptr<host::Backend> make_backend(const std::string& name) {
  if (name.starts_with(kSs3) || name.starts_with(kBls) || name.starts_with(kBn))
    return make_backend(name.substr(kSs3.size()));
  if (name.starts_with(kHorizontal)) {
    return std::static_pointer_cast<host::CpuBackend>(make_backend(name.substr(kHorizontal.size())))
        ->held_to(host::CpuBackend::Form::kHorizontal);
  }
  for (const Model& model : models()) {
    if (model.name != name) continue;
    std::vector<host::CpuBackend::Entry> entries;
    for (const core::Kernel* kernel : model.kernels) entries.push_back({kernel, {1, 1, 1}});
    return std::make_shared<host::CpuBackend>(host::Backend::Description{name, "cpu"}, entries);
  }
  if (name.ends_with("_cuda")) {
    const auto devices = real_device().empty() ? std::vector<std::string>() : std::vector{real_device()};
    return host::select_backends("cuda-" + name.substr(0, name.find('_')), devices).backends.front();
  }
  if (name == real_device()) return host::select_backends("auto", {name}).backends.front();
  return host::select_backends(name, {}).backends.front();
}

Engine make_engine(host::Backends backends, unsigned threads) {
  return Engine(std::make_unique<Engine::State>(host::Roster{std::move(backends)}, threads));
}

core::Program diagnostic(core::Program program) {
  program.diagnostic = true;
  return program;
}

void BackendTest::expect_bad_points_judged(std::size_t count, core::ConstRow good) {
  using core::PointStatus;
  using Case = std::pair<Bytes, PointStatus>;
  std::vector<Case> edges{{{0}, PointStatus::kInfinity}};
  for (const Flat& v : vectors("pair.jsonl")) {
    if (!v.contains("expect.reason") || !v.at("expect.reason").starts_with("not-")) continue;
    edges.emplace_back(from_hex(v.at(v.at("expect.field"))), v.at("expect.reason") == "not-on-curve"
                                                                 ? PointStatus::kNotOnCurve
                                                                 : PointStatus::kNotInSubgroup);
  }
  ASSERT_EQ(edges.size(), count);
  for (const Case& edge : edges) {
    const std::vector<Case> lanes = around(edge, {group_.codec().encode(good), PointStatus::kFinite});
    host::Table parsed(good.size());
    for (const Case& lane : lanes) group_.codec().parse(lane.first, parsed.append());
    const host::Table decoded = runner_.run(group_.decode, {parsed.all()});
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      ASSERT_EQ(group_.status(decoded[i]), lanes[i].second) << i;
      ASSERT_TRUE(lanes[i].second != PointStatus::kFinite ||
                  std::ranges::equal(decoded[i].first(good.size() - 1), good.first(good.size() - 1)))
          << i;
    }
  }
}

}  // namespace pairslice::test
