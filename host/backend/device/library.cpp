#include "host/backend/device/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

#include "core/ir/lasting.hpp"

namespace pairslice::host::device {

Library::Library(const char* variable, const char* name, Owner& owner) {
  const unsigned self = core::fork_count() + 1;
  if (owner != 0 && owner != self) {
    throw BackendError(
        "its driver was started before this process was forked, and cannot serve the child; "
        "start workers with spawn, and not with fork");
  }
  const char* chosen = std::getenv(variable);
  name_ = chosen != nullptr && *chosen != 0 ? chosen : name;
  handle_ = dlopen(name_.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) throw NoDevice(fmt::format("no driver was loaded: {}", dlerror()));
  owner = self;
}

void* Library::find(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) throw BackendError(fmt::format("{} lacks {}", name_, symbol));
  return address;
}

}  // namespace pairslice::host::device
