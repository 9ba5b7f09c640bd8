#include "host/jobs/kzg/point_pool.hpp"

#include <utility>

#include "host/algebra/membership.hpp"
#include "host/util/text.hpp"

namespace pairslice::host::kzg {

std::size_t PointPool::add(core::ByteView bytes) {
  encodings_.push_back({bytes, &group_.codec()});
  return encodings_.size() - 1;
}

std::size_t PointPool::add_commitment(core::ByteView bytes) {
  const auto [entry, fresh] = commitments_.try_emplace(as_text(bytes), encodings_.size());
  return fresh ? add(bytes) : entry->second;
}

Table PointPool::decode(Runner& runner, bool exact) {
  using enum core::PointStatus;
  constexpr std::size_t kFewestTogether = 128;
  ParsedPoints parsed = parse_points(runner, group_, encodings_);
  statuses_ = std::move(parsed.statuses);
  RowIndices finite;
  for (RowIndex i = 0; i < statuses_.size(); ++i) {
    if (statuses_[i] == kFinite) finite.push_back(i);
  }
  const bool together = !exact && finite.size() >= kFewestTogether;
  Table points = (together ? decompress_points : decode_points)(runner, group_, parsed.rows, finite);
  RowIndices untested;
  for (RowIndex row = 0; together && row < finite.size(); ++row) {
    if (group_.status(std::as_const(points)[row]) == kNotInSubgroup) untested.push_back(row);
  }
  Membership members(runner, group_, points, points.size());
  members.test(untested);
  rows_.resize(statuses_.size());
  for (RowIndex row = 0; row < finite.size(); ++row) {
    statuses_[finite[row]] = members.is_member(row) ? kFinite : group_.status(std::as_const(points)[row]);
    rows_[finite[row]] = row;
  }
  return points;
}

std::optional<Fault> PointPool::fault(std::size_t number) const {
  switch (statuses_[number]) {
    case core::PointStatus::kFinite:
    case core::PointStatus::kInfinity: return std::nullopt;
    case core::PointStatus::kNotOnCurve: return Fault{Reason::kNotOnCurve};
    case core::PointStatus::kNotInSubgroup: return Fault{Reason::kNotInSubgroup};
    default:
      return Fault{.reason = Reason::kBadEncoding,
                   .detail = std::string(group_.codec().flaw(encodings_[number].bytes))};
  }
}

}  // namespace pairslice::host::kzg
