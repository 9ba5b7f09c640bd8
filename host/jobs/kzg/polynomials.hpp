// The work in the scalar field, on blocks of 64 plain integers. A cell is one block, and a blob 64.
#pragma once

#include "host/algebra/scalar_field.hpp"
#include "host/jobs/common/trusted_points.hpp"
#include "host/jobs/kzg/forms.hpp"

namespace pairslice::host::kzg {

inline constexpr std::size_t kBlockSize = 64;
inline constexpr std::size_t kBlockWords = kBlockSize * kScalarWords;

// Appends a row for each block in `bytes`. Returns the place of the first integer that is not below r.
std::optional<std::size_t> append_blocks(const ScalarField& field, core::ByteView bytes, Table& rows);

// EIP-4844's z for each blob and its commitment.
std::vector<Integer> challenges(const ScalarField& field,
                                const std::vector<std::pair<core::ByteView, core::ByteView>>& blobs);

// Cell 64 + k of a blob has the polynomial that is the sum of these multiples of those of its first 64 cells.
std::span<const Scalar> extension_factors(std::size_t k);

// Its programs run on the CPU, where the blobs are.
class Polynomials {
 public:
  struct Term {
    RowIndex row;
    Scalar factor;
  };

  explicit Polynomials(Runner& runner);

  // The value at z[i] of the polynomial of the blob that starts at firsts[i].
  std::vector<Integer> evaluate(const Table& rows, const RowIndices& firsts, const std::vector<Integer>& z);
  // Each of these gives rows that start with a block. No sum may be empty.
  Table combine(const Table& rows, const std::vector<std::vector<Term>>& sums);
  // Row i has the values of cell indices[i].
  Table interpolate(const Table& rows, const std::vector<std::uint8_t>& indices);

 private:
  std::optional<LoneRunner> lone_;  // if the job has only devices
  Runner runner_;
  ScalarField field_;
};

}  // namespace pairslice::host::kzg
