// The commitments and proofs of a batch, decoded and checked together.
#pragma once

#include <unordered_map>

#include "host/algebra/points.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host::kzg {

class PointPool {
 public:
  explicit PointPool(const core::Group& group) : group_(group) {}

  // Both return the point's number. The bytes must last. Equal commitments get the same one.
  std::size_t add(core::ByteView bytes);
  std::size_t add_commitment(core::ByteView bytes);

  // Gives affine rows. Unless `exact`, many points share one test for the subgroup.
  Table decode(Runner& runner, bool exact);
  // These are for after that. A fault names no field, and infinity has no row.
  [[nodiscard]] std::optional<Fault> fault(std::size_t number) const;
  [[nodiscard]] std::optional<RowIndex> row(std::size_t number) const { return rows_[number]; }

 private:
  const core::Group& group_;
  std::vector<EncodedPoint> encodings_;
  std::unordered_map<std::string_view, std::size_t> commitments_;
  std::vector<core::PointStatus> statuses_;
  std::vector<std::optional<RowIndex>> rows_;
};

}  // namespace pairslice::host::kzg
