#include "host/backend/device/device_backend.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "host/backend/device/trial.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::device {
namespace {

// Programs with more are long, and few jobs run them on a device. They are tested before their first use.
constexpr std::size_t kMostPortsAtStart = 8;

}  // namespace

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

void DeviceBackend::run(const core::Program& program, const core::Slice& slice) {
  guard([&] {
    const Examples* canaries = canaries_for(program, slice.bound);
    run_with_canaries(open(program.field), program, slice, canaries);
  });
}

}  // namespace pairslice::host::device
