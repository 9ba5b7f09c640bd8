// Batches on a device, with known answers among their lanes. A wrong one throws BackendError.
#pragma once

#include "host/backend/device/executor.hpp"
#include "host/backend/device/known_answers.hpp"

namespace pairslice::host::device {

// Fills the device with `examples`. If they are of a program that accepts or refuses, each of them passes
// through every lane.
void test_every_lane(Executor& executor, const core::Program& program, const Examples& examples);

// Runs the slice, in as many batches as it needs. Each has all of `canaries` in fresh random lanes, and more
// of them in the lanes that would be empty. A batch's results are written only once they are all right.
// `canaries` and `residence` may be null.
void run_with_canaries(Executor& executor, const core::Program& program, const core::Slice& slice,
                       const Examples* canaries, const Residence* residence);

// The nanoseconds that each lane adds to a full batch of `program`. Its inputs are zeros, and its results are
// dropped.
double time_program(Executor& executor, const core::Program& program);

}  // namespace pairslice::host::device
