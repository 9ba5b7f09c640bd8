// The sizes and costs that all jobs which verify signatures share.
#pragma once

#include <algorithm>

#include "host/jobs/common/curve_task.hpp"

namespace pairslice::host {

class VerifyingTask : public CurveTask {
 public:
  using CurveTask::CurveTask;

  // A larger batch would make sums and subgroup tests cheaper, but bad records dearer. Four claims share
  // a lane of a Miller loop.
  [[nodiscard]] std::size_t batch_items(std::size_t lanes) const override {
    constexpr std::size_t kWeightedClaims = 2048;
    return job.exact ? CurveTask::batch_items(lanes) : std::max(4 * lanes, kWeightedClaims);
  }

  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    const double unweighted = planner.cpu_nanoseconds(curve.pairing.miller_loop) +
                              planner.cpu_nanoseconds(curve.pairing.final_exponentiation);
    return miller_nanoseconds(planner) + planner.cpu_nanoseconds(scheme.signatures().map_to_curve) +
           (job.exact ? unweighted : 0);
  }
};

}  // namespace pairslice::host
