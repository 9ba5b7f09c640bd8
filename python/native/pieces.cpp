#include "python/native/pieces.hpp"

#include "host/api/engine_state.hpp"
#include "host/jobs/table.hpp"
#include "host/util/number.hpp"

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

struct PieceSource final : host::Source {
  PieceSource(const host::Piece& piece, const host::Schema& schema, host::InputFormat format)
      : file(piece, schema, format) {}

  void read(host::Feed& feed) override { text.read(file.reader(), feed); }
  void cancel() override { file.cancel(); }

  host::PieceReader file;
  host::TextFeed text;
};

struct RowSink final : host::Sink {
  RowSink(const host::Schema& schema, const Formats& wanted)
      : formats(wanted), writer(schema, wanted.output, false), counted_value(schema.counted_value) {}

  Write format(std::vector<Result> results) override {
    PieceRows part;
    std::string rest;
    bool goes_on = true;
    for (const Result& result : results) {
      ++part.statuses.at(static_cast<std::size_t>(result.status));
      if (counted_value && *counted_value < result.values.size())
        part.counted += host::from_big_endian(result.values[*counted_value]);
      if (formats.failures_only && !result.failed()) continue;
      rest.clear();
      writer.append_rest(rest, result);
      for (const std::uint64_t number :
           {result.origin.record, result.origin.line, std::uint64_t{rest.size()}})
        put_number(part.rows, number);
      part.rows += rest;
      goes_on = !formats.fail_fast || !result.failed();
      if (!goes_on) break;
    }
    return [this, part = std::move(part), goes_on] {
      for (std::size_t i = 0; i < made.statuses.size(); ++i) made.statuses[i] += part.statuses[i];
      made.rows += part.rows;
      made.counted += part.counted;
      return goes_on;
    };
  }

  const Formats& formats;
  host::ResultWriter writer;
  std::optional<std::size_t> counted_value;
  PieceRows made;
};

}  // namespace

host::Schema Formats::schema_of(const Job& job) const {
  host::Schema schema = host::schema_of(job);
  schema.reading = host::Reading(schema, reading);
  return schema;
}

PieceRows run_piece(Engine& engine, const Job& job, const host::Piece& piece, const Formats& formats) {
  const auto task = host::open_task(job, formats.reading);
  RowSink sink(task->schema, formats);
  try {
    PieceSource source(piece, task->schema, formats.input);
    const std::vector<std::string> backends =
        engine.state().run(*task, source, sink, task->open_history(nullptr).get());
    sink.made.lines = source.file.lines();
    sink.made.unjudged = source.text.unjudged();
    sink.made.backends = backends;
    if (piece.begin == 0 && sink.made.statuses == PieceRows().statuses &&
        sink.made.unjudged.empty_wrappers == 0)
      sink.made.error = host::kNoRecord;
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

}  // namespace pairslice::python
