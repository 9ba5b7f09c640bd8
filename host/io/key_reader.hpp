// Reads a table of keys: one on each line, in hex.
#pragma once

#include "host/io/text_stream.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

// A key's index is its place among the keys. Text above the first key and # comments take none, and a bad key
// of the right length keeps its own. Any line that leaves an index in doubt throws IoError as it is read.
class KeyReader final : public RecordSource {
 public:
  // `key_bytes` is the length of a compressed key.
  KeyReader(TextStream& stream, std::size_t key_bytes) : stream_(stream), digits_(2 * key_bytes) {}

  std::optional<Record> next() override;
  // The lines of text that stood above the first key.
  [[nodiscard]] std::size_t titles() const { return titles_; }

 private:
  std::optional<Bytes> take_plain_key();
  [[nodiscard]] bool has_key_length(std::string_view cell) const;
  void read_comment(std::string_view line) const;
  void read_title(std::string_view line);

  TextStream& stream_;
  std::size_t digits_;
  std::uint64_t line_ = 0;
  // The first line at which a key may be missing, and what is wrong with it if another key follows.
  std::optional<std::pair<std::uint64_t, const char*>> gap_;
  std::size_t titles_ = 0;
  bool after_header_ = false;
  bool started_ = false;
};

}  // namespace pairslice::host
