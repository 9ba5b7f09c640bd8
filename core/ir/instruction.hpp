// The instruction set that every back end runs. Plain data only: kernels built for other ISAs include this.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pairslice::core {

// t is the target slot and s0..s5 are the sources. Elements, masks (one bit a lane) and wide values (products
// not yet reduced) have separate slots. A target may be one of its own sources. p is the characteristic.
//
// A prime field has kSum only as a copy, and lacks kMultiply, kFrobenius, kRoot and kAddMonomial. Its own
// instructions keep to the LazyLimits of core/field/prime/limits.hpp. If `trims` is set, kCombine and
// kReduce bring their result down to about p, and `value` is at least 1.
enum class Op : std::uint8_t {
  kLoad,         // t = the element at word `value` of input `port`
  kStore,        // the element at word `value` of output `port` = s0
  kLoadBit,      // mask t = bit `value` + `step` * (innermost loop's iteration) of input `port`
  kStoreBit,     // bit `value` of output `port` = mask s0
  kSum,          // t = `value` (below p) + the `arity` sources, source i negated if `step` has bit i
  kMultiply,     // t = s0 * s1
  kFrobenius,    // t = s0^(p^value), value >= 1
  kRoot,         // t = s0^(1/p)
  kSelect,       // t = mask s0 ? s1 : s2
  kIsZero,       // mask t = (s0 == 0)
  kCoefficient,  // for p = 2: mask t = the coefficient of z^value in s0
  kSign,         // for p = 3: mask t = (the lowest non-zero coefficient of s0 is 2); for large p: (s0 is odd)
  kAddMonomial,  // t = s0 + (mask s1) * z^value
  kLogic,        // mask t = bit (2 s1 + s0) of the truth table `value`; absent sources read as 0
  kConstant,     // t = the element at word `value` of the program's constants
  kCombine,      // t = `value` p + the sum of `factor`[i] * source i
  kSquare,       // t = s0^(2^value), value >= 1
  kProduct,      // wide t = s0 * s1
  kComplexProduct,  // wide t + wide `second` i = (s0 + s1 i)(s2 + s3 i), or with two sources the square
  kWideSum,         // wide t = the sum of `factor`[i] * wide source i
  kReduce,          // as kCombine, but the first `step` sources are wide, and their sum is reduced
  // These three are only in a program's `fused` form, and no other instruction comes between them. The tower
  // has degree k, and the basis of its curve's GT.
  kSpread,  // coordinate `value` mod k of factor `value` / k = s0
  kTowerProduct,
  kGather,  // t = coordinate `value` of that product, once
  kLoop,    // repeats up to the matching kEnd, `step` instructions on, `value` times
  kEnd,
};

inline constexpr int kMaxSources = 6;
inline constexpr int kMaxSummands = 4;  // of kSum
inline constexpr int kMaxLoopDepth = 4;
inline constexpr std::int32_t kRunTimeBound = -1;  // as a loop's `value`: take the count from the launch
// As a loop's `value`: run once if bit i mod 32 of source i / 32 is set, in the enclosing loop's iteration i.
inline constexpr std::int32_t kByPattern = -2;

// Truth tables for kLogic.
inline constexpr std::int32_t kLogicFalse = 0x0, kLogicTrue = 0xF, kLogicCopy = 0xA, kLogicNot = 0x5;
inline constexpr std::int32_t kLogicAnd = 0x8, kLogicOr = 0xE, kLogicXor = 0x6;

struct Instruction {
  Op op = Op::kSum;
  std::uint8_t arity = 0;
  std::uint8_t port = 0;
  bool trims = false;
  std::int32_t target = -1;
  std::int32_t source[kMaxSources] = {};
  std::int32_t value = 0;
  std::int32_t step = 0;
  std::int32_t second = -1;
  std::int8_t factor[kMaxSources] = {};
};

// A view of a program.
struct Code {
  const Instruction* instructions;
  std::size_t size;
  std::size_t element_slots;
  std::size_t mask_slots;
  std::size_t wide_slots;
  const std::uint64_t* constants;
};

}  // namespace pairslice::core
