#include "host/jobs/common/trusted_points.hpp"

#include <fmt/format.h>

#include "host/algebra/points.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {

Table decode_or_refuse(Runner& runner, const core::Group& group, const core::Codec& codec,
                       std::span<const Bytes> encodings,
                       const std::function<std::string(std::size_t)>& name) {
  const auto require_good = [&](std::size_t index, core::PointStatus status) {
    using enum core::PointStatus;
    if (status == kFinite || status == kInfinity) return;
    const std::string why = status == kBadLength     ? fmt::format("it must have {} bytes", codec.lengths)
                            : status == kBadEncoding ? std::string(codec.flaw(encodings[index]))
                            : status == kNotOnCurve  ? "it is not on the curve"
                                                     : "it is not in the subgroup";
    throw UsageError(fmt::format("{}: {}", name(index), why));
  };
  std::vector<EncodedPoint> points;
  points.reserve(encodings.size());
  for (const Bytes& bytes : encodings) points.push_back({bytes, &codec});
  const ParsedPoints parsed = parse_points(runner, group, points);
  for (std::size_t i = 0; i < points.size(); ++i) require_good(i, parsed.statuses[i]);
  const RowIndices all = indices_below(points.size());
  Table decoded = decode_points(runner, group, parsed.rows, all);
  for (std::size_t i = 0; i < points.size(); ++i) require_good(i, group.status(decoded[i]));
  return decoded;
}

}  // namespace pairslice::host
