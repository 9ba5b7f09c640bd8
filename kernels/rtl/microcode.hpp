// The processor's instructions and the port's commands, as microcode.sv has them. docs/rtl.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pairslice::kernels::rtl {

inline constexpr int kRegisters = 32;
inline constexpr int kMasks = 8;
inline constexpr std::size_t kProgramWords = 1024;
inline constexpr std::size_t kDataWords = 256;

enum class Opcode : std::uint8_t {
  kHalt,
  kLoop,
  kEnd,
  kStart,
  kCollect,
  kSum,
  kSquare,
  kFourthPower,
  kRoot,
  kSelect,
  kAddMonomial,
  kLoad,
  kStore,
  kLoadBit,
  kStoreBit,
  kTest
};

// The variants of kTest.
enum TestKind : std::uint8_t { kTestIsZero, kTestCoefficient, kTestLogic };

enum class Command : std::uint8_t { kWriteProgram, kWriteData, kReadData, kRun };

struct MicroInstruction {
  Opcode op = Opcode::kHalt;
  int variant = 0;
  bool flag = false;
  int target = 0;
  int a = 0;
  int b = 0;
  int c = 0;
  int mask = 0;
  int value = 0;
  int repeats = 0;
  int jump = 0;
};

// Both throw std::length_error for a number that its field cannot hold.
std::uint64_t encode(const MicroInstruction& in);
// For kRun, `count` is the bound of the program's loops.
std::uint64_t encode(Command command, std::size_t address, std::size_t count);

// The cycles from one kStart to the next, and from a kStart to its kCollect.
struct MultiplierTiming {
  int interval;
  int latency;
};

// The core's width is 153, 306 or 612 bits.
MultiplierTiming timing_of(int width);

// A compiled program, and the words of the data memory at which it expects its rows.
struct Microcode {
  std::vector<std::uint64_t> words;
  std::vector<std::size_t> inputs;
  std::vector<std::size_t> outputs;
};

}  // namespace pairslice::kernels::rtl
