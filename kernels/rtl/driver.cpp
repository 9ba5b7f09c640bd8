#include "kernels/rtl/driver.hpp"

#include <array>
#include <stdexcept>

#include "kernels/rtl/compiler.hpp"

namespace pairslice::kernels::rtl {
namespace {

// No instruction takes as long as this, not even a product on the narrowest core.
constexpr std::size_t kCyclesAllowedForAnOperation = 64;

// This leaves room for the port, and for a host that is often not ready.
std::size_t cycles_allowed(const core::Program& program, std::size_t bound) {
  std::size_t operations = kProgramWords + kDataWords + core::count_operations(program, bound).linear;
  for (const std::size_t runs : core::count_runs(program.listing().instructions, bound)) operations += runs;
  return kCyclesAllowedForAnOperation * operations;
}

}  // namespace

Driver::Driver(Pins& pins) : pins_(pins) { pins_.tick({.reset = true}); }

Pins::Outputs Driver::tick(const Pins::Inputs& inputs) {
  if (++cycles_ > deadline_) throw std::runtime_error("the processor stopped answering");
  return pins_.tick(inputs);
}

void Driver::send(std::uint64_t word) {
  while (!tick({.in_valid = true, .in_word = word}).in_ready) continue;
}

void Driver::write(Command command, std::size_t address, std::span<const std::uint64_t> words) {
  send(encode(command, address, words.size()));
  for (const std::uint64_t word : words) send(word);
}

void Driver::read(std::size_t address, std::span<std::uint64_t> words) {
  send(encode(Command::kReadData, address, words.size()));
  for (std::size_t i = 0; i < words.size();) {
    const Pins::Outputs outputs = tick({.out_ready = true});
    if (outputs.out_valid) words[i++] = outputs.out_word;
  }
}

void Driver::run(const core::Program& program, const core::Slice& slice) {
  const Microcode microcode = compile(program, pins_.width());
  const std::size_t allowed = cycles_allowed(program, slice.bound);
  deadline_ = cycles_ + allowed;
  write(Command::kWriteProgram, 0, microcode.words);

  for (std::size_t item = slice.first; item < slice.first + slice.count; ++item) {
    deadline_ = cycles_ + allowed;
    for (std::size_t i = 0; i < microcode.inputs.size(); ++i) {
      const core::InputPort& port = slice.inputs[i];
      const std::size_t row = port.rows != nullptr ? port.rows[item] : item;
      write(Command::kWriteData, microcode.inputs[i],
            {port.words + port.stride * row, program.input_words[i]});
    }
    // An output row goes in as well, so that what the program does not write stays, and no earlier result
    // does.
    const auto output = [&](std::size_t i) {
      return std::span(slice.outputs[i].words + slice.outputs[i].stride * item, program.output_words[i]);
    };
    for (std::size_t i = 0; i < microcode.outputs.size(); ++i)
      write(Command::kWriteData, microcode.outputs[i], output(i));
    send(encode(Command::kRun, 0, slice.bound));
    for (std::size_t i = 0; i < microcode.outputs.size(); ++i) read(microcode.outputs[i], output(i));
  }
}

std::vector<std::uint64_t> pair_generators(
    const core::Curve& curve, const std::function<void(const core::Program&, const core::Slice&)>& run) {
  const core::Pairing& pairing = curve.pairing;
  std::vector<std::uint64_t> miller_value(pairing.miller_loop.output_words.at(0));
  std::vector<std::uint64_t> value(pairing.final_exponentiation.output_words.at(0));
  const std::array<core::InputPort, 3> inputs{{{curve.g1.generator.data(), 0, nullptr},
                                               {curve.g2.generator.data(), 0, nullptr},
                                               {miller_value.data(), 0, nullptr}}};
  const std::array<core::OutputPort, 2> outputs{{{miller_value.data(), 0}, {value.data(), 0}}};
  run(pairing.miller_loop, {inputs.data(), outputs.data(), 0, 1, 0});
  run(pairing.final_exponentiation, {&inputs[2], &outputs[1], 0, 1, 0});
  return value;
}

PairingCycles count_pairing_cycles(Pins& pins, const core::Curve& curve) {
  Driver driver(pins);
  std::vector<std::size_t> ends;
  std::vector<std::uint64_t> value = pair_generators(curve, [&](const auto& program, const auto& slice) {
    driver.run(program, slice);
    ends.push_back(driver.cycles());
  });
  return {ends.at(0), ends.at(1) - ends.at(0), std::move(value)};
}

}  // namespace pairslice::kernels::rtl
