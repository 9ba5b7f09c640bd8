// libFuzzer's entry point for the function that PAIRSLICE_FUZZ_TARGET names.
#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pairslice::test::PAIRSLICE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
