// Exceptions. A bad record is never one: it gets a Result of its own.
#pragma once

#include <stdexcept>

#include "pairslice/export.h"

namespace pairslice {

// An unknown name, or an option out of range.
struct PAIRSLICE_API UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Input that cannot be read, or output that cannot be written.
struct PAIRSLICE_API IoError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A back end or device that was asked for cannot run, or failed.
struct PAIRSLICE_API BackendError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct PAIRSLICE_API Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace pairslice
