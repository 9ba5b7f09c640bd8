// A driver's library, opened at run time so that the program starts on machines without it.
#pragma once

#include <string>

namespace pairslice::host::device {

// It is never unloaded, since drivers leave threads and exit handlers behind. Failures throw BackendError.
class Library {
 public:
  // Opens the file that the environment variable names, or else `name`.
  Library(const char* variable, const char* name);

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
