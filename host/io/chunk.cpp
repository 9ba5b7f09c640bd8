#include "host/io/chunk.hpp"

#include <utility>

#include "host/util/at_exit.hpp"

namespace pairslice::host {

Reader::Counts Chunk::cut_lines() {
  if (lines.text.empty()) return {};
  TextStream stream(std::exchange(lines, {}));
  const std::unique_ptr<Reader> reader = open_lines(stream, dialect);
  while (std::optional<Cut> cut = reader->cut()) cuts.push_back(std::move(*cut));
  return reader->counts();
}

bool read_chunks(Reader& reader, const std::function<void(Chunk)>& emit) {
  constexpr std::size_t kMostCuts = 512;
  Chunk chunk{reader.dialect()};
  const auto flush = [&] {
    if (!chunk.cuts.empty() || !chunk.lines.text.empty()) emit(std::exchange(chunk, Chunk{reader.dialect()}));
  };
  reader.stream().before_each_read(flush);
  const AtExit forget([&] { reader.stream().before_each_read(nullptr); });

  bool any = false;
  for (; std::optional<Cut> cut = reader.cut(); any = true) {
    chunk.bytes += cut->object.size();
    for (const std::string& cell : cut->cells) chunk.bytes += cell.size();
    chunk.cuts.push_back(std::move(*cut));
    for (Lines lines = reader.take_lines(); !lines.text.empty(); lines = reader.take_lines()) {
      chunk.bytes += lines.text.size();
      chunk.lines = std::move(lines);
      flush();
    }
    if (chunk.cuts.size() == kMostCuts) flush();
  }
  flush();
  return any;
}

}  // namespace pairslice::host
