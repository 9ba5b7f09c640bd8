// Recognises an input's format from its content, and opens the reader for it.
#pragma once

#include <memory>

#include "host/formats/schema.hpp"
#include "host/formats/text_stream.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

enum class InputFormat : std::uint8_t { kAuto, kJsonLines, kJson, kCsv };

inline constexpr const char* kNoRecord = "holds no record";

class Reader : public RecordSource {
 public:
  // Passes over the record that next() would return, at a fraction of the cost. False at the end.
  virtual bool skip() = 0;
  // Whether each line from here on is read without regard to the others.
  [[nodiscard]] virtual bool reads_by_line() const { return false; }
};

// Throws IoError if the input has text but is neither JSON nor CSV with a header for `schema`.
std::unique_ptr<Reader> open_reader(TextStream& stream, const Schema& schema, InputFormat format);

}  // namespace pairslice::host
