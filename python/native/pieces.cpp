#include "python/native/pieces.hpp"

#include "host/formats/key_reader.hpp"
#include "host/formats/number.hpp"
#include "host/formats/text_file.hpp"

namespace pairslice::python {
namespace {

void put_number(std::string& out, std::uint64_t number) {
  const Bytes bytes = host::big_endian(number);
  out.append(bytes.begin(), bytes.end());
}

std::string_view take(std::string_view& rows, std::size_t size) {
  if (size > rows.size()) throw BackendError("a worker's results are cut short");
  const std::string_view head = rows.substr(0, size);
  rows.remove_prefix(size);
  return head;
}

std::uint64_t take_number(std::string_view& rows) {
  const std::string_view bytes = take(rows, host::kNumberBytes);
  return host::from_big_endian({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

struct RowSink final : ResultSink {
  RowSink(const Job& job, const Formats& wanted)
      : formats(wanted), writer(job.operation, wanted.output, false) {}

  bool write(std::span<Result> results) override {
    for (const Result& result : results) {
      ++made.statuses.at(static_cast<std::size_t>(result.status));
      if (formats.failures_only && !result.failed()) continue;
      rest.clear();
      writer.append_rest(rest, result);
      for (const std::uint64_t number :
           {result.origin.record, result.origin.line, std::uint64_t{rest.size()}})
        put_number(made.rows, number);
      made.rows += rest;
      if (formats.fail_fast && result.failed()) return false;
    }
    return true;
  }

  const Formats& formats;
  host::ResultWriter writer;
  std::string rest;
  PieceRows made;
};

}  // namespace

PieceRows run_piece(Engine& engine, const Job& job, const host::Piece& piece, const Formats& formats) {
  RowSink sink(job, formats);
  try {
    host::PieceReader reader(piece, host::schema_of(job), formats.input);
    engine.run(job, reader, sink);
    sink.made.lines = reader.lines();
    sink.made.backends = engine.backends_used();
    if (piece.begin == 0 && sink.made.statuses == PieceRows().statuses) sink.made.error = host::kNoRecord;
  } catch (const IoError& error) {
    sink.made.error = error.what();
  }
  return std::move(sink.made);
}

std::string number_rows(std::string_view rows, const host::ResultWriter& writer, const Origin& before) {
  std::string text;
  Origin origin = before;
  while (!rows.empty()) {
    origin.record = before.record + take_number(rows);
    origin.line = before.line + take_number(rows);
    writer.append_place(text, origin);
    const std::uint64_t size = take_number(rows);
    text += take(rows, size);
  }
  return text;
}

std::shared_ptr<const KeyTable> read_key_file(Engine& engine, const Job& job, const std::string& path) {
  host::TextFile file(path, *job.interrupt);
  host::KeyReader reader(file.stream);
  return engine.load_keys(job, reader);
}

}  // namespace pairslice::python
