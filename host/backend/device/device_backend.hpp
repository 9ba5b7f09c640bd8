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
  // `reference` is the CPU back end that gives the known answers. With a `form`, this has only the fields
  // that have several kernels, and keeps to those of that form. Otherwise it times them, and takes the
  // fastest.
  DeviceBackend(Found found, std::shared_ptr<Backend> reference, std::optional<Form> form = std::nullopt);

  [[nodiscard]] const Description& description() const override { return description_; }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override;
  [[nodiscard]] std::size_t grain(core::FieldId field) const override;
  [[nodiscard]] Rate typical_rate(core::FieldId field) const override;
  void measure(const core::Curve& curve) override;
  // Loads the kernel, and tests the curve's programs in every lane.
  void start(const core::Curve& curve) override;
  void run(const core::Program& program, const core::Slice& slice) override;
  void run_resident(const core::Program& program, const core::Slice& slice,
                    const Residence& residence) override;
  // For work other than programs, which must check the device by itself. The back end must be usable.
  [[nodiscard]] Device& device() const { return *device_; }
  [[nodiscard]] bool has_device() const { return device_ != nullptr; }
  [[nodiscard]] std::optional<Form> form() const { return form_; }
  [[nodiscard]] bool allows(const Kernel& kernel) const;

 private:
  // What the device has for one field.
  struct Unit {
    std::vector<const Kernel*> kernels;
    std::unique_ptr<Executor> executor;
    std::atomic<const Executor*> opened = nullptr;  // for those who must not wait while it opens
  };

  // The blocks that `count` finds for the field's kernel, or until that is chosen, for its first.
  [[nodiscard]] std::size_t count_for(core::FieldId field,
                                      std::size_t (*count)(const Capacity&, const Kernel&)) const;
  template <class Work>
  void guard(const Work& work);
  Executor& open(core::FieldId field);
  void run(const core::Program& program, const core::Slice& slice, const Residence* residence);
  void test_once(KnownAnswers& answers, const core::Program& program);
  KnownAnswers& tested(const core::Curve& curve);
  const Examples* canaries_for(const core::Program& program, std::size_t bound);

  Description description_;
  std::shared_ptr<Device> device_;
  std::shared_ptr<Backend> reference_;
  std::optional<Form> form_;
  Health health_;
  std::recursive_mutex starting_;
  std::map<core::FieldId, Unit> units_;
  std::map<const core::Curve*, std::unique_ptr<KnownAnswers>> tested_;
  std::set<const core::Program*> passed_;
};

}  // namespace pairslice::host::device
