// Collects the instructions that an algorithm issues when it runs on a recording field.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "core/ir/program.hpp"
#include "core/ir/trace.hpp"

namespace pairslice::core {

// Misuse throws std::logic_error.
class Recorder {
 public:
  Recorder(FieldShape field, std::vector<std::size_t> input_words, std::vector<std::size_t> output_words);

  // Appends `instruction` with any further sources. Returns the value it defines, or -1 for a store. A second
  // target is the next value.
  int emit(Instruction instruction, std::initializer_list<int> operands = {});

  // The instruction that first wrote `value`. The caller may change it, as long as it computes the same.
  Instruction& definition(int value) { return trace_.instructions.at(defined_at_.at(value)); }

  // Opens a loop, replacing each value in `state` by the one that the body reads and the loop leaves.
  void begin_loop(std::int32_t count, std::span<int> state);
  // Opens a part of a loop that runs only in these iterations.
  void begin_pattern(std::span<const int> iterations);
  // Gives a loop's state new values, all at once.
  void assign(std::span<const int> state, std::vector<int> next);
  // Closes what was opened last.
  void end_loop();

  // Where the program's constants hold `words`.
  int constant(std::span<const std::uint64_t> words);

  [[nodiscard]] Program finish();

  bool fuses = false;      // whether a product in the tower is to be one operation
  bool has_tower = false;  // whether there has been one

 private:
  int copy(int value);
  int define(ValueKind kind);
  void open(const Instruction& loop);

  FieldShape field_;
  std::vector<std::size_t> input_words_;
  std::vector<std::size_t> output_words_;
  Listing listing_;
  Trace trace_;
  std::vector<bool> visible_;            // by value: false once the loop that defined it has closed
  std::vector<std::size_t> defined_at_;  // by value
  std::vector<std::size_t> open_;        // the first value of each open loop
};

}  // namespace pairslice::core
