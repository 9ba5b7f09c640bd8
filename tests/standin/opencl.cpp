// A loader that shows the real one's devices in disguise. STANDIN_OPENCL is "TYPE VENDOR NAME", with the
// first two in decimal. Every other entry point is the real loader's, on which this library depends.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
  cl_device_type type = 0;
  cl_uint vendor = 0;
  std::string name;
  std::getline(std::istringstream(std::getenv("STANDIN_OPENCL")) >> type >> vendor >> std::ws, name);
  const auto answer = [&](const void* bytes, size_t count) {
    if (size != nullptr) *size = count;
    if (value != nullptr && room >= count) std::memcpy(value, bytes, count);
    return CL_SUCCESS;
  };
  if (what == CL_DEVICE_TYPE) return answer(&type, sizeof type);
  if (what == CL_DEVICE_VENDOR_ID) return answer(&vendor, sizeof vendor);
  if (what == CL_DEVICE_NAME) return answer(name.c_str(), name.size() + 1);
  void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD);
  return reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(loader, "clGetDeviceInfo"))(device, what, room,
                                                                                        value, size);
}
