#include "host/device/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {

Library::Library(const char* variable, const char* name) {
  const char* chosen = std::getenv(variable);
  name_ = chosen != nullptr && *chosen != 0 ? chosen : name;
  handle_ = dlopen(name_.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) throw BackendError(fmt::format("no driver was loaded: {}", dlerror()));
}

void* Library::find(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) throw BackendError(fmt::format("{} lacks {}", name_, symbol));
  return address;
}

}  // namespace pairslice::host::device
