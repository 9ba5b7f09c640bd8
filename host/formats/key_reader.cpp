#include "host/formats/key_reader.hpp"

#include <utility>

#include "host/formats/fields.hpp"
#include "host/formats/hex.hpp"
#include "host/formats/text.hpp"

namespace pairslice::host {

std::optional<Record> KeyReader::next() {
  constexpr std::size_t kLongestLine = 4096;
  while (true) {
    while (is_line_break(stream_.peek())) stream_.consume(1);
    if (stream_.ends_at(0)) return std::nullopt;
    const std::size_t end = stream_.line_end(0, kLongestLine);
    const std::string line(trim(stream_.view(end)));
    stream_.consume_line();
    if (line.starts_with('#')) continue;
    if (end == kLongestLine) return unreadable(Reason::kTooLarge, "");
    if (line.empty() || line == kCodeFence || (!std::exchange(started_, true) && names(line, "pubkey")))
      continue;
    std::optional<Bytes> key = parse_hex(line);
    return key ? Record{.fields = {std::move(*key)}} : unreadable(Reason::kBadHex, "");
  }
}

}  // namespace pairslice::host
