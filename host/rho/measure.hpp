// Times a method on the calling thread.
#pragma once

#include <map>

#include "host/rho/plan.hpp"
#include "host/rho/program.hpp"
#include "host/rho/walker.hpp"

namespace pairslice::host::rho {

// Cycles are for one lane, and count the CPU's clock as it is measured beside each run. A device has none.
struct Measurement {
  std::size_t lanes = 0;
  double steps_per_second = 0;  // with distinguished points and restarts
  double cycles_per_step = 0;
  double clock = 0;  // GHz
  std::map<Part, double> cycles;
};

// Each figure is the best of the runs that fit in about `time`.
Measurement measure(const Challenge& challenge, const Plan& plan, const Method& method, Seconds time);

}  // namespace pairslice::host::rho
