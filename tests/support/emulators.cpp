#include "tests/support/emulators.hpp"

#include <cstdlib>
#include <memory>

namespace pairslice::test {
namespace {

struct Emulated {
  Setting cuda_driver{"PAIRSLICE_LIBCUDA", kStandIn.empty() ? "./none" : kStandIn};
  Setting opencl_loader{"PAIRSLICE_LIBOPENCL", kPocl.empty() ? "./none" : ""};
  Setting opencl_driver{"OCL_ICD_VENDORS", kPocl};
  // Compiling takes PoCL a quarter of a minute, so the tests share its cache. Two units keep batches small.
  Setting pocl_cache{"POCL_CACHE_DIR", PAIRSLICE_BUILD_DIR "/pocl-cache"};
  Setting pocl_units{"POCL_MAX_PTHREAD_COUNT", "2"};
};

const std::unique_ptr<Emulated> kEmulated = real_device().empty() ? std::make_unique<Emulated>() : nullptr;

}  // namespace

std::string real_device() {
  const char* id = std::getenv("PAIRSLICE_TEST_DEVICE");
  return id != nullptr ? id : "";
}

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
