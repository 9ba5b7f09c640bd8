// What stands in for GPUs. A test process starts with its environment set to the stand-in driver and PoCL.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pairslice::test {

// Paths, each empty if the build has no use for it or did not find it.
inline constexpr std::string_view kStandIn = PAIRSLICE_STANDIN;
inline constexpr std::string_view kPocl = PAIRSLICE_POCL;
inline constexpr std::string_view kOclgrind = PAIRSLICE_OCLGRIND;
inline constexpr std::string_view kDisguisedOpenCl = PAIRSLICE_DISGUISE;
inline constexpr bool kHasClmad = PAIRSLICE_CLMAD_TOOLKIT != 0;

// The real device that PAIRSLICE_TEST_DEVICE names, or empty. It takes the place of all back ends in the
// tests that run on each, and leaves the environment as it is.
std::string real_device();

// Sets an environment variable until the end of the scope.
class Setting {
 public:
  Setting(const char* name, std::string_view value);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

}  // namespace pairslice::test
