// A back end of an H100's size that notes its launches. Batches are staged by the real code, and the CPU
// computes their results.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "host/backend/device/executor.hpp"

namespace pairslice::census {

// The processor time that the process or the calling thread has used, in seconds.
double process_time();
double thread_time();

struct NotedLaunch {
  const core::Program* program;
  std::size_t bound;
  std::size_t blocks;
  std::size_t uploaded = 0, downloaded = 0;  // bytes
  double computing = 0;                      // the seconds that one core took over it
  double posing = 0;                         // and over all else that a GPU would do itself
};

class PosedGpu final : public host::Backend {
 public:
  explicit PosedGpu(const host::device::Kernel& kernel, std::shared_ptr<host::Backend> cpu);
  ~PosedGpu() override;

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override;
  [[nodiscard]] host::Rate typical_rate(core::FieldId /*field*/) const override { return {1, 1, 1}; }
  void run(const core::Program& program, const core::Slice& slice) override;
  void run_resident(const core::Program& program, const core::Slice& slice,
                    const host::Residence& residence) override;

  [[nodiscard]] const host::device::Capacity& capacity() const { return executor_->capacity(); }
  // These two tell what has happened since they were last called.
  std::vector<NotedLaunch> take_launches();
  double take_seconds() { return std::exchange(seconds_, 0); }

 private:
  class Hardware;

  void run(const core::Program& program, const core::Slice& slice, const host::Residence* residence);

  Description description_{"posed", "h100"};
  std::unique_ptr<Hardware> hardware_;
  host::device::Health health_;
  std::unique_ptr<host::device::Executor> executor_;
  std::mutex turn_;
  double seconds_ = 0;  // that threads have spent in run()
};

}  // namespace pairslice::census
