// Exceptions. A bad record is never one: it gets a Result of its own.
#pragma once

#include <stdexcept>

namespace pairslice {

// An unknown name, or an option out of range.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Input that cannot be read, or output that cannot be written.
struct IoError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A back end or device that was asked for cannot run, or failed.
struct BackendError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace pairslice
