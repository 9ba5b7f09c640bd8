#include "host/backend/rtl/backend.hpp"

#include "kernels/rtl/driver.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

namespace rtl = kernels::rtl;

#ifdef PAIRSLICE_RTL
constexpr std::string_view kWhyUnavailable;
#else
constexpr std::string_view kWhyUnavailable = "it is not in this build; `make rtl` adds it, with Verilator";
#endif

// Every call has a processor of its own, so threads share nothing.
template <class Work>
void on_processor([[maybe_unused]] const Work& work) {
#ifdef PAIRSLICE_RTL
  try {
    work(*rtl::simulate<rtl::kDefaultWidth>());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw BackendError(std::string("rtl failed: ") + error.what());
  }
#else
  throw BackendError(std::string(kWhyUnavailable));
#endif
}

class RtlBackend final : public Backend {
 public:
  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override {
    return field == core::FieldId::kGf2m1223 ? 1 : 0;
  }
  [[nodiscard]] Rate typical_rate(core::FieldId /*field*/) const override { return {1e5, 1e4, 2e5}; }

  void run(const core::Program& program, const core::Slice& slice) override {
    on_processor([&](auto& pins) { rtl::Driver(pins).run(program, slice); });
  }

 private:
  Description description_{.name = kRtl,
                           .device = kCpu,
                           .summary = "a simulation of the cryptoprocessor, cycle by cycle",
                           .unavailable = std::string(kWhyUnavailable),
                           .on_request = true};
};

}  // namespace

std::shared_ptr<Backend> rtl_backend() { return std::make_shared<RtlBackend>(); }

std::size_t count_rtl_cycles(const core::Curve& curve) {
  std::size_t cycles = 0;
  on_processor([&](auto& pins) { cycles = rtl::count_pairing_cycles(pins, curve).total(); });
  return cycles;
}

}  // namespace pairslice::host
