// The calls of pairslice.h, which run any job on flat columns.
#include <algorithm>
#include <utility>

#include "host/api/c/settings.hpp"
#include "host/api/c/support.hpp"
#include "host/api/results.hpp"
#include "host/io/column_reader.hpp"
#include "host/jobs/table.hpp"

namespace pairslice::host {

// Columns with copies of their buffers.
struct OwnColumns {
  const std::uint8_t* keep(const std::uint8_t* data, std::size_t size) {
    return bytes.emplace_back(data, data + size).data();
  }
  std::span<const std::uint64_t> keep(const std::uint64_t* data, std::size_t count) {
    return words.emplace_back(data, data + count);
  }

  // The copy is checked, since the caller's array might change.
  std::span<const std::uint64_t> keep_offsets(const char* field, const std::uint64_t* offsets,
                                              std::size_t count, std::size_t end) {
    require(offsets, "offsets");
    if (count == 0) throw UsageError(fmt::format("{}: there must be one offset more than values", field));
    const std::span<const std::uint64_t> own = keep(offsets, count);
    if (!std::ranges::is_sorted(own)) throw UsageError(fmt::format("{}: the offsets run backwards", field));
    if (own.back() > end)
      throw UsageError(
          fmt::format("{}: the last offset is {}, but the end is at {}", field, own.back(), end));
    return own;
  }

  void add(Column column) {
    if (std::ranges::count(table.children, column.name, &Column::name) != 0)
      throw UsageError(fmt::format("the call has a column {} already", column.name));
    table.children.push_back(std::move(column));
  }

  Column table{.type = Column::Type::kStruct};
  std::vector<Bytes> bytes;
  std::vector<std::vector<std::uint64_t>> words;
};

}  // namespace pairslice::host

struct pairslice_call {  // NOLINT(readability-identifier-naming)
  void run(pairslice_engine* engine, const char* job, const pairslice_settings* settings,
           std::span<pairslice_result> codes) {
    using namespace pairslice::host;
    OwnColumns given = std::exchange(columns, {});
    results.reset();
    if (std::exchange(spoiled, false)) throw pairslice::UsageError("an earlier change to this call failed");
    require(engine, "engine");
    require(job, "job");
    require(codes.data(), "results", codes.size());
    require(settings, "settings");
    given.table.size = codes.size();
    for (const Column& column : given.table.children) {
      if (column.size != codes.size()) {
        throw pairslice::UsageError(
            fmt::format("{} has {} records, but the count is {}", column.name, column.size, codes.size()));
      }
    }
    const std::shared_ptr<const NamedJob> named = settings->resolve(job, cancelled, engine->engine);
    const auto task = open_task(named->job, named->settings);
    ColumnReader source(task->schema, given.table, ColumnChoice::all_of(given.table));
    source.add(std::move(given.table));
    ResultColumns sink(task->schema);
    Sequence sequence(*task);
    engine->run(sequence, source, sink, &cancelled);
    if (sink.codes.size() != codes.size()) throw std::logic_error("a record has no result");
    std::ranges::copy(sink.codes, codes.begin());
    results = std::move(sink);
  }

  [[nodiscard]] const pairslice::host::ResultColumns::Note* note(std::size_t record) const {
    if (!results) return nullptr;
    const auto found = results->notes.find(record);
    return found == results->notes.end() ? nullptr : &found->second;
  }

  pairslice::host::OwnColumns columns;
  bool spoiled = false;  // by a function that failed
  std::atomic<bool> cancelled = false;
  std::optional<pairslice::host::ResultColumns> results;
};

using pairslice::UsageError;
using pairslice::host::change;
using pairslice::host::Column;
using pairslice::host::guarded;
using pairslice::host::require;

pairslice_code pairslice_call_new(pairslice_call** call, pairslice_error* error) {
  return guarded(error, [&] {
    require(call, "call");
    *call = nullptr;
    *call = new pairslice_call;
  });
}

void pairslice_call_free(pairslice_call* call) { delete call; }

void pairslice_call_cancel(pairslice_call* call) {
  if (call != nullptr) call->cancelled = true;
}

pairslice_code pairslice_call_bytes(pairslice_call* call, const char* field, const uint8_t* data, size_t size,
                                    size_t width, pairslice_error* error) {
  return change(call, "call", error, [&] {
    require(field, "field");
    Column column = pairslice::host::fixed_column(field, data, size, width);
    column.data = call->columns.keep(data, size);
    call->columns.add(std::move(column));
  });
}

pairslice_code pairslice_call_spans(pairslice_call* call, const char* field, const uint8_t* data, size_t size,
                                    const uint64_t* offsets, size_t offset_count, pairslice_error* error) {
  return change(call, "call", error, [&] {
    require(field, "field");
    require(data, "data", size);
    call->columns.add({.name = field,
                       .type = Column::Type::kBinary,
                       .layout = Column::Layout::kOffsets64,
                       .size = offset_count - 1,
                       .offsets = call->columns.keep_offsets(field, offsets, offset_count, size).data(),
                       .data = call->columns.keep(data, size)});
  });
}

pairslice_code pairslice_call_numbers(pairslice_call* call, const char* field, const uint64_t* numbers,
                                      size_t count, pairslice_error* error) {
  return change(call, "call", error, [&] {
    require(field, "field");
    require(numbers, "numbers", count);
    call->columns.add({.name = field,
                       .type = Column::Type::kUnsigned,
                       .width = sizeof *numbers,
                       .size = count,
                       .data = call->columns.keep(numbers, count).data()});
  });
}

pairslice_code pairslice_call_lists(pairslice_call* call, const char* field, const uint64_t* offsets,
                                    size_t offset_count, pairslice_error* error) {
  return change(call, "call", error, [&] {
    require(field, "field");
    std::vector<Column>& all = call->columns.table.children;
    const auto column = std::ranges::find(all, field, &Column::name);
    if (column == all.end()) throw UsageError(fmt::format("the call has no column {} yet", field));
    const auto own = call->columns.keep_offsets(field, offsets, offset_count, column->size);
    // An element outside all lists would never be judged.
    if (own.front() != 0 || own.back() != column->size)
      throw UsageError(fmt::format("{}: the lists must hold all {} values", field, column->size));
    *column = as_lists(std::move(*column), own);
  });
}

pairslice_code pairslice_run(pairslice_engine* engine, const char* job, const pairslice_settings* settings,
                             pairslice_call* call, size_t count, pairslice_result* results,
                             pairslice_error* error) {
  const pairslice_code code = guarded(error, [&] {
    require(call, "call");
    call->run(engine, job, settings, {results, count});
  });
  if (code == PAIRSLICE_ERROR_INTERRUPTED) call->cancelled = false;
  if (code != PAIRSLICE_SUCCESS && results != nullptr) std::fill_n(results, count, pairslice_result{});
  return code;
}

const char* pairslice_call_field(const pairslice_call* call, size_t record) {
  const auto* const note = call != nullptr ? call->note(record) : nullptr;
  return note != nullptr ? note->field.c_str() : "";
}

const char* pairslice_call_detail(const pairslice_call* call, size_t record) {
  const auto* const note = call != nullptr ? call->note(record) : nullptr;
  return note != nullptr ? note->detail.c_str() : "";
}

pairslice_code pairslice_call_value(const pairslice_call* call, size_t record, const char* output,
                                    pairslice_bytes* value, pairslice_error* error) {
  return guarded(error, [&] {
    require(value, "value");
    *value = {};
    require(call, "call");
    require(output, "output");
    if (!call->results || record >= call->results->codes.size())
      throw UsageError(fmt::format("the call has no result {}", record));
    for (const auto& [spec, data, offsets, given] : call->results->outputs) {
      if (spec.name != output) continue;
      *value = {data.data() + offsets[record], offsets[record + 1] - offsets[record]};
      return;
    }
    throw UsageError(fmt::format("the job has no output '{}'", output));
  });
}
