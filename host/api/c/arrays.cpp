// The functions of pairslice.h that each run one job, on arrays of byte strings.
#include <algorithm>
#include <deque>

#include "host/api/c/support.hpp"
#include "host/api/results.hpp"
#include "host/io/column_reader.hpp"
#include "host/jobs/table.hpp"

namespace pairslice::host {
namespace {

Job job_from(const pairslice_job* given, Operation operation) {
  require(given, "job");
  require_size(*given, "PAIRSLICE_JOB_INIT", offsetof(pairslice_job, encoding));
  require(given->dst.data, "the data of dst", given->dst.size);
  Job job;
  job.operation = operation;
  job.curve = text_or(given->curve);
  job.scheme = text_or(given->scheme);
  if (curve_name(job).empty()) throw UsageError("the job needs a curve or a scheme");
  if (given->dst.data != nullptr) job.dst.emplace(given->dst.data, given->dst.data + given->dst.size);
  job.exact = given->exact != 0;
  if (given->size == sizeof *given) job.encoding = text_or(given->encoding);
  return job;
}

struct ArrayInput {
  const char* argument;
  const char* field;
  const pairslice_bytes* elements;
  std::optional<const std::size_t*> counts = std::nullopt;
};

// The job's one output, if it has any.
struct ArrayOutput {
  const char* name = nullptr;
  std::uint8_t* data = nullptr;
  std::size_t capacity = 0;
};

// The column refers to `offsets`.
Column column_from(const ArrayInput& input, std::size_t records, std::vector<std::uint64_t>& offsets) {
  if (input.counts) {
    require(*input.counts, "the array of counts", records);
    offsets.push_back(0);
    for (const std::size_t count : std::span(*input.counts, records)) {
      if (count > PTRDIFF_MAX / sizeof(pairslice_bytes) - offsets.back())
        throw UsageError("the counts add up to more than an array can hold");
      offsets.push_back(offsets.back() + count);
    }
  }
  const std::size_t total = input.counts ? offsets.back() : records;
  require(input.elements, input.argument, total);
  for (std::size_t i = 0; i < total; ++i) {
    if (input.elements[i].data == nullptr && input.elements[i].size != 0)
      throw UsageError(fmt::format("{}[{}].data is NULL", input.argument, i));
  }
  Column elements{.name = input.field,
                  .type = Column::Type::kBinary,
                  .layout = Column::Layout::kPointers,
                  .size = total,
                  .offsets = input.elements};
  return input.counts ? as_lists(std::move(elements), offsets) : elements;
}

class ArraySink final : public ResultSink {
 public:
  ArraySink(const Job& job, std::span<pairslice_result> results, const ArrayOutput& output)
      : results_(results), values_(output.data) {
    if (output.name == nullptr) return;
    require(output.data, "the buffer for values", results.size());
    size_ = value_size(job, output.name);
    if (output.capacity / size_ < results.size()) {
      throw UsageError(fmt::format("{} values of {} bytes do not fit a buffer of {}", results.size(), size_,
                                   output.capacity));
    }
  }

  bool write(std::span<Result> batch) override {
    for (const Result& result : batch) {
      const std::size_t at = result.origin.record - 1;
      results_[at] = to_c(result);
      if (size_ == 0) continue;
      const Bytes& value = result.values.empty() ? Bytes(size_) : result.values[0];
      if (value.size() != size_) throw std::logic_error("a value of another length");
      std::ranges::copy(value, values_ + at * size_);
    }
    return true;
  }

 private:
  std::span<pairslice_result> results_;
  std::uint8_t* values_;
  std::size_t size_ = 0;
};

struct ArrayCall {
  pairslice_engine* engine;
  const pairslice_job* job;
  std::size_t count;
  pairslice_result* results;
  pairslice_error* error;
  std::string_view precompile = {};  // If not empty, the job's curve must be the one that has it.

  [[nodiscard]] pairslice_code run(Operation operation, std::initializer_list<ArrayInput> inputs,
                                   const ArrayOutput& output = {}) const noexcept {
    const pairslice_code code = guarded(error, [&] { attempt(operation, inputs, output); });
    if (code != PAIRSLICE_SUCCESS && results != nullptr) std::fill_n(results, count, pairslice_result{});
    return code;
  }

  void attempt(Operation operation, std::initializer_list<ArrayInput> inputs,
               const ArrayOutput& output) const {
    require(engine, "engine");
    require(results, "results", count);
    const auto task = open_task(job_from(job, operation));
    if (!precompile.empty() && task->curve.g1.precompile.name != precompile)
      throw UsageError(fmt::format("{} is not for {}", precompile, task->curve.name));
    std::deque<std::vector<std::uint64_t>> offsets;
    Column table{.type = Column::Type::kStruct, .size = count};
    for (const ArrayInput& input : inputs)
      table.children.push_back(column_from(input, count, offsets.emplace_back()));
    ColumnReader source(task->schema, table, ColumnChoice::all_of(table));
    source.add(std::move(table));
    ArraySink sink(task->job, {results, count}, output);
    Sequence sequence(*task);
    engine->run(sequence, source, sink);
  }
};

}  // namespace
}  // namespace pairslice::host

using pairslice::Operation;
using pairslice::host::ArrayCall;
using pairslice::host::guarded;

pairslice_code pairslice_value_sizes(const pairslice_job* job, size_t* gt, size_t* point,
                                     pairslice_error* error) {
  return guarded(error, [&] {
    const pairslice::Job own = pairslice::host::job_from(job, Operation::kPair);
    pairslice::Job hashing = own;
    hashing.operation = pairslice::Operation::kHash;
    if (gt != nullptr) *gt = pairslice::host::value_size(own, "gt");
    if (point != nullptr) *point = pairslice::host::value_size(hashing, "point");
  });
}

pairslice_code pairslice_pair(pairslice_engine* engine, const pairslice_job* job, size_t count,
                              const pairslice_bytes* p, const pairslice_bytes* q, uint8_t* gt,
                              size_t capacity, pairslice_result* results, pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(Operation::kPair, {{"p", "p", p}, {"q", "q", q}},
                                                           {"gt", gt, capacity});
}

pairslice_code pairslice_hash(pairslice_engine* engine, const pairslice_job* job, size_t count,
                              const pairslice_bytes* messages, uint8_t* points, size_t capacity,
                              pairslice_result* results, pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(
      Operation::kHash, {{"messages", "message", messages}}, {"point", points, capacity});
}

pairslice_code pairslice_check(pairslice_engine* engine, const pairslice_job* job, size_t count,
                               const size_t* pair_counts, const pairslice_bytes* p, const pairslice_bytes* q,
                               pairslice_result* results, pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(
      Operation::kCheck, {{"p", "p", p, pair_counts}, {"q", "q", q, pair_counts}});
}

pairslice_code pairslice_verify(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                const pairslice_bytes* pubkeys, const pairslice_bytes* messages,
                                const pairslice_bytes* signatures, pairslice_result* results,
                                pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(Operation::kVerify,
                                                           {{"pubkeys", "pubkey", pubkeys},
                                                            {"messages", "message", messages},
                                                            {"signatures", "signature", signatures}});
}

pairslice_code pairslice_aggregate_verify(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                          const size_t* key_counts, const pairslice_bytes* pubkeys,
                                          const pairslice_bytes* messages, const pairslice_bytes* signatures,
                                          pairslice_result* results, pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(Operation::kVerify,
                                                           {{"pubkeys", "pubkeys", pubkeys, key_counts},
                                                            {"messages", "messages", messages, key_counts},
                                                            {"signatures", "signature", signatures}});
}

pairslice_code pairslice_fast_aggregate_verify(pairslice_engine* engine, const pairslice_job* job,
                                               size_t count, const size_t* key_counts,
                                               const pairslice_bytes* pubkeys,
                                               const pairslice_bytes* messages,
                                               const pairslice_bytes* signatures, pairslice_result* results,
                                               pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(Operation::kVerify,
                                                           {{"pubkeys", "pubkeys", pubkeys, key_counts},
                                                            {"messages", "message", messages},
                                                            {"signatures", "signature", signatures}});
}

pairslice_code pairslice_verify_possession(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                           const pairslice_bytes* pubkeys, const pairslice_bytes* proofs,
                                           pairslice_result* results, pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error}.run(
      Operation::kVerifyPossession, {{"pubkeys", "pubkey", pubkeys}, {"proofs", "signature", proofs}});
}

pairslice_code pairslice_check_eip2537(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                       const pairslice_bytes* inputs, pairslice_result* results,
                                       pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error, "EIP-2537"}.run(Operation::kCheck,
                                                                       {{"inputs", "input", inputs}});
}

pairslice_code pairslice_check_eip197(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                      const pairslice_bytes* inputs, pairslice_result* results,
                                      pairslice_error* error) {
  return ArrayCall{engine, job, count, results, error, "EIP-197"}.run(Operation::kCheck,
                                                                      {{"inputs", "input", inputs}});
}
