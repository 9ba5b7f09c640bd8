// Devices through OpenCL.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "host/backend/device/device.hpp"
#include "host/backend/device/opencl_program.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// Each stream has its own cl_kernel, since setting arguments is not thread-safe.
class OpenClStream final : public Stream {
 public:
  OpenClStream(const OpenClLoader& api, cl_context context, cl_device_id device, cl_program program,
               const Kernel& kernel, const Buffers& sizes)
      : api_(api),
        threads_(kernel.threads),
        queue_(create_opencl("creating a queue", api.clReleaseCommandQueue, api.clCreateCommandQueue, context,
                             device, cl_command_queue_properties{0})),
        host_(allocate(context, CL_MEM_ALLOC_HOST_PTR, sizes.pinned)),
        staging_(allocate(context, 0, sizes.staging)),
        scratch_(allocate(context, 0, sizes.scratch)),
        kernel_(create_opencl("finding the kernel", api.clReleaseKernel, api.clCreateKernel, program,
                              kernel.name)) {
    const auto most = ask_opencl<std::size_t>(api.clGetKernelWorkGroupInfo, kernel_.get(), device,
                                              CL_KERNEL_WORK_GROUP_SIZE);
    if (most < threads_)
      throw BackendError(fmt::format("the kernel needs work-groups of {}, but gets {}", threads_, most));
    set_argument(0, staging_.get());
    set_argument(1, scratch_.get());
    // Drivers pin such a buffer. It stays mapped, and no command uses it but as host memory.
    cl_int status = CL_SUCCESS;
    pinned_ = api.clEnqueueMapBuffer(queue_.get(), host_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     sizes.pinned, 0, nullptr, nullptr, &status);
    check_opencl(status, "pinning memory");
  }

  ~OpenClStream() override {
    api_.clEnqueueUnmapMemObject(queue_.get(), host_.get(), pinned_, 0, nullptr, nullptr);
    api_.clFinish(queue_.get());
  }

  [[nodiscard]] std::byte* pinned() const override { return static_cast<std::byte*>(pinned_); }

  void upload(std::size_t to, std::size_t size) override {
    enqueue("copying to the device", api_.clEnqueueWriteBuffer, staging_.get(), CL_FALSE, to, size, pinned_);
  }

  void launch(const Launch& launch, std::size_t blocks) override {
    set_argument(2, launch);
    const std::size_t items = blocks * threads_;
    enqueue("launching a kernel", api_.clEnqueueNDRangeKernel, kernel_.get(), 1U, nullptr, &items, &threads_);
  }

  void download(std::size_t to, std::size_t from, std::size_t size) override {
    enqueue("copying from the device", api_.clEnqueueReadBuffer, staging_.get(), CL_FALSE, from, size,
            pinned() + to);
  }

  // A command that fails reports that through its event alone.
  bool idle() override {
    for (const auto& event : events_) {
      const auto status =
          ask_opencl<cl_int>(api_.clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
      if (status > CL_COMPLETE) return false;
      check_opencl(status, "running a kernel");
    }
    events_.clear();
    check_opencl(api_.clFinish(queue_.get()), "running a kernel");  // asking is no synchronisation point
    return true;
  }

 private:
  [[nodiscard]] ClOwned<cl_mem> allocate(cl_context context, cl_mem_flags flags, std::size_t bytes) const {
    return create_opencl("allocating memory", api_.clReleaseMemObject, api_.clCreateBuffer, context,
                         CL_MEM_READ_WRITE | flags, bytes, nullptr);
  }

  template <class Value>
  void set_argument(cl_uint index, const Value& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
    check_opencl(api_.clSetKernelArg(kernel_.get(), index, sizeof(Value), &value), "setting an argument");
  }

  // Without the flush, a command may never start.
  template <class Command, class... Arguments>
  void enqueue(const char* doing, Command command, Arguments... arguments) {
    cl_event event = nullptr;
    check_opencl(command(queue_.get(), arguments..., 0, nullptr, &event), doing);
    events_.emplace_back(event, api_.clReleaseEvent);
    check_opencl(api_.clFlush(queue_.get()), doing);
  }

  const OpenClLoader& api_;
  std::size_t threads_;
  ClOwned<cl_command_queue> queue_;
  ClOwned<cl_mem> host_;
  ClOwned<cl_mem> staging_;
  ClOwned<cl_mem> scratch_;
  ClOwned<cl_kernel> kernel_;
  std::vector<ClOwned<cl_event>> events_;
  void* pinned_ = nullptr;
};

class OpenClModule final : public Module {
 public:
  OpenClModule(const OpenClLoader& api, cl_device_id device, const Kernel& kernel, Capacity capacity,
               const std::string& cache_directory)
      : api_(api),
        device_(device),
        kernel_(kernel),
        capacity_(capacity),
        context_(create_context()),
        program_(build_opencl_program(api, context_.get(), device, kernel.opencl_source, cache_directory)) {}

  // OpenCL tells neither free memory nor occupancy.
  [[nodiscard]] Capacity capacity() const override { return capacity_; }

  std::unique_ptr<Stream> open_stream(const Buffers& sizes) override {
    return std::make_unique<OpenClStream>(api_, context_.get(), device_, program_.get(), kernel_, sizes);
  }

 private:
  [[nodiscard]] ClOwned<cl_context> create_context() const {
    auto* const platform = ask_opencl<cl_platform_id>(api_.clGetDeviceInfo, device_, CL_DEVICE_PLATFORM);
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    return create_opencl("creating a context", api_.clReleaseContext, api_.clCreateContext, properties.data(),
                         1U, &device_, nullptr, nullptr);
  }

  OpenClLoader api_;
  cl_device_id device_;
  const Kernel& kernel_;
  Capacity capacity_;
  ClOwned<cl_context> context_;
  ClOwned<cl_program> program_;
};

// Whether CUDA can use NVIDIA's card of this name. It may know a card by another name, so only one that it
// has refused by name counts as not served.
bool is_served(const std::string& name, const Descriptions& cuda) {
  const auto usable = [](const Backend::Description& card) { return card.unavailable.empty(); };
  const auto refused = [&](const Backend::Description& card) {
    return !usable(card) && card.summary.starts_with(name + ",");
  };
  return std::ranges::any_of(cuda, usable) && std::ranges::none_of(cuda, refused);
}

class OpenClDevice final : public Device {
 public:
  // Throws if the device cannot be used.
  OpenClDevice(const OpenClLoader& api, cl_device_id device, std::string cache_directory,
               const Descriptions& cuda, Backend::Description& description)
      : api_(api), device_(device), cache_directory_(std::move(cache_directory)) {
    constexpr cl_uint kNvidia = 0x10DE;
    const auto type = ask<cl_device_type>(CL_DEVICE_TYPE);
    const auto name = ask<std::string>(CL_DEVICE_NAME);
    is_cpu_ = (type & CL_DEVICE_TYPE_CPU) != 0;
    // An "accelerator" may be an emulator of an FPGA, which runs on the CPU.
    const bool is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && !is_cpu_;
    const bool twin = ask<cl_uint>(CL_DEVICE_VENDOR_ID) == kNvidia && is_served(name, cuda);
    description.on_request = !is_gpu || twin;
    description.summary = name + (is_cpu_   ? " (the CPU; not chosen by auto)"
                                  : !is_gpu ? " (not a GPU; not chosen by auto)"
                                  : twin    ? " (auto uses it through cuda)"
                                            : "");
    require_features();
    capacity_ = {.units = ask<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS),
                 .memory = ask<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
                 .largest_buffer = ask<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
  }

  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override {
    return kernel.opencl_source.empty() ? "OpenCL has no carry-less multiplication" : "";
  }

  [[nodiscard]] Capacity capacity(const Kernel& kernel) const override {
    Capacity capacity = capacity_;
    capacity.local_bytes = kernels::device::vertical::kOpenClLocalQuads * kQuadBytes;
    capacity.blocks_per_unit = is_cpu_ ? 1 : kernel.blocks_per_unit;
    return capacity;
  }

  std::unique_ptr<Module> load(const Kernel& kernel) override {
    return std::make_unique<OpenClModule>(api_, device_, kernel, capacity(kernel), cache_directory_);
  }

 private:
  template <class Value>
  [[nodiscard]] Value ask(cl_device_info what) const {
    return ask_opencl<Value>(api_.clGetDeviceInfo, device_, what);
  }

  void require_features() const {
    const auto require = [](bool met, const std::string& otherwise) {
      if (!met) throw BackendError(otherwise);
    };
    const auto version = ask<std::string>(CL_DEVICE_VERSION);
    require(!version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1"),
            "it has " + version + ", not 1.2");
    require(ask<cl_bool>(CL_DEVICE_AVAILABLE) != 0, "the driver reports it as unavailable");
    require(ask<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) != 0, "it has no compiler");
    require(ask<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) != 0, "it is big-endian");
    for (const Kernel& kernel : kernels::device::kernels()) {
      require(ask<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) >= kernel.local_bytes,
              fmt::format("it has less than {} bytes of local memory", kernel.local_bytes));
      require(ask<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= kernel.threads,
              fmt::format("its work-groups are smaller than {}", kernel.threads));
    }
  }

  OpenClLoader api_;
  cl_device_id device_;
  std::string cache_directory_;
  bool is_cpu_ = false;
  Capacity capacity_;
};

// A loader without platforms and a platform without devices both answer with an error.
template <class Id, class Query, class... Arguments>
std::vector<Id> list(Query query, Arguments... arguments) {
  cl_uint count = 0;
  if (query(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  return query(arguments..., count, ids.data(), nullptr) == CL_SUCCESS ? ids : std::vector<Id>();
}

}  // namespace

std::vector<Found> find_opencl_devices(const std::string& cache_directory, const Descriptions& cuda) {
  const OpenClLoader api;
  std::vector<Found> all;
  for (cl_platform_id platform : list<cl_platform_id>(api.clGetPlatformIDs)) {
    for (cl_device_id device :
         list<cl_device_id>(api.clGetDeviceIDs, platform, cl_device_type{CL_DEVICE_TYPE_ALL})) {
      Found found{{"opencl", fmt::format("opencl{}", all.size())}};
      try {
        found.device = std::make_unique<OpenClDevice>(api, device, cache_directory, cuda, found.description);
      } catch (const BackendError& error) {
        found.description.unavailable = error.what();
      }
      all.push_back(std::move(found));
    }
  }
  if (all.empty()) throw NoDevice("the loader shows no device");
  return all;
}

}  // namespace pairslice::host::device
