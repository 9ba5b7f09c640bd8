// A back end on one device, as the scheduler sees it.
#pragma once

#include <string>

#include "host/util/table.hpp"

namespace pairslice::host {

// A rough common measure of operations on any back end, in linear passes over an element.
inline constexpr double kMultiplyWork = 32;
inline constexpr double kTransferWork = 8;

// Nanoseconds for one operation on a whole slice.
struct Rate {
  double multiply = 0;
  double linear = 0;
  double transfer = 0;

  [[nodiscard]] double of(const core::OperationCounts& counts) const {
    return multiply * static_cast<double>(counts.multiplications) +
           linear * static_cast<double>(counts.linear) + transfer * static_cast<double>(counts.transfers);
  }
};

inline constexpr const char* kCpu = "cpu";

// The slices that a device takes at once. While some are staged and copied, the kernels of others run, side
// by side if they are narrow.
inline constexpr unsigned kStreams = 8;

// Lets rows stay on a device from one launch to the next. Each stream has its own copies.
struct Residence {
  unsigned stream;
  std::span<const View> inputs;  // those of the slice's ports
  Whereabouts* outputs;
};

class Backend {
 public:
  struct Description {
    std::string name;
    std::string device;
    std::string summary;
    std::string unavailable;  // why it cannot run here, or empty
    bool on_request = false;  // another back end serves the same hardware better, so `auto` leaves it alone
    std::string lacks = {};   // why this CPU cannot run a curve that the back end has, or empty
    bool absent = false;      // there is no such driver or device, so nobody will miss it

    [[nodiscard]] bool is_cpu() const { return device == kCpu; }
  };

  virtual ~Backend() = default;

  [[nodiscard]] virtual const Description& description() const = 0;
  // The items of a slice; 0 for a field that this back end lacks. On the CPU, run() takes any number.
  [[nodiscard]] virtual std::size_t lanes(core::FieldId field) const = 0;
  // A device takes as long over one item as over this many. Beyond that, time grows with the items.
  [[nodiscard]] virtual std::size_t grain(core::FieldId field) const { return lanes(field); }
  // On the CPU, this stands in until the rate has been measured. A device that has started times itself.
  [[nodiscard]] virtual Rate typical_rate(core::FieldId field) const = 0;
  // Whether it runs a program's `fused` form.
  [[nodiscard]] virtual bool fuses(core::FieldId /*field*/) const { return false; }

  // The time of fewer items than a slice has, as a part of a slice's.
  [[nodiscard]] virtual double part_of_slice(const core::Program& /*program*/, std::size_t /*bound*/,
                                             std::size_t /*count*/) const {
    return 1;
  }

  // The rest are safe to call from several threads at once, and throw BackendError.
  // Has a device time itself, which is far quicker than its start.
  virtual void measure(const core::Curve& /*curve*/) {}
  // Does ahead of time what the first run() on the curve would have to.
  virtual void start(const core::Curve& /*curve*/) {}
  virtual void run(const core::Program& program, const core::Slice& slice) = 0;
  // As run(), but it may use and note the copies of rows that a device holds.
  virtual void run_resident(const core::Program& program, const core::Slice& slice,
                            const Residence& /*residence*/) {
    run(program, slice);
  }
};

}  // namespace pairslice::host
