// What translated PTX runs on: memory that checks every access, and the instructions that C++ lacks.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace standin {

using U16 = std::uint16_t;
using S16 = std::int16_t;
using U8 = std::uint8_t;
using U32 = std::uint32_t;
using S32 = std::int32_t;
using U64 = std::uint64_t;
using S64 = std::int64_t;

// A device address is the number of a region, then 32 bits of offset. The host cannot read through it.
using Region = std::span<std::byte>;
constexpr U64 region_address(U64 number) { return number << 32; }
constexpr U64 parameter_address(U64 number) { return region_address(number); }
inline constexpr U32 kSharedBase = 0x400;

struct BadAccess {};

struct Block {
  template <class Cell, U64 kCount>
  static Cell* cells(Region region, U64 offset) {
    if (offset % (kCount * sizeof(Cell)) != 0 || offset + kCount * sizeof(Cell) > region.size())
      throw BadAccess();
    return reinterpret_cast<Cell*>(region.data() + offset);
  }
  template <class Cell, U64 kCount>
  static Cell* cells(std::span<const Region> regions, U64 address) {
    if (address >> 32 >= regions.size()) throw BadAccess();
    return cells<Cell, kCount>(regions[address >> 32], static_cast<U32>(address));
  }

  template <class Cell, U64 kCount>
  [[nodiscard]] Cell* global(U64 address) const {
    return cells<Cell, kCount>(allocations, address);
  }
  template <class Cell, U64 kCount>
  [[nodiscard]] Cell* param(U64 address) const {
    return cells<Cell, kCount>(parameters, address);
  }
  template <class Cell, U64 kCount>
  [[nodiscard]] Cell* shared(U32 address) const {
    return cells<Cell, kCount>(shared_memory, address - kSharedBase);
  }

  std::span<const Region> allocations;
  std::span<const Region> parameters;
  Region shared_memory;
};

inline constexpr int kStarting = -1;
inline constexpr int kEnded = -2;
inline constexpr int kMostSaved = 128;

struct Thread {
  U32 index = 0;
  U32 block = 0;
  int stopped_at = kStarting;  // or the number of a barrier
  std::array<U64, kMostSaved> saved{};
};

struct Entry {
  std::string_view name;
  int (*run)(Block block, Thread& thread);  // returns where the thread stopped
  U32 most_threads;
  U32 shared_bytes;
  std::vector<std::size_t> parameter_bytes;
};

std::vector<Entry>& entries();

struct Registered {
  explicit Registered(const Entry& entry) { entries().push_back(entry); }
};

struct Grid {
  U32 blocks, threads;
  U32 shared_bytes;  // beyond the kernel's own
};

// Throws BadAccess, also if the threads of a block stop at different barriers.
void run_grid(const Entry& entry, const Grid& grid, std::span<const Region> allocations,
              std::span<const Region> parameters);

// As "Parallel Thread Execution ISA" defines them. A shift past the width acts as one by the width.
inline bool complement(bool a) { return !a; }
template <class T>
T complement(T a) {
  return ~a;
}

template <class T>
T shift_left(T a, U32 count) {
  return count < 8 * sizeof(T) ? a << count : 0;
}

template <class T>
T shift_right(T a, U32 count) {
  if (count < 8 * sizeof(T)) return a >> count;
  return std::is_signed_v<T> ? a >> (8 * sizeof(T) - 1) : 0;
}

inline U32 funnel_left(U32 low, U32 high, U32 count) { return (U64{high} << 32 | low) << count % 32 >> 32; }

inline U32 insert_bits(U32 field, U32 base, U32 start, U32 length) {
  const U32 mask = shift_left(shift_left(1U, length % 256) - 1, start % 256);
  return (base & ~mask) | (shift_left(field, start % 256) & mask);
}

inline U32 set_carry(U64& carry, U64 sum) {
  carry = sum >> 32 & 1;
  return static_cast<U32>(sum);
}

[[gnu::const]] __uint128_t carryless_product(U64 a, U64 b);

inline U64 widen(U32 a) { return a; }
inline S64 widen(S32 a) { return a; }

// Bit 4a + 2b + c of the table. As a polynomial over GF(2), a sparse function takes few operations.
template <unsigned kTable>
[[gnu::always_inline]] inline U32 lop3(U32 a, U32 b, U32 c) {
  constexpr unsigned kByC = kTable ^ (kTable & 0x55) << 1;
  constexpr unsigned kByB = kByC ^ (kByC & 0x33) << 2;
  constexpr unsigned kTerms = kByB ^ (kByB & 0x0F) << 4;
  return ((kTerms & 1) != 0 ? ~0U : 0) ^ ((kTerms & 2) != 0 ? c : 0) ^ ((kTerms & 4) != 0 ? b : 0) ^
         ((kTerms & 8) != 0 ? b & c : 0) ^ ((kTerms & 16) != 0 ? a : 0) ^ ((kTerms & 32) != 0 ? a & c : 0) ^
         ((kTerms & 64) != 0 ? a & b : 0) ^ ((kTerms & 128) != 0 ? a & b & c : 0);
}

}  // namespace standin
