// The back end on a CUDA or OpenCL device, which believes the device only while it gets known answers right.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "host/backend/device/executor.hpp"
#include "host/backend/device/known_answers.hpp"

namespace pairslice::host::device {

// Nothing touches the device before start() or run(). After one failure, both always throw.
class DeviceBackend final : public Backend {
 public:
  // `reference` is the CPU back end that gives the known answers.
  DeviceBackend(Found found, std::shared_ptr<Backend> reference);

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override;
  [[nodiscard]] std::size_t grain(core::FieldId field) const override;
  [[nodiscard]] Rate typical_rate(core::FieldId field) const override;
  // Loads the kernel, and tests the curve's programs in every lane.
  void start(const core::Curve& curve) override;
  void run(const core::Program& program, const core::Slice& slice) override;
  // For work other than programs, which must check the device by itself. The back end must be usable.
  [[nodiscard]] Device& device() const { return *device_; }

 private:
  // What the device has for one field.
  struct Unit {
    const Kernel* kernel = nullptr;
    std::unique_ptr<Executor> executor;
    std::atomic<const Executor*> opened = nullptr;  // for those who must not wait while it opens
  };

  [[nodiscard]] Capacity capacity(const Unit& unit) const;
  template <class Work>
  void guard(const Work& work);
  Executor& open(core::FieldId field);
  void test_once(KnownAnswers& answers, const core::Program& program);
  KnownAnswers& tested(const core::Curve& curve);
  const Examples* canaries_for(const core::Program& program, std::size_t bound);

  Description description_;
  std::unique_ptr<Device> device_;
  std::shared_ptr<Backend> reference_;
  Health health_;
  std::recursive_mutex starting_;
  std::map<core::FieldId, Unit> units_;
  std::map<const core::Curve*, std::unique_ptr<KnownAnswers>> tested_;
  std::set<const core::Program*> passed_;
};

}  // namespace pairslice::host::device
