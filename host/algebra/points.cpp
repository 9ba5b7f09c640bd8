#include "host/algebra/points.hpp"

#include "host/util/crypto.hpp"

namespace pairslice::host {
namespace {

bool are_whole(const core::Group& group, const Table& parsed, const RowIndices& rows) {
  return group.is_compressed &&
         std::ranges::none_of(rows, [&](RowIndex row) { return group.is_compressed(parsed[row]); });
}

}  // namespace

ParsedPoints parse_points(Runner& runner, const core::Group& group,
                          const std::vector<EncodedPoint>& encodings) {
  Table rows(group.decode.input_words.at(0), encodings.size());
  std::vector<core::PointStatus> statuses(encodings.size());
  runner.for_each(encodings.size(), [&](std::size_t i) {
    statuses[i] = encodings[i].codec->parse(encodings[i].bytes, rows[i]);
  });
  return {std::move(rows), std::move(statuses)};
}

Table decode_points(Runner& runner, const core::Group& group, const Table& parsed, const RowIndices& rows) {
  return runner.run(are_whole(group, parsed, rows) ? group.decode_uncompressed : group.decode,
                    {parsed.gather(rows)});
}

Table decompress_points(Runner& runner, const core::Group& group, const Table& parsed,
                        const RowIndices& rows) {
  const bool whole = are_whole(group, parsed, rows) && !runner.uses_devices();
  return runner.run(whole ? group.decompress_nothing : group.decompress, {parsed.gather(rows)});
}

Table map_to_curve(Runner& runner, const core::Group& group, const std::vector<core::ByteView>& messages,
                   std::string_view tag) {
  Table elements(group.map_to_curve.input_words.at(0), messages.size());
  runner.for_each(messages.size(), [&](std::size_t i) {
    group.prepare_hash(expand_message(messages[i], tag, group.uniform_bytes, group.hash), elements[i]);
  });
  return runner.run(group.map_to_curve, {elements.all()});
}

Table hash_to_curve(Runner& runner, const core::Group& group, const std::vector<core::ByteView>& messages,
                    std::string_view tag) {
  Table points = map_to_curve(runner, group, messages, tag);
  if (!group.clear_cofactor) return points;
  return runner.run(group.normalize, {runner.run(group.clear_cofactor, {points.all()}).all()});
}

Table scalar_mul(Runner& runner, const core::Group& group, const View& points, const Table& digits,
                 std::size_t count) {
  return runner.run(group.normalize, {runner.run(group.scalar_mul, {points, digits.all()}, count).all()});
}

}  // namespace pairslice::host
