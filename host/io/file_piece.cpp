#include "host/io/file_piece.hpp"

#include <cstring>

#include "host/io/text_file.hpp"

namespace pairslice::host {
namespace {

class LineRange final : public ByteSource {
 public:
  LineRange(const Piece& piece, const std::atomic<bool>& cancelled)
      : file_(piece.path, cancelled), end_(piece.end), started_(piece.begin == 0) {
    if (!started_) file_.seek(piece.begin - 1);
  }

  // The piece lies between the first LF from begin - 1 on and the first from end - 1 on.
  std::size_t read(std::span<char> buffer) override {
    while (!ended_) {
      const std::uint64_t at = file_.position();
      std::string_view text(buffer.data(), file_.read(buffer));
      const std::size_t last = text.find('\n', end_ > at ? end_ - 1 - at : 0);
      ended_ = text.empty() || last != std::string_view::npos;
      if (last != std::string_view::npos) text = text.substr(0, last + 1);
      if (!started_) {
        const std::size_t first = text.find('\n');
        started_ = first != std::string_view::npos;
        text.remove_prefix(started_ ? first + 1 : text.size());
      }
      if (text.empty()) continue;
      std::memmove(buffer.data(), text.data(), text.size());
      return text.size();
    }
    return 0;
  }

 private:
  FileSource file_;
  std::uint64_t end_;
  bool started_;
  bool ended_ = false;
};

}  // namespace

std::optional<std::uint64_t> first_cut(const std::string& path, const Schema& schema, InputFormat format) {
  constexpr int kMostBrokenRecords = 100;  // that may come before the first whole one
  const std::atomic<bool> never = false;
  TextFile text(path, never);
  if (text.bytes.compressed() || !text.stream.is_utf8_encoded()) return std::nullopt;
  const std::unique_ptr<Reader> reader = open_reader(text.stream, schema, format);
  for (int i = 0; i <= kMostBrokenRecords && reader->cut(); ++i) {
    if (reader->reads_by_line()) return text.file.position();
  }
  return std::nullopt;
}

// A later piece may start with any bytes, so nothing is concluded from them.
PieceReader::PieceReader(const Piece& piece, const Schema& schema, InputFormat format)
    : range_(std::make_unique<LineRange>(piece, cancelled_)) {
  reader_ = piece.begin == 0 ? open_reader(stream_.emplace(bytes_.emplace(*range_)), schema, format)
                             : open_lines(stream_.emplace(*range_, TextStream::Utf8{}),
                                          std::make_shared<Dialect>(Dialect{schema}));
}

PieceReader::~PieceReader() = default;

}  // namespace pairslice::host
