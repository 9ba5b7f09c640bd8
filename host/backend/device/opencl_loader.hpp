// The part of OpenCL 1.2 that is used.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string>
#include <type_traits>

#include "host/backend/device/library.hpp"

namespace pairslice::host::device {

// Throws BackendError for any status but success.
void check_opencl(cl_int status, const char* doing);

template <class Handle>
using ClOwned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

// Owns what create(arguments..., &status) makes.
template <class Handle, class Create, class... Arguments>
ClOwned<Handle> create_opencl(const char* doing, cl_int (*release)(Handle), Create create,
                              Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  ClOwned<Handle> owned(create(arguments..., &status), release);
  check_opencl(status, doing);
  return owned;
}

// The answer to one of the clGet*Info calls, as a number, a handle or a std::string.
template <class Value, class Query, class... Arguments>
Value ask_opencl(Query query, Arguments... arguments) {
  constexpr const char* kDoing = "asking for a property";
  Value value{};
  if constexpr (std::is_same_v<Value, std::string>) {
    std::size_t size = 0;
    check_opencl(query(arguments..., 0, nullptr, &size), kDoing);
    value.resize(size);
    if (size != 0) check_opencl(query(arguments..., size, value.data(), nullptr), kDoing);
    value.erase(value.find_last_not_of(std::string("\0 \n", 3)) + 1);
  } else {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer
    check_opencl(query(arguments..., sizeof(Value), &value, nullptr), kDoing);
  }
  return value;
}

struct OpenClLoader {
  static inline Library::Owner owner = 0;
  Library library{"PAIRSLICE_LIBOPENCL", "libOpenCL.so.1", owner};
  PAIRSLICE_IMPORT(clGetPlatformIDs);
  PAIRSLICE_IMPORT(clGetPlatformInfo);
  PAIRSLICE_IMPORT(clGetDeviceIDs);
  PAIRSLICE_IMPORT(clGetDeviceInfo);
  PAIRSLICE_IMPORT(clCreateContext);
  PAIRSLICE_IMPORT(clReleaseContext);
  PAIRSLICE_IMPORT(clCreateProgramWithSource);
  PAIRSLICE_IMPORT(clCreateProgramWithBinary);
  PAIRSLICE_IMPORT(clBuildProgram);
  PAIRSLICE_IMPORT(clGetProgramInfo);
  PAIRSLICE_IMPORT(clGetProgramBuildInfo);
  PAIRSLICE_IMPORT(clReleaseProgram);
  PAIRSLICE_IMPORT(clCreateKernel);
  PAIRSLICE_IMPORT(clGetKernelWorkGroupInfo);
  PAIRSLICE_IMPORT(clSetKernelArg);
  PAIRSLICE_IMPORT(clReleaseKernel);
  PAIRSLICE_IMPORT(clCreateCommandQueue);
  PAIRSLICE_IMPORT(clReleaseCommandQueue);
  PAIRSLICE_IMPORT(clCreateBuffer);
  PAIRSLICE_IMPORT(clReleaseMemObject);
  PAIRSLICE_IMPORT(clEnqueueMapBuffer);
  PAIRSLICE_IMPORT(clEnqueueUnmapMemObject);
  PAIRSLICE_IMPORT(clEnqueueWriteBuffer);
  PAIRSLICE_IMPORT(clEnqueueReadBuffer);
  PAIRSLICE_IMPORT(clEnqueueNDRangeKernel);
  PAIRSLICE_IMPORT(clGetEventInfo);
  PAIRSLICE_IMPORT(clReleaseEvent);
  PAIRSLICE_IMPORT(clFlush);
  PAIRSLICE_IMPORT(clFinish);
};

}  // namespace pairslice::host::device
