// SHA-256 of many messages at once: those of two nodes of a Merkle tree, and long ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pairslice::kernels::sha256 {

using Node = std::array<std::uint8_t, 32>;

// Places among the nodes. No pair of one call may read what another writes.
struct Pair {
  std::uint32_t left, right, parent;
};

// A message in the middle of its hashing: the eight words so far, and its next blocks.
struct Stream {
  std::uint32_t words[8];
  const std::uint8_t* next;
};

struct Kernel {
  void (*hash)(Node* nodes, const Pair* pairs, std::size_t count);
  // Takes the same number of 64-byte blocks into each stream's words.
  void (*absorb)(Stream* streams, std::size_t count, std::size_t blocks);
};

namespace portable {
extern const Kernel kSha256;
}
namespace avx2 {
extern const Kernel kSha256;
}
namespace avx512 {
extern const Kernel kSha256;
}
namespace sha_ni {
extern const Kernel kSha256;
}

}  // namespace pairslice::kernels::sha256
