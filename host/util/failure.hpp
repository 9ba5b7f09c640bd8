// Words for the exceptions that the standard library throws when the machine runs short.
#pragma once

#include <exception>
#include <new>
#include <system_error>

namespace pairslice::host {

// This allocates nothing. Of all that the engine calls, only the start of a thread fails with EAGAIN.
inline const char* cause_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "out of memory: a job needs up to 128 MiB, and 64 MiB for each thread; ask for fewer threads, or "
           "raise the limit";
  const auto* const system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again)
    return "cannot start a thread: a limit on threads or on memory is reached; ask for fewer threads, or "
           "raise the limit";
  return error.what();
}

}  // namespace pairslice::host
