// The part of the CUDA driver API that is used.
#pragma once

#include <cuda.h>

#include "host/backend/device/library.hpp"

namespace pairslice::host::device {

struct CudaDriver {
  // Loads and initialises the driver. Throws BackendError if it is absent, or older than the kernels need.
  CudaDriver();

  // Throws BackendError for any result but success.
  void check(CUresult result, const char* doing) const;
  [[nodiscard]] int attribute(CUdevice device, CUdevice_attribute which) const;

  int version = 0;  // 1000 major + 10 minor
  static inline Library::Owner owner = 0;
  Library library{"PAIRSLICE_LIBCUDA", "libcuda.so.1", owner};
  PAIRSLICE_IMPORT(cuInit);
  PAIRSLICE_IMPORT(cuDriverGetVersion);
  PAIRSLICE_IMPORT(cuGetErrorName);
  PAIRSLICE_IMPORT(cuDeviceGetCount);
  PAIRSLICE_IMPORT(cuDeviceGet);
  PAIRSLICE_IMPORT(cuDeviceGetName);
  PAIRSLICE_IMPORT(cuDeviceGetAttribute);
  PAIRSLICE_IMPORT(cuDeviceTotalMem);
  PAIRSLICE_IMPORT(cuDevicePrimaryCtxRetain);
  PAIRSLICE_IMPORT(cuDevicePrimaryCtxRelease);
  PAIRSLICE_IMPORT(cuCtxPushCurrent);
  PAIRSLICE_IMPORT(cuCtxPopCurrent);
  PAIRSLICE_IMPORT(cuModuleLoadData);
  PAIRSLICE_IMPORT(cuModuleUnload);
  PAIRSLICE_IMPORT(cuModuleGetFunction);
  PAIRSLICE_IMPORT(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  PAIRSLICE_IMPORT(cuMemGetInfo);
  PAIRSLICE_IMPORT(cuMemAlloc);
  PAIRSLICE_IMPORT(cuMemFree);
  PAIRSLICE_IMPORT(cuMemAllocHost);
  PAIRSLICE_IMPORT(cuMemFreeHost);
  PAIRSLICE_IMPORT(cuStreamCreate);
  PAIRSLICE_IMPORT(cuStreamDestroy);
  PAIRSLICE_IMPORT(cuStreamQuery);
  PAIRSLICE_IMPORT(cuMemcpyHtoDAsync);
  PAIRSLICE_IMPORT(cuMemcpyDtoHAsync);
  PAIRSLICE_IMPORT(cuLaunchKernel);
};

}  // namespace pairslice::host::device
