// Devices through the CUDA driver API.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "host/backend/device/cuda_driver.hpp"
#include "host/backend/device/cuda_images.hpp"
#include "host/backend/device/device.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// A device's primary context, which other users of CUDA in the process share.
class Context {
 public:
  Context(const CudaDriver& driver, CUdevice device) : api(driver), device_(device) {
    api.check(api.cuDevicePrimaryCtxRetain(&handle_, device), "creating a context");
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { api.cuDevicePrimaryCtxRelease(device_); }

  // Makes one call in this context, and leaves the thread in the one that it had.
  template <class Function, class... Arguments>
  CUresult attempt(Function function, Arguments... arguments) const {
    if (const CUresult pushed = api.cuCtxPushCurrent(handle_); pushed != CUDA_SUCCESS) return pushed;
    const CUresult result = function(arguments...);
    CUcontext popped = nullptr;
    api.cuCtxPopCurrent(&popped);
    return result;
  }

  template <class Function, class... Arguments>
  void call(const char* doing, Function function, Arguments... arguments) const {
    api.check(attempt(function, arguments...), doing);
  }

  const CudaDriver api;

 private:
  CUdevice device_;
  CUcontext handle_ = nullptr;
};

// Owns the handle that create(&handle, arguments...) makes. Errors on its release are ignored, since they
// follow from one that was reported before.
template <class Handle>
class Owned {
 public:
  template <class Create, class... Arguments>
  Owned(const Context& context, const char* doing, CUresult (*release)(Handle), Create create,
        Arguments... arguments)
      : context_(context), release_(release) {
    context.call(doing, create, &handle_, arguments...);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { context_.attempt(release_, handle_); }

  Handle operator*() const { return handle_; }

 private:
  const Context& context_;
  CUresult (*release_)(Handle);
  Handle handle_{};
};

class CudaStream final : public Stream {
 public:
  CudaStream(const Context& context, CUfunction function, unsigned threads, const Buffers& sizes)
      : context_(context),
        api_(context.api),
        function_(function),
        threads_(threads),
        pinned_(context, "pinning memory", api_.cuMemFreeHost, api_.cuMemAllocHost, sizes.pinned),
        staging_(context, "allocating memory", api_.cuMemFree, api_.cuMemAlloc, sizes.staging),
        scratch_(context, "allocating memory", api_.cuMemFree, api_.cuMemAlloc, sizes.scratch),
        stream_(context, "creating a stream", api_.cuStreamDestroy, api_.cuStreamCreate,
                CU_STREAM_NON_BLOCKING) {}

  [[nodiscard]] std::byte* pinned() const override { return static_cast<std::byte*>(*pinned_); }

  void upload(std::size_t to, std::size_t size) override {
    context_.call("copying to the device", api_.cuMemcpyHtoDAsync, *staging_ + to, pinned(), size, *stream_);
  }

  // The driver copies the arguments before it returns.
  void launch(const Launch& launch, std::size_t blocks) override {
    CUdeviceptr staging = *staging_;
    CUdeviceptr scratch = *scratch_;
    Launch copy = launch;
    std::array<void*, 3> arguments{&staging, &scratch, &copy};
    context_.call("launching a kernel", api_.cuLaunchKernel, function_, static_cast<unsigned>(blocks), 1U, 1U,
                  threads_, 1U, 1U, launch.local_quads * unsigned{kQuadBytes}, *stream_, arguments.data(),
                  nullptr);
  }

  void download(std::size_t to, std::size_t from, std::size_t size) override {
    context_.call("copying from the device", api_.cuMemcpyDtoHAsync, pinned() + to, *staging_ + from, size,
                  *stream_);
  }

  bool idle() override {
    const CUresult result = context_.attempt(api_.cuStreamQuery, *stream_);
    if (result == CUDA_ERROR_NOT_READY) return false;
    api_.check(result, "running a kernel");
    return true;
  }

 private:
  const Context& context_;
  const CudaDriver& api_;
  CUfunction function_;
  unsigned threads_;
  Owned<void*> pinned_;
  Owned<CUdeviceptr> staging_;
  Owned<CUdeviceptr> scratch_;
  Owned<CUstream> stream_;
};

class CudaModule final : public Module {
 public:
  CudaModule(const CudaDriver& api, CUdevice device, const Kernel& kernel, Capacity nominal)
      : context_(api, device),
        module_(context_, "loading the kernel", api.cuModuleUnload, api.cuModuleLoadData,
                kernel.cuda_image.data()),
        threads_(static_cast<int>(kernel.threads)),
        most_blocks_(kernel.blocks_per_unit),
        nominal_(nominal) {
    context_.call("finding the kernel", api.cuModuleGetFunction, &function_, *module_, kernel.name);
  }

  [[nodiscard]] Capacity capacity() const override {
    int resident = 0;
    context_.call("asking the kernel's occupancy", context_.api.cuOccupancyMaxActiveBlocksPerMultiprocessor,
                  &resident, function_, threads_, nominal_.local_bytes);
    std::size_t free = 0;
    std::size_t total = 0;
    context_.call("asking for free memory", context_.api.cuMemGetInfo, &free, &total);
    return {nominal_.units, std::min<std::size_t>(resident, most_blocks_), free, free, nominal_.local_bytes};
  }

  std::unique_ptr<Stream> open_stream(const Buffers& sizes) override {
    return std::make_unique<CudaStream>(context_, function_, threads_, sizes);
  }

 private:
  Context context_;
  Owned<CUmodule> module_;
  CUfunction function_ = nullptr;
  int threads_;
  std::size_t most_blocks_;
  Capacity nominal_;
};

class CudaDevice final : public Device {
 public:
  CudaDevice(const CudaDriver& api, CUdevice device, int architecture)
      : api_(api),
        device_(device),
        architecture_(architecture),
        most_blocks_(api.attribute(device, CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR)),
        units_(api.attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
        shared_per_unit_(api.attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)),
        reserved_per_block_(api.attribute(device, CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)) {
    api.check(api.cuDeviceTotalMem(&memory_, device), "asking a device's memory");
  }

  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override {
    if (kernel.form != Form::kCarryless) return {};
    if (kernel.cuda_image.empty()) return "it is not in this build: it needs nvcc 13.3";
    const CudaImages images{PAIRSLICE_CLMAD_TOOLKIT, PAIRSLICE_CLMAD_ARCHITECTURE, {PAIRSLICE_CUBINS}};
    const std::string why = images.obstacle(architecture_, api_.version);
    return why.empty() ? why : "the card " + why;
  }

  // The blocks of a kernel with slots share out all that a multiprocessor has, in its units of allocation.
  [[nodiscard]] Capacity capacity(const Kernel& kernel) const override {
    constexpr std::size_t kAllocation = 256;
    constexpr std::size_t kMostForBlock = 48 << 10;
    const std::size_t fitting =
        shared_per_unit_ / std::max<std::size_t>(kernel.local_bytes + reserved_per_block_, 1);
    const std::size_t each = shared_per_unit_ / kernel.blocks_per_unit / kAllocation * kAllocation;
    const bool has_slots = kernel.form != Form::kBitsliced && kernel.slot_words != 0;
    return {units_, std::min({kernel.blocks_per_unit, fitting, most_blocks_}), memory_, memory_,
            has_slots ? std::min(each - std::min(each, reserved_per_block_), kMostForBlock) : 0};
  }

  std::unique_ptr<Module> load(const Kernel& kernel) override {
    return std::make_unique<CudaModule>(api_, device_, kernel, capacity(kernel));
  }

 private:
  CudaDriver api_;
  CUdevice device_;
  int architecture_;
  std::size_t most_blocks_;
  std::size_t units_;
  std::size_t shared_per_unit_;
  std::size_t reserved_per_block_;
  std::size_t memory_ = 0;
};

// Throws if the device cannot be used.
std::unique_ptr<Device> inspect(const CudaDriver& api, int ordinal, std::string& summary) {
  CUdevice device = 0;
  api.check(api.cuDeviceGet(&device, ordinal), "finding a device");
  std::array<char, 256> name{};
  api.check(api.cuDeviceGetName(name.data(), name.size() - 1, device), "asking a device's name");
  const int architecture = 10 * api.attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                           api.attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  summary = fmt::format("{}, sm_{}", name.data(), architecture);
  const CudaImages images{CUDA_VERSION, PAIRSLICE_PTX_ARCHITECTURE, {PAIRSLICE_CUBINS}};
  if (const std::string obstacle = images.obstacle(architecture, api.version); !obstacle.empty())
    throw BackendError(fmt::format("{} {}", summary, obstacle));
  if (api.attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE) == CU_COMPUTEMODE_PROHIBITED)
    throw BackendError("its compute mode prohibits contexts");
  return std::make_unique<CudaDevice>(api, device, architecture);
}

}  // namespace

std::vector<Found> find_cuda_devices() {
  const CudaDriver api;
  int count = 0;
  api.check(api.cuDeviceGetCount(&count), "counting devices");
  if (count <= 0) throw NoDevice("the driver shows no device");
  std::vector<Found> all(count);
  for (int ordinal = 0; Found & found : all) {
    found.description = {"cuda", fmt::format("cuda{}", ordinal)};
    try {
      found.device = inspect(api, ordinal++, found.description.summary);
    } catch (const BackendError& error) {
      found.description.unavailable = error.what();
    }
  }
  return all;
}

}  // namespace pairslice::host::device
