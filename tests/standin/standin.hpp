// A stand-in for libcuda.so.1, which runs the build's PTX on the CPU.
//
// Stream work waits until the stream is polled, and every call is held to the driver API's rules: a breach,
// or anything left allocated, aborts. cuInit reads STANDIN_DEVICES whenever no context is alive. Devices are
// separated by ';', and each has options such as "units=2 fault=stale after=11":
//
//   units, blocks       multiprocessors, and the blocks that each holds
//   memory, sm          bytes, and the architecture
//   shared              bytes of shared memory in a multiprocessor
//   start               milliseconds that creating a context takes
//   busy                bytes that another process holds
//   prohibited=1        the compute mode that allows no context
//   slow=N              kernels take N times as long
//   only=END            `slow` holds for the kernels whose names end so
//   replay=N            remembers each row's result, and takes N ns for a phase of a full device. On records
//                       that repeat, this models a fast GPU, and shows what the host can feed
//   fault, after        what goes wrong, from the batch with that number on, counting from 0:
//     valid       every point and product is accepted
//     stale       nothing arrives or runs, so the device returns an earlier batch
//     dropped     results never reach the host
//     forget      the rows of earlier batches turn to zeros
//     lane        one bit is wrong in lane `lane`
//     unwritten   lane `lane` keeps what the host sent
//     flip        one bit is wrong in the first point of a rho walk
//     overrun     a launch has too many blocks for its buffers
//     memory      launches fail for lack of memory
//     lost        the context dies
//     hang        nothing ever finishes
//
// STANDIN_VERSION is the driver's version. With STANDIN_FAIL_CALL=N, the Nth call that may fail does.
// cuInit creates the file STANDIN_TRACE.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace standin {

// Since the devices were configured.
struct Statistics {
  std::size_t batches = 0;
  std::size_t launches = 0;
  std::size_t blocks = 0;  // over all batches
  std::size_t most_blocks = 0;
  std::size_t overlaps = 0;  // batches queued while another stream had work
  std::size_t most_memory = 0;
  std::size_t uploaded = 0;  // bytes
  std::string last_kernel;
  std::vector<std::byte> last_upload;
};

Statistics statistics(int device);
// The device's fault sets in with its next batch, whatever `after` says.
void start_fault(int device);
// Contexts, modules, streams and allocations.
std::size_t live_objects();
std::size_t calls();

}  // namespace standin
