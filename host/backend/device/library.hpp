// A driver's library, opened at run time so that the program starts on machines without it.
#pragma once

#include <atomic>
#include <string>

#include "pairslice/errors.hpp"

namespace pairslice::host::device {

// There is no such driver, or it has no device. Any other failure is of hardware that the user has.
struct NoDevice : BackendError {
  using BackendError::BackendError;
};

// It is never unloaded, since drivers leave threads and exit handlers behind. Failures throw BackendError.
class Library {
 public:
  // The fork count of the process that first loaded a driver, plus 1.
  using Owner = std::atomic<unsigned>;

  // Opens the file that the environment variable names, or else `name`. A driver's threads and contexts do
  // not survive a fork, so a child of its `owner` is refused before any call.
  Library(const char* variable, const char* name, Owner& owner);

  [[nodiscard]] void* find(const char* symbol) const;

 private:
  std::string name_;
  void* handle_ = nullptr;
};

}  // namespace pairslice::host::device

// A member for a function of `library`. A header's macro may turn the name into that of a later version, as
// in cuMemAlloc_v2, which is then the one looked up.
#define PAIRSLICE_QUOTED(name) #name
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PAIRSLICE_IMPORT(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.find(PAIRSLICE_QUOTED(name)))
// NOLINTEND(bugprone-macro-parentheses)
