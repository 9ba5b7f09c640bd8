// Writes the header of a field's circuits, for one back end or for devices.
#include <fmt/os.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "bitslice/generator/device_header.hpp"
#include "bitslice/generator/karatsuba_header.hpp"
#include "bitslice/generator/linear_maps.hpp"
#include "bitslice/generator/prime_header.hpp"
#include "bitslice/generator/transform_header.hpp"
#include "bitslice/generator/verify.hpp"

namespace pairslice::generator {
namespace {

std::string cpu_text(const KaratsubaRequest& request) {
  if (request.normal != 0) return karatsuba_header(request);
  const bool binary = request.machine.planes == 1;
  Library library(request.machine);
  const Transform transform = binary ? binary_transform(library) : ternary_transform(library);
  verify_transform(library, transform);
  return transform_header(request.name, library, transform) + (binary ? "" : cpu_maps());
}

std::string device_text(const KaratsubaRequest& request, int threads) {
  const int levels = request.stages.at(0);
  if (request.normal != 0)
    return column_header(request.normal, request.leaf, request.schoolbook, levels, threads);
  const int planes = request.machine.planes;
  return device_header(request.leaf, request.schoolbook, levels, planes) +
         (planes == 1 ? "" : device_maps(threads));
}

int run(int argc, char** argv) {
  KaratsubaRequest request;
  std::string output;
  CLI::App app{
      "Generates a bitsliced multiplier: Karatsuba's with --device or --normal, and otherwise a transform."};
  bool device = false;
  int threads = 96;
  app.add_option("--threads", threads, "In a device's block");
  app.add_option("--name", request.name, "The struct to define");
  app.add_flag("--device", device, "Write the functions of one stage, for kernels/device");
  std::string prime;
  app.add_option("--prime", prime, "Write this prime field's constants, for kernels/device");
  app.add_option("--output", output)->required();
  app.add_option("--leaf", request.leaf, "Coefficients in Karatsuba's leaf");
  app.add_option("--stages", request.stages, "Karatsuba levels in each looped pass, innermost first");
  app.add_option("--schoolbook", request.schoolbook, "The largest product that is not split");
  app.add_option("--registers", request.machine.registers)->check(CLI::Range(4, 256));
  app.add_option("--memory-operands", request.machine.memory_operands);
  app.add_flag("--ternary", request.machine.ternary, "Use three-input logic");
  app.add_option("--planes", request.machine.planes, "1 for GF(2), and 2 for GF(3)")->check(CLI::Range(1, 2));
  app.add_option("--normal", request.normal, "Add the maps of this degree's type-2 optimal normal basis");
  app.add_option("--polynomial", request.polynomial, "Add the maps modulo these exponents, highest first");
  CLI11_PARSE(app, argc, argv);
  const std::string text = !prime.empty() ? prime_header(prime)
                           : device       ? device_text(request, threads)
                                          : cpu_text(request);
  fmt::output_file(output).print("{}", text);
  return 0;
}

}  // namespace
}  // namespace pairslice::generator

int main(int argc, char** argv) {
  try {
    return pairslice::generator::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
