#include "host/backend/device/device_backend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "host/backend/device/trial.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// Programs with more are long, and few jobs run them on a device. They are tested before their first use.
constexpr std::size_t kMostPortsAtStart = 8;

bool has_rival(const Kernel& kernel) {
  return std::ranges::count(kernels::device::kernels(), kernel.field, &Kernel::field) > 1;
}

// Decoding is mostly squarings, and the Miller loop mostly products. Kernels differ in both.
double time_pairing(Executor& executor) {
  const core::Curve& curve =
      std::ranges::find(core::curves(), executor.kernel().field, &core::CurveEntry::field)->curve();
  time_program(executor, curve.pairing.multiply);  // A driver may compile the kernel at its first launch.
  return 2 * time_program(executor, curve.g1.decode) + time_program(executor, curve.pairing.miller_loop);
}

}  // namespace

DeviceBackend::DeviceBackend(Found found, std::shared_ptr<Backend> reference, std::optional<Form> form)
    : description_(std::move(found.description)),
      device_(std::move(found.device)),
      reference_(std::move(reference)),
      form_(form) {
  if (!device_) return;
  std::string obstacle = "it has too little memory";
  for (const Kernel& kernel : kernels::device::kernels()) {
    if (form && (kernel.form != form || !has_rival(kernel))) continue;
    if (!allows(kernel)) {
      if (form) obstacle = device_->obstacle(kernel);
    } else if (count_blocks(device_->capacity(kernel), kernel) != 0) {
      units_[kernel.field].kernels.push_back(&kernel);
    }
  }
  if (units_.empty()) description_.unavailable = obstacle;
}

bool DeviceBackend::allows(const Kernel& kernel) const {
  return kernel.form == form_.value_or(kernel.form) && device_->obstacle(kernel).empty();
}

std::size_t DeviceBackend::count_for(core::FieldId field,
                                     std::size_t (*count)(const Capacity&, const Kernel&)) const {
  const Unit& unit = units_.at(field);
  if (const Executor* const executor = unit.opened) return count(executor->capacity(), executor->kernel());
  return count(device_->capacity(*unit.kernels[0]), *unit.kernels[0]);
}

std::size_t DeviceBackend::lanes(core::FieldId field) const {
  return units_.contains(field) ? count_for(field, count_blocks) * kernels::device::kLanes - kMostExamples
                                : 0;
}

std::size_t DeviceBackend::grain(core::FieldId field) const {
  return count_for(field, count_least_blocks) * kernels::device::kLanes - kMostExamples;
}

Rate DeviceBackend::typical_rate(core::FieldId field) const {
  const Executor* const executor = units_.at(field).opened;
  const double each = executor != nullptr ? executor->rate().nanoseconds_per_work() : 1;
  return {kMultiplyWork * each, each, kTransferWork * each};
}

// Reports the first failure, which may be another thread's, and names the device.
template <class Work>
void DeviceBackend::guard(const Work& work) {
  try {
    health_.check();
    work();
  } catch (const BackendError& error) {
    throw BackendError(fmt::format("{} ({}) failed: {}", description_.device, description_.summary,
                                   health_.fail(error.what())));
  }
}

// Kernels are timed one after the other, since each may take half of the device's memory.
Executor& DeviceBackend::open(core::FieldId field) {
  const std::lock_guard lock(starting_);
  Unit& unit = units_.at(field);
  if (unit.opened != nullptr) return *unit.executor;
  const auto load = [&](const Kernel* kernel) -> Executor& {
    if (unit.executor && &unit.executor->kernel() == kernel) return *unit.executor;
    unit.executor.reset();
    return *(unit.executor = std::make_unique<Executor>(*device_, *kernel, health_));
  };
  std::map<double, const Kernel*> by_time;
  for (const Kernel* kernel : unit.kernels)
    by_time.emplace(unit.kernels.size() == 1 ? 0 : time_pairing(load(kernel)), kernel);
  unit.opened = &load(by_time.begin()->second);
  return *unit.executor;
}

void DeviceBackend::test_once(KnownAnswers& answers, const core::Program& program) {
  const std::lock_guard lock(starting_);
  if (passed_.contains(&program)) return;
  test_every_lane(open(program.field), program, *answers.find(program, KnownAnswers::kShortBound));
  passed_.insert(&program);
}

KnownAnswers& DeviceBackend::tested(const core::Curve& curve) {
  const std::lock_guard lock(starting_);
  if (!tested_.contains(&curve)) {
    auto answers = std::make_unique<KnownAnswers>(curve, reference_);
    for (const core::Program* program : answers->programs()) {
      if (program->input_words.size() <= kMostPortsAtStart) test_once(*answers, *program);
    }
    tested_.emplace(&curve, std::move(answers));
  }
  return *tested_.at(&curve);
}

const Examples* DeviceBackend::canaries_for(const core::Program& program, std::size_t bound) {
  if (program.diagnostic) return nullptr;
  for (const core::CurveEntry& entry : core::curves()) {
    if (entry.field != program.field) continue;
    KnownAnswers& answers = tested(entry.curve());
    if (const Examples* examples = answers.find(program, bound)) {
      test_once(answers, program);
      return examples;
    }
  }
  throw std::logic_error("a program without known answers may not run on a device");
}

void DeviceBackend::start(const core::Curve& curve) {
  guard([&] { tested(curve); });
}

void DeviceBackend::measure(const core::Curve& curve) {
  guard([&] { time_program(open(curve.field), curve.pairing.miller_loop); });
}

void DeviceBackend::run(const core::Program& program, const core::Slice& slice, const Residence* residence) {
  guard([&] {
    const Examples* canaries = canaries_for(program, slice.bound);
    run_with_canaries(open(program.field), program, slice, canaries, residence);
  });
}

void DeviceBackend::run(const core::Program& program, const core::Slice& slice) {
  run(program, slice, nullptr);
}

void DeviceBackend::run_resident(const core::Program& program, const core::Slice& slice,
                                 const Residence& residence) {
  run(program, slice, &residence);
}

}  // namespace pairslice::host::device
