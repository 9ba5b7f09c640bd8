#include "pairslice/diagnostics.hpp"

#include <array>

#include "core/field/fields.hpp"
#include "host/backend/cpu_backend.hpp"
#include "host/backend/registry.hpp"
#include "host/runtime/measure.hpp"
#include "host/util/cpu.hpp"
#include "host/util/limits.hpp"
#include "host/util/table.hpp"

namespace pairslice {
namespace {

std::shared_ptr<host::Backend> first_backend(const EngineOptions& where, const core::Curve& curve) {
  auto backend = host::select_backends(where.backend, where.devices, where.cache_directory).backends.front();
  if (backend->lanes(curve.field) == 0)
    throw BackendError("the chosen back end lacks " + std::string(curve.name));
  return backend;
}

double time_pairings(host::Backend& backend, const core::Curve& curve, std::size_t count) {
  const std::array points{host::broadcast(curve.g1.generator, count).port,
                          host::broadcast(curve.g2.generator, count).port};
  host::Table values(curve.pairing.miller_loop.output_words.at(0), count);
  host::Table results(curve.pairing.final_exponentiation.output_words.at(0), count);
  const core::InputPort from = values.all().port;
  const std::array to{values.output(), results.output()};
  return host::best_time(backend.description().is_cpu() ? 16 : 3, [&] {
    backend.run(curve.pairing.loop_for_affine(), {points.data(), to.data(), 0, count, 0});
    backend.run(curve.pairing.final_exponentiation, {&from, &to[1], 0, count, 0});
  });
}

}  // namespace

std::string_view version() { return PAIRSLICE_VERSION; }
std::string cpu_name() { return host::cpu_model(); }
unsigned usable_cores() { return host::usable_cores(); }
double measure_clock() { return host::cpu_clock(); }

std::vector<CurveInfo> list_curves() {
  std::vector<CurveInfo> infos;
  for (const core::CurveEntry& curve : core::curves())
    infos.push_back({std::string(curve.name), std::string(curve.warning)});
  return infos;
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> infos;
  for (const auto& backend : host::all_backends()) {
    const host::Backend::Description& about = backend->description();
    DeviceInfo info{.backend = about.name,
                    .id = about.device,
                    .description = about.summary,
                    .unavailable = about.unavailable,
                    .on_request = about.on_request};
    for (const core::CurveEntry& curve : core::curves()) {
      const std::size_t lanes = backend->lanes(curve.field);
      if (lanes == 0) continue;
      info.curves.emplace_back(curve.name);
      info.curve_lanes.push_back(lanes);
      info.lanes = info.curve_lanes.front();
    }
    infos.push_back(info);
  }
  return infos;
}

FieldReport measure_field(const std::string& backend, const std::string& curve) {
  return measure_field_on({.backend = backend}, curve);
}

FieldReport measure_field_on(const EngineOptions& where, const std::string& curve) {
  const core::FieldId field = host::find_curve(curve).field;
  const auto backend = first_backend(where, host::find_curve(curve));
  const int runs = backend->description().is_cpu() ? 16 : 5;
  const auto* cpu = dynamic_cast<const host::CpuBackend*>(backend.get());
  const core::Kernel kernel = cpu != nullptr ? *cpu->entry(field).kernel : core::Kernel{};

  FieldReport report;
  const auto add = [&](const char* name, core::Op op, std::size_t gates) {
    const double slice = host::measure_operation(*backend, field, op, runs);
    report.costs.push_back({name, slice / static_cast<double>(backend->lanes(field)), gates});
    // The ceiling is sampled beside every operation, since a busy machine's speed drifts.
    if (kernel.saturate_logic == nullptr) return;
    std::size_t operations = 0;
    const double time = host::best_time(runs, [&] { operations = kernel.saturate_logic(20000); });
    report.logic_per_nanosecond =
        std::max(report.logic_per_nanosecond, static_cast<double>(operations) / time);
  };
  add("multiply", core::Op::kMultiply, kernel.instructions.multiply);
  if (core::is_prime(field)) {
    add("square", core::Op::kSquare, 0);
  } else {
    add("frobenius", core::Op::kFrobenius, kernel.instructions.frobenius);
    add("root", core::Op::kRoot, kernel.instructions.root);
  }
  add("add", core::Op::kSum, kernel.instructions.add);
  add("load+store", core::Op::kStore, 0);
  return report;
}

std::size_t count_pairing_gates(const EngineOptions& where, const std::string& curve_name) {
  const core::Curve& curve = host::find_curve(curve_name);
  const auto cpu = std::dynamic_pointer_cast<host::CpuBackend>(first_backend(where, curve));
  if (!cpu) return 0;
  std::size_t total = 0;
  for (const core::Program* program :
       {&curve.g1.decode, &curve.g2.decode, &curve.pairing.miller_loop, &curve.pairing.final_exponentiation})
    total += core::count_gates(*program, cpu->entry(curve.field).kernel->gates);
  return total;
}

double measure_pairing(const EngineOptions& where, const std::string& curve_name) {
  const core::Curve& curve = host::find_curve(curve_name);
  const auto backend = first_backend(where, curve);
  backend->start(curve);
  const std::size_t lanes = backend->lanes(curve.field);
  return time_pairings(*backend, curve, lanes) / static_cast<double>(lanes);
}

bool has_horizontal_form(const EngineOptions& where, const std::string& curve_name) {
  const core::Curve& curve = host::find_curve(curve_name);
  const auto cpu = std::dynamic_pointer_cast<host::CpuBackend>(first_backend(where, curve));
  return cpu && cpu->entry(curve.field).kernel->horizontal.run != nullptr;
}

double measure_lone_pairing(const EngineOptions& where, const std::string& curve_name, bool horizontal) {
  if (!has_horizontal_form(where, curve_name))
    throw UsageError("that back end has one form for " + curve_name);
  using enum host::CpuBackend::Form;
  const core::Curve& curve = host::find_curve(curve_name);
  const auto cpu = std::static_pointer_cast<host::CpuBackend>(first_backend(where, curve));
  return time_pairings(*cpu->held_to(horizontal ? kHorizontal : kVertical), curve, 1);
}

}  // namespace pairslice
