// What CUDA and OpenCL each supply. Everything above this is shared. Calls that fail throw BackendError.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "host/backend/backend.hpp"
#include "kernels/device/entry.hpp"

namespace pairslice::host::device {

using kernels::device::Form;
using kernels::device::Kernel;
using kernels::device::Launch;
using kernels::device::Word;

inline constexpr std::size_t kQuadBytes = 4 * sizeof(Word);

struct Capacity {
  std::size_t units = 0;  // multiprocessors, or compute units
  std::size_t blocks_per_unit = 0;
  std::size_t memory = 0;  // bytes
  std::size_t largest_buffer = 0;
  std::size_t local_bytes = 0;  // that a block of a vertical kernel may fill with slots
};

// An ordered queue, with a staging buffer and a scratch buffer on the device and a pinned buffer
// on the host. One thread uses it at a time. It must be idle, or have failed, when it is destroyed.
class Stream {
 public:
  virtual ~Stream() = default;

  [[nodiscard]] virtual std::byte* pinned() const = 0;

  // These return at once. Sizes and offsets are in bytes. An upload is of the pinned buffer's start.
  virtual void upload(std::size_t to, std::size_t size) = 0;
  virtual void launch(const Launch& launch, std::size_t blocks) = 0;
  virtual void download(std::size_t to, std::size_t from, std::size_t size) = 0;
  // Whether all of that is done. It never waits.
  virtual bool idle() = 0;
};

// The sizes of a stream's buffers, in bytes.
struct Buffers {
  std::size_t pinned, staging, scratch;
};

// A kernel that has been loaded on a device. It must outlive its streams.
class Module {
 public:
  virtual ~Module() = default;

  // With the memory that is free now, and the compiled kernel's needs.
  [[nodiscard]] virtual Capacity capacity() const = 0;
  virtual std::unique_ptr<Stream> open_stream(const Buffers& sizes) = 0;
};

class Device {
 public:
  virtual ~Device() = default;

  // These two go by the device's properties, without waking it. The first says why it cannot run the kernel,
  // or is empty.
  [[nodiscard]] virtual std::string obstacle(const Kernel& kernel) const = 0;
  [[nodiscard]] virtual Capacity capacity(const Kernel& kernel) const = 0;
  virtual std::unique_ptr<Module> load(const Kernel& kernel) = 0;
};

// `device` is null if the description says why it is unavailable.
struct Found {
  Backend::Description description;
  std::shared_ptr<Device> device;
};

// Each of these loads its library, and throws if that fails or shows no device.
std::vector<Found> find_cuda_devices();
// `cuda` describes what CUDA has found. A card that it can use needs no OpenCL twin.
using Descriptions = std::vector<Backend::Description>;
std::vector<Found> find_opencl_devices(const std::string& cache_directory, const Descriptions& cuda);

}  // namespace pairslice::host::device
