// Prints, as JSON, the simulated processor's cycles for one pairing at each width of its multiplier's core.
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/curve/ss2/curve.hpp"
#include "host/backend/registry.hpp"
#include "kernels/rtl/driver.hpp"

using namespace pairslice;

int main() try {
  namespace rtl = kernels::rtl;
  const core::Curve& curve = core::ss2::curve();
  const std::vector<std::uint64_t> expected = rtl::pair_generators(
      curve,
      [](const auto& program, const auto& slice) { host::cpu_backends().front()->run(program, slice); });
  nlohmann::ordered_json report;
  for (const auto simulate : {rtl::simulate<153>, rtl::simulate<306>, rtl::simulate<612>}) {
    const std::unique_ptr<rtl::Pins> pins = simulate();
    const std::string width = std::to_string(pins->width());
    const rtl::PairingCycles cycles = rtl::count_pairing_cycles(*pins, curve);
    if (cycles.value != expected) throw std::runtime_error("the pairing is wrong at " + width + " bits");
    report[width] = {{"cycles", cycles.total()},
                     {"miller_loop_cycles", cycles.miller_loop},
                     {"final_exponentiation_cycles", cycles.final_exponentiation}};
  }
  std::cout << report << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
