// Recognises an input's format from its content, and opens the reader for it.
#pragma once

#include <memory>

#include "host/io/record_parser.hpp"
#include "host/io/text_stream.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

enum class InputFormat : std::uint8_t { kAuto, kJsonLines, kJson, kCsv };

inline constexpr const char* kNoRecord = "holds no record";

// next() cuts and parses on one thread. host/io/chunk.hpp spreads that work over many.
class Reader : public RecordSource {
 public:
  Reader(TextStream& stream, std::shared_ptr<const Dialect> dialect)
      : stream_(stream), dialect_(std::move(dialect)) {}

  // Returns nothing at the end.
  virtual std::optional<Cut> cut() = 0;
  std::optional<Record> next() final {
    std::optional<Cut> text = cut();
    return text ? std::optional(parser_.parse(std::move(*text))) : std::nullopt;
  }

  // Takes some of the next lines without cutting them, if open_lines() would find the same records in them.
  virtual Lines take_lines() = 0;
  // Whether that holds for every line from here on.
  [[nodiscard]] virtual bool reads_by_line() { return false; }

  [[nodiscard]] TextStream& stream() const { return stream_; }
  [[nodiscard]] const std::shared_ptr<const Dialect>& dialect() const { return dialect_; }

  // Of the text that has been passed.
  struct Counts {
    std::uint64_t commented_out = 0;  // records, which get no result
    std::uint64_t on_fences = 0;      // lines on which JSON follows a code fence
    std::uint64_t wrappers = 0;
    std::uint64_t empty_wrappers = 0;  // lists and objects in those, which get no result
  };
  [[nodiscard]] const Counts& counts() const { return counts_; }

 protected:
  TextStream& stream_;
  std::shared_ptr<const Dialect> dialect_;
  const Schema& schema_ = dialect_->schema;
  Counts counts_;

 private:
  RecordParser parser_{*dialect_};
};

// Throws IoError if the input has text but is neither JSON nor CSV with a header for `schema`.
std::unique_ptr<Reader> open_reader(TextStream& stream, const Schema& schema, InputFormat format);
// For a stream of lines that another reader has taken.
std::unique_ptr<Reader> open_lines(TextStream& stream, std::shared_ptr<const Dialect> dialect);

}  // namespace pairslice::host
