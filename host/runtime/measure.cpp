#include "host/runtime/measure.hpp"

#include <random>

#include "core/field/fields.hpp"
#include "core/field/probe.hpp"
#include "host/util/table.hpp"

namespace pairslice::host {

double measure_operation(Backend& backend, core::FieldId field, core::Op op, int runs) {
  const core::Program program = core::probe(field, op);
  const std::size_t lanes = backend.lanes(field);
  Table input(program.input_words[0], lanes);
  Table output(program.output_words[0], lanes);
  std::mt19937_64 random(lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    // Every field has room for these, whether or not they are canonical.
    std::ranges::generate(input[lane].first(input.width() - 1), [&] { return random() >> 3; });
  }

  const core::InputPort in = input.all().port;
  const core::OutputPort out = output.output();
  const auto time = [&](std::size_t steps, int tries) {
    return best_time(tries, [&] { backend.run(program, {&in, &out, 0, lanes, steps}); });
  };
  const double overhead = time(0, 3);
  std::size_t steps = 8;
  // A device's copies take milliseconds, and their noise must not hide the operation.
  while (time(steps, 1) < overhead + std::max(5e5, backend.description().is_cpu() ? 0 : 10 * overhead))
    steps *= 2;
  return std::max(time(steps, runs) - overhead, 1.0) / static_cast<double>(steps);
}

std::vector<Rate> measure_rates(const Backends& backends, core::FieldId field) {
  std::vector<Rate> rates;
  for (const auto& backend : backends) {
    rates.push_back({.multiply = std::numeric_limits<double>::infinity(),
                     .linear = measure_operation(
                         *backend, field, core::is_prime(field) ? core::Op::kSum : core::Op::kFrobenius, 1),
                     .transfer = measure_operation(*backend, field, core::Op::kStore, 1) / 2});
  }
  for (int round = 0; round < 4; ++round) {
    for (std::size_t i = 0; i < backends.size(); ++i) {
      rates[i].multiply =
          std::min(rates[i].multiply, measure_operation(*backends[i], field, core::Op::kMultiply, 2));
    }
  }
  return rates;
}

}  // namespace pairslice::host
