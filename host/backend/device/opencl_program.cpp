// The cache holds the binary's SHA-256, then the binary: a driver may crash on a damaged one.
#include "host/backend/device/opencl_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/util/cache_file.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

constexpr const char* kOptions = "-cl-std=CL1.2 -w";

std::string digest(std::string_view text) { return to_hex(sha256(text)); }

class Builder {
 public:
  Builder(const OpenClLoader& api, cl_context context, cl_device_id device)
      : api_(api), context_(context), device_(device) {}

  [[nodiscard]] std::string fingerprint(std::string_view source) const {
    const auto about = [&](cl_device_info what) {
      return ask_opencl<std::string>(api_.clGetDeviceInfo, device_, what);
    };
    auto* const platform = ask_opencl<cl_platform_id>(api_.clGetDeviceInfo, device_, CL_DEVICE_PLATFORM);
    return digest(fmt::format("{}\n{}\n{}\n{}\n{}\n{}",
                              ask_opencl<std::string>(api_.clGetPlatformInfo, platform, CL_PLATFORM_VERSION),
                              about(CL_DEVICE_NAME), about(CL_DEVICE_VERSION), about(CL_DRIVER_VERSION),
                              kOptions, source));
  }

  [[nodiscard]] ClOwned<cl_program> from_source(std::string_view source) const {
    const char* text = source.data();
    const std::size_t size = source.size();
    return built(create_opencl("creating a program", api_.clReleaseProgram, api_.clCreateProgramWithSource,
                               context_, 1U, &text, &size));
  }

  [[nodiscard]] ClOwned<cl_program> from_binary(std::string_view binary) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    return built(create_opencl("loading a program", api_.clReleaseProgram, api_.clCreateProgramWithBinary,
                               context_, 1U, &device_, &size, &bytes, nullptr));
  }

  // Empty if the driver keeps it to itself.
  [[nodiscard]] std::string binary_of(cl_program program) const {
    std::size_t size = 0;
    if (api_.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS)
      return {};
    std::string binary(size, 0);
    char* bytes = binary.data();
    if (api_.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr) != CL_SUCCESS)
      return {};
    return binary;
  }

 private:
  [[nodiscard]] ClOwned<cl_program> built(ClOwned<cl_program> program) const {
    const cl_int status = api_.clBuildProgram(program.get(), 1, &device_, kOptions, nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
      constexpr std::size_t kLongestLog = 500;
      auto log =
          ask_opencl<std::string>(api_.clGetProgramBuildInfo, program.get(), device_, CL_PROGRAM_BUILD_LOG);
      std::ranges::replace(log, '\n', ' ');
      throw BackendError("the kernel does not compile: " + log.substr(0, kLongestLog));
    }
    check_opencl(status, "compiling the kernel");
    return program;
  }

  const OpenClLoader& api_;
  cl_context context_;
  cl_device_id device_;
};

}  // namespace

ClOwned<cl_program> build_opencl_program(const OpenClLoader& api, cl_context context, cl_device_id device,
                                         std::string_view source, const std::string& cache_directory) {
  constexpr std::size_t kDigestSize = 64;
  const Builder builder(api, context, device);
  const CacheFile cache(cache_directory, "opencl", builder.fingerprint(source));
  const std::string kept = cache.load().value_or("");
  if (kept.size() > kDigestSize && kept.starts_with(digest(kept.substr(kDigestSize)))) {
    try {
      return builder.from_binary(kept.substr(kDigestSize));
    } catch (const BackendError&) {
      // A driver may change without changing its version. The source still serves.
    }
  }
  ClOwned<cl_program> program = builder.from_source(source);
  const std::string binary = cache_directory.empty() ? "" : builder.binary_of(program.get());
  if (!binary.empty()) cache.save(digest(binary) + binary);
  return program;
}

}  // namespace pairslice::host::device
