// A back end on one device, as the scheduler sees it.
#pragma once

#include <string>

#include "core/program.hpp"

namespace pairslice::host {

// Nanoseconds for one operation on a whole slice.
struct Rate {
  double multiply = 0;
  double linear = 0;
  double transfer = 0;
};

class Backend {
 public:
  struct Description {
    std::string name;
    std::string device;
    std::string summary;
    std::string unavailable;  // why it cannot run here, or empty
  };

  virtual ~Backend() = default;

  [[nodiscard]] virtual const Description& description() const = 0;
  // The most items that one call of run() takes; 0 for a field that this back end lacks.
  [[nodiscard]] virtual std::size_t lanes(core::FieldId field) const = 0;
  // Stands in until the rate has been measured.
  [[nodiscard]] virtual Rate typical_rate(core::FieldId field) const = 0;
  // Safe to call from several threads at once.
  virtual void run(const core::Program& program, const core::Slice& slice) = 0;
};

}  // namespace pairslice::host
