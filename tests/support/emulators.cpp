#include "tests/support/emulators.hpp"

#include <cstdlib>

namespace pairslice::test {
namespace {

const Setting kCudaDriver("PAIRSLICE_LIBCUDA", kStandIn.empty() ? "./none" : kStandIn);
const Setting kOpenClLoader("PAIRSLICE_LIBOPENCL", kPocl.empty() ? "./none" : "");
const Setting kOpenClDriver("OCL_ICD_VENDORS", kPocl);
// Compiling takes PoCL a quarter of a minute, so the tests share its cache. Two units keep batches small.
const Setting kPoclCache("POCL_CACHE_DIR", PAIRSLICE_BUILD_DIR "/pocl-cache");
const Setting kPoclUnits("POCL_MAX_PTHREAD_COUNT", "2");

}  // namespace

Setting::Setting(const char* name, std::string_view value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  setenv(name, std::string(value).c_str(), 1);
}

Setting::~Setting() {
  if (before_) {
    setenv(name_, before_->c_str(), 1);
  } else {
    unsetenv(name_);
  }
}

}  // namespace pairslice::test
