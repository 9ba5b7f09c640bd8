// What a CPU back end gives the rho walk. Plain data only, as in core/ir/kernel.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pairslice::kernels::rho {

#include "kernels/rho/program.h"

// The polynomial basis is ECC2K-130's own, modulo z^131 + z^13 + z^2 + z + 1.
enum class Basis : std::uint8_t { kNormal, kPolynomial };
inline constexpr int kPolynomialDegree = 131;

// One lane's element. Bit c holds its coefficient c.
struct Row {
  std::uint64_t words[3];
};

// The offsets of the parts of a slot.
struct Layout {
  std::size_t lanes;
  std::size_t slot_bytes;
  // Bitsliced, a slot is words of a bit a lane, and the masks start at this word. Otherwise this is 0, and
  // each lane has a Row and then 64 bits for its masks.
  std::size_t mask_word;
};

struct Kernel {
  int degree;
  Basis basis;
  Layout layout;
  std::size_t slices;  // that share an inversion; more would leave the second-level cache
  std::size_t work_bytes;

  // Memory is aligned to 64 bytes, and starts as zeros. In a polynomial basis, images[i] is z^i in the normal
  // basis.
  void (*prepare)(void* work, const Row* images);
  void (*run)(const Action* first, const Action* last, void* slots, void* work);
};

// The normal bases of degree 41, 83 and 131, and the polynomial basis.
struct Bitsliced {
  Kernel kernels[4];
};

}  // namespace pairslice::kernels::rho
