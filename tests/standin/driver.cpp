// The stand-in's entry points. cuda.h gives them their types and versioned names.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>
#include <thread>

#include "tests/standin/gpu.hpp"

namespace standin {
namespace {

std::string setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

struct Driver {
  ~Driver() { require(live_objects() == 0, "everything is released in the end"); }

  std::vector<std::unique_ptr<Gpu>> gpus;
  std::atomic<std::size_t> calls = 0;
  std::size_t failing_call = 0;
} driver;

thread_local std::vector<Gpu*> context_stack;

bool injected() { return ++driver.calls == driver.failing_call; }

Gpu& gpu_at(int device) {
  require(device >= 0 && device < static_cast<int>(driver.gpus.size()), "a device exists");
  return *driver.gpus[device];
}

// For calls that release something, which work even after an error.
template <class Action>
CUresult release(const Action& action) {
  require(!context_stack.empty(), "a context is current");
  Gpu& gpu = *context_stack.back();
  const std::lock_guard lock(gpu.mutex);
  action(gpu);
  return gpu.error;
}

// An injected error kills the context, as one from an earlier kernel would.
template <class Action>
CUresult in_context(const Action& action) {
  CUresult result = CUDA_SUCCESS;
  release([&](Gpu& gpu) {
    if (injected()) gpu.error = CUDA_ERROR_UNKNOWN;
    result = gpu.error;
    if (result != CUDA_SUCCESS) return;
    if constexpr (std::is_void_v<decltype(action(gpu))>) {
      action(gpu);
    } else {
      result = action(gpu);
    }
  });
  return result;
}

template <class Target, class Value>
CUresult answer(Target* target, Value value) {
  if (injected()) return CUDA_ERROR_UNKNOWN;
  *target = static_cast<Target>(value);
  return CUDA_SUCCESS;
}

}  // namespace

Statistics statistics(int device) {
  const std::lock_guard lock(gpu_at(device).mutex);
  return gpu_at(device).statistics;
}

void start_fault(int device) {
  const std::lock_guard lock(gpu_at(device).mutex);
  gpu_at(device).start_fault();
}

// A device that hangs has to be abandoned.
std::size_t live_objects() {
  std::size_t count = 0;
  for (const auto& gpu : driver.gpus) {
    const std::lock_guard lock(gpu->mutex);
    count += gpu->hangs() ? 0 : gpu->live_objects();
  }
  return count;
}

std::size_t calls() { return driver.calls; }

}  // namespace standin

using namespace standin;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUresult cuDriverGetVersion(int* version) {
  *version = std::stoi(setting("STANDIN_VERSION", "99000"));
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
  require(flags == 0, "cuInit has no flags");
  if (const char* trace = std::getenv("STANDIN_TRACE")) std::ofstream(trace) << "cuInit\n";
  if (live_objects() != 0) return CUDA_SUCCESS;
  driver.gpus.clear();
  driver.calls = 0;
  driver.failing_call = std::stoul(setting("STANDIN_FAIL_CALL", "0"));
  std::istringstream devices(setting("STANDIN_DEVICES", "units=1"));
  for (std::string options; std::getline(devices, options, ';');)
    driver.gpus.push_back(std::make_unique<Gpu>(options));
  if (injected()) return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
  return driver.gpus.empty() ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

// Other codes are left nameless, as one from a newer driver would be.
CUresult cuGetErrorName(CUresult error, const char** name) {
  switch (error) {
    case CUDA_ERROR_NO_DEVICE: *name = "CUDA_ERROR_NO_DEVICE"; break;
    case CUDA_ERROR_OUT_OF_MEMORY: *name = "CUDA_ERROR_OUT_OF_MEMORY"; break;
    case CUDA_ERROR_ILLEGAL_ADDRESS: *name = "CUDA_ERROR_ILLEGAL_ADDRESS"; break;
    case CUDA_ERROR_ECC_UNCORRECTABLE: *name = "CUDA_ERROR_ECC_UNCORRECTABLE"; break;
    default: *name = nullptr;
  }
  return *name != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetCount(int* count) { return answer(count, driver.gpus.size()); }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { return answer(device, ordinal); }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return answer(bytes, gpu_at(device).option("memory"));
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  std::snprintf(name, length, "Stand-in %d", device);
  return injected() ? CUDA_ERROR_UNKNOWN : CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  const Gpu& gpu = gpu_at(device);
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return answer(value, gpu.option("units"));
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: return answer(value, gpu.option("shared"));
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return answer(value, gpu.option("blocks"));
    case CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK: return answer(value, 1024);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return answer(value, gpu.option("sm") / 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return answer(value, gpu.option("sm") % 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_MODE:
      return answer(value,
                    gpu.option("prohibited") != 0 ? CU_COMPUTEMODE_PROHIBITED : CU_COMPUTEMODE_DEFAULT);
    default: return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  Gpu& gpu = gpu_at(device);
  if (injected()) return CUDA_ERROR_OUT_OF_MEMORY;
  std::this_thread::sleep_for(std::chrono::milliseconds(gpu.option("start")));
  const std::lock_guard lock(gpu.mutex);
  ++gpu.references;
  *context = reinterpret_cast<CUcontext>(&gpu);
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  Gpu& gpu = gpu_at(device);
  const std::lock_guard lock(gpu.mutex);
  require(--gpu.references > 0 || gpu.live_objects() == 0, "a context outlives what is in it");
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  require(context_stack.empty(), "each push is followed by a pop");
  context_stack.push_back(reinterpret_cast<Gpu*>(context));
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  require(!context_stack.empty(), "each pop follows a push");
  *context = reinterpret_cast<CUcontext>(context_stack.back());
  context_stack.pop_back();
  return CUDA_SUCCESS;
}

// The image must be the one that was assembled from the translated PTX.
CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return in_context([&](Gpu& gpu) {
    const auto is_image = [&](const std::filesystem::path& path) {
      std::ifstream file(path, std::ios::binary);
      return path.extension() == ".fatbin" &&
             std::equal(std::istreambuf_iterator<char>(file), {}, static_cast<const char*>(image));
    };
    require(reinterpret_cast<std::uintptr_t>(image) % 8 == 0, "a fat binary is aligned");
    require(std::any_of(std::filesystem::directory_iterator(STANDIN_FATBINS), {}, is_image),
            "the image is the build's");
    ++gpu.modules;
    *module = reinterpret_cast<CUmodule>(&gpu);
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return release([&](Gpu& gpu) {
    require(module == reinterpret_cast<CUmodule>(&gpu) && gpu.modules-- > 0,
            "a module belongs to its context");
  });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule /*module*/, const char* name) {
  return in_context([&](Gpu& /*gpu*/) {
    const auto found = std::ranges::find(entries(), name, &Entry::name);
    if (found == entries().end()) return CUDA_ERROR_NOT_FOUND;
    *function = reinterpret_cast<CUfunction>(&*found);
    return CUDA_SUCCESS;
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction /*function*/, int /*threads*/,
                                                     size_t /*shared*/) {
  return in_context([&](Gpu& gpu) { *blocks = static_cast<int>(gpu.option("blocks")); });
}

CUresult cuMemGetInfo(size_t* free, size_t* total) {
  return in_context([&](Gpu& gpu) {
    *free = gpu.free_memory();
    *total = gpu.option("memory");
  });
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  return in_context([&](Gpu& gpu) { return gpu.allocate(address, bytes); });
}
CUresult cuMemFree(CUdeviceptr address) {
  return release([&](Gpu& gpu) { gpu.free(address); });
}
CUresult cuMemAllocHost(void** memory, size_t bytes) {
  return in_context([&](Gpu& gpu) { *memory = gpu.pin(bytes); });
}
CUresult cuMemFreeHost(void* memory) {
  return release([&](Gpu& gpu) { gpu.unpin(memory); });
}

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  require(flags == CU_STREAM_NON_BLOCKING, "a stream does not wait for the default one");
  return in_context([&](Gpu& gpu) { *stream = reinterpret_cast<CUstream>(&gpu.create_stream()); });
}
CUresult cuStreamDestroy(CUstream stream) {
  return release([&](Gpu& gpu) { gpu.destroy(gpu.stream(stream)); });
}
CUresult cuStreamQuery(CUstream stream) {
  return in_context([&](Gpu& gpu) { return gpu.poll(gpu.stream(stream)); });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return in_context([&](Gpu& gpu) { gpu.upload(gpu.stream(stream), to, from, bytes); });
}
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return in_context([&](Gpu& gpu) { gpu.download(gpu.stream(stream), to, from, bytes); });
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned grid_y, unsigned grid_z,
                        unsigned threads, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void** arguments, void** extra) {
  require(grid_y * grid_z * block_y * block_z == 1 && shared <= 48 << 10 && extra == nullptr,
          "launches are plain");
  return in_context([&](Gpu& gpu) {
    return gpu.launch(gpu.stream(stream), *reinterpret_cast<const Entry*>(function),
                      {blocks, threads, shared}, arguments);
  });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
