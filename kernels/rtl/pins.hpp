// The processor as its host sees it, one clock cycle at a time.
#pragma once

#include <cstdint>
#include <memory>

namespace pairslice::kernels::rtl {

// The width of the multiplier's core in the back end.
inline constexpr int kDefaultWidth = 306;

class Pins {
 public:
  struct Inputs {
    bool reset = false;
    bool in_valid = false;
    std::uint64_t in_word = 0;
    bool out_ready = false;
  };

  struct Outputs {
    bool in_ready = false;
    bool out_valid = false;
    std::uint64_t out_word = 0;
  };

  virtual ~Pins() = default;

  [[nodiscard]] virtual int width() const = 0;
  // Holds the inputs for a cycle, and returns the outputs as they were before its rising edge.
  virtual Outputs tick(const Inputs& inputs) = 0;
};

// A Verilated processor that has not been reset, with random bits in all its registers and memories. It
// belongs to the calling thread. Each width is in a library of its own.
template <int kWidth>
std::unique_ptr<Pins> simulate();

}  // namespace pairslice::kernels::rtl
