#include "host/backend/device/device_backend.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "host/backend/device/trial.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {

DeviceBackend::DeviceBackend(Found found, std::shared_ptr<Backend> reference)
    : description_(std::move(found.description)),
      device_(std::move(found.device)),
      reference_(std::move(reference)) {
  if (!device_) return;
  for (const Kernel& kernel : kernels::device::kernels()) {
    if (count_blocks(device_->capacity(kernel), kernel) != 0) units_[kernel.field].kernel = &kernel;
  }
  if (units_.empty()) description_.unavailable = "it has too little memory";
}

Capacity DeviceBackend::capacity(const Unit& unit) const {
  const Executor* const executor = unit.opened;
  return executor != nullptr ? executor->capacity() : device_->capacity(*unit.kernel);
}

std::size_t DeviceBackend::lanes(core::FieldId field) const {
  if (!units_.contains(field)) return 0;
  const Unit& unit = units_.at(field);
  return count_blocks(capacity(unit), *unit.kernel) * unit.kernel->lanes - kMostExamples;
}

// A device's time grows in steps of one block on each compute unit.
std::size_t DeviceBackend::grain(core::FieldId field) const {
  const Unit& unit = units_.at(field);
  return std::min(capacity(unit).units * unit.kernel->lanes, lanes(field));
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

Executor& DeviceBackend::open(core::FieldId field) {
  const std::lock_guard lock(starting_);
  Unit& unit = units_.at(field);
  if (!unit.executor) {
    unit.executor = std::make_unique<Executor>(*device_, *unit.kernel, health_);
    unit.opened = unit.executor.get();
  }
  return *unit.executor;
}

KnownAnswers& DeviceBackend::tested(const core::Curve& curve) {
  const std::lock_guard lock(starting_);
  if (!tested_.contains(&curve)) {
    Executor& executor = open(curve.field);
    auto answers = std::make_unique<KnownAnswers>(curve, reference_);
    for (const core::Program* program : answers->programs())
      test_every_lane(executor, *program, *answers->find(*program, KnownAnswers::kShortBound));
    tested_.emplace(&curve, std::move(answers));
  }
  return *tested_.at(&curve);
}

const Examples* DeviceBackend::canaries_for(const core::Program& program, std::size_t bound) {
  if (program.diagnostic) return nullptr;
  for (const core::CurveEntry& entry : core::curves()) {
    if (entry.field != program.field) continue;
    if (const Examples* examples = tested(entry.curve()).find(program, bound)) return examples;
  }
  throw std::logic_error("a program without known answers may not run on a device");
}

void DeviceBackend::start(const core::Curve& curve) {
  guard([&] { tested(curve); });
}

void DeviceBackend::run(const core::Program& program, const core::Slice& slice) {
  guard([&] {
    const Examples* canaries = canaries_for(program, slice.bound);
    run_with_canaries(open(program.field), program, slice, canaries);
  });
}

}  // namespace pairslice::host::device
