// Collects the instructions that an algorithm issues when it runs on a recording field.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "core/program.hpp"
#include "core/trace.hpp"

namespace pairslice::core {

// Misuse throws std::logic_error.
class Recorder {
 public:
  Recorder(FieldId field, std::vector<std::size_t> input_words, std::vector<std::size_t> output_words);

  // Appends `instruction` with the given sources. Returns the value it defines, or -1 for a store.
  int emit(Instruction instruction, std::initializer_list<int> operands = {});

  // Opens a loop, replacing each value in `state` by the one that the body reads and the loop leaves.
  void begin_loop(std::int32_t count, std::span<int> state);
  // Closes it: `next` is the state after one iteration.
  void end_loop(std::span<const int> state, std::vector<int> next);

  [[nodiscard]] Program finish();

 private:
  int copy(int value);

  Program program_;
  Trace trace_;
  std::vector<bool> visible_;      // by value: false once the loop that defined it has closed
  std::vector<std::size_t> open_;  // the first value of each open loop
};

}  // namespace pairslice::core
