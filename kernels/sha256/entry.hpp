// SHA-256 of many 64-byte messages at once, each made of two nodes of a Merkle tree.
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

struct Kernel {
  void (*hash)(Node* nodes, const Pair* pairs, std::size_t count);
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
