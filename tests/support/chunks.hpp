// Reading an input record by record or in chunks, for comparing the two.
#pragma once

#include "host/io/chunk.hpp"
#include "host/util/hex.hpp"

namespace pairslice::test {

// A line with all that each record has, and a last one with the reader's counts. The bytes arrive `piece` at
// a time.
inline std::vector<std::string> describe_records(const host::Schema& schema, host::InputFormat format,
                                                 std::string_view text, std::size_t piece, bool in_chunks) {
  std::vector<std::string> lines;
  const auto describe = [&](const Record& record) {
    std::string& line =
        lines.emplace_back(std::to_string(record.origin.line) + " " + record.origin.id.value_or("-"));
    for (const Bytes& field : record.fields) line.append(" ").append(host::to_hex(field));
    if (record.fault)
      line.append(" ")
          .append(to_string(record.fault->reason))
          .append(record.fault->field)
          .append(record.fault->detail);
  };
  host::MemorySource bytes(text, piece);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, schema, format);
  std::uint64_t commented_out = 0;
  if (in_chunks) {
    host::read_chunks(*reader, [&](host::Chunk chunk) {
      commented_out += chunk.cut_lines().commented_out;
      host::RecordParser parser(*chunk.dialect);
      for (host::Cut& cut : chunk.cuts) describe(parser.parse(std::move(cut)));
    });
  } else {
    while (const std::optional<Record> record = reader->next()) describe(*record);
  }
  lines.push_back(std::to_string(commented_out + reader->counts().commented_out) + " " +
                  std::to_string(stream.line()));
  return lines;
}

}  // namespace pairslice::test
