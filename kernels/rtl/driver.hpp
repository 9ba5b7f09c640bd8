// Runs recorded programs on the processor, through its port.
#pragma once

#include <functional>
#include <span>

#include "core/curve/curve.hpp"
#include "kernels/rtl/microcode.hpp"
#include "kernels/rtl/pins.hpp"

namespace pairslice::kernels::rtl {

class Driver {
 public:
  // Resets the processor.
  explicit Driver(Pins& pins);

  // Compiles and sends the program, and then runs it on each item in turn. Throws what compile() does, and
  // std::runtime_error if the processor stops answering.
  void run(const core::Program& program, const core::Slice& slice);

  // Since the reset, with every word that crossed the port.
  [[nodiscard]] std::size_t cycles() const { return cycles_; }

 private:
  Pins::Outputs tick(const Pins::Inputs& inputs);
  void send(std::uint64_t word);
  void write(Command command, std::size_t address, std::span<const std::uint64_t> words);
  void read(std::size_t address, std::span<std::uint64_t> words);

  Pins& pins_;
  std::size_t cycles_ = 0;
  std::size_t deadline_ = 0;
};

// Returns the row of GT that `run` gives for the curve's generators. It is called for the Miller loop, and
// then for the final exponentiation.
std::vector<std::uint64_t> pair_generators(
    const core::Curve& curve, const std::function<void(const core::Program&, const core::Slice&)>& run);

struct PairingCycles {
  std::size_t miller_loop = 0;
  std::size_t final_exponentiation = 0;
  std::vector<std::uint64_t> value;  // the row of GT that came out

  [[nodiscard]] std::size_t total() const { return miller_loop + final_exponentiation; }
};

// Pairs the curve's generators. Each count includes sending the microcode and operands and reading the
// result.
PairingCycles count_pairing_cycles(Pins& pins, const core::Curve& curve);

}  // namespace pairslice::kernels::rtl
