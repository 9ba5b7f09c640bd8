// pairslice.h, over the C++ interface.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>

#include "host/api/columns.hpp"
#include "host/jobs/table.hpp"
#include "host/util/failure.hpp"
#include "host/util/per_process.hpp"
#include "pairslice/diagnostics.hpp"

struct pairslice_engine {  // NOLINT(readability-identifier-naming)
  explicit pairslice_engine(const pairslice::EngineOptions& options) : engine(options) {}

  pairslice::Engine engine;
  pairslice::host::PerProcess<std::mutex> turn;
  std::atomic<bool> interrupt = false;
};

namespace pairslice::host {
namespace {

pairslice_code tell(pairslice_error* error, pairslice_code code, std::string_view message) noexcept {
  if (error == nullptr) return code;
  error->code = code;
  error->message[message.copy(error->message, sizeof error->message - 1)] = 0;
  return code;
}

template <class Call>
pairslice_code guarded(pairslice_error* error, const Call& call) noexcept {
  try {
    call();
    return tell(error, PAIRSLICE_SUCCESS, "");
  } catch (const UsageError& failure) {
    return tell(error, PAIRSLICE_ERROR_USAGE, failure.what());
  } catch (const BackendError& failure) {
    return tell(error, PAIRSLICE_ERROR_BACKEND, failure.what());
  } catch (const Interrupted& failure) {
    return tell(error, PAIRSLICE_ERROR_INTERRUPTED, failure.what());
  } catch (const std::bad_alloc& failure) {
    return tell(error, PAIRSLICE_ERROR_MEMORY, cause_of(failure));
  } catch (const std::exception& failure) {
    return tell(error, PAIRSLICE_ERROR_SYSTEM, cause_of(failure));
  } catch (...) {
    return tell(error, PAIRSLICE_ERROR_SYSTEM, "an unknown exception");
  }
}

// An array with no elements may be null.
void require(const void* pointer, std::string_view name, std::size_t elements = 1) {
  if (pointer == nullptr && elements != 0) throw UsageError(fmt::format("{} is NULL", name));
}

// A release that adds members must go on accepting each earlier size.
template <class Struct>
void require_size(const Struct& given, std::string_view macro, std::size_t earlier = sizeof(Struct)) {
  if (given.size != sizeof given && given.size != earlier)
    throw UsageError(fmt::format("start from {}, with headers no newer than the library", macro));
}

std::string text_or(const char* text, const char* otherwise = "") { return text ? text : otherwise; }

EngineOptions options_from(const pairslice_options* given) {
  EngineOptions options;
  if (given == nullptr) return options;
  require_size(*given, "PAIRSLICE_OPTIONS_INIT");
  require(given->devices, "devices", given->device_count);
  options.backend = text_or(given->backend, "auto");
  for (const char* device : std::span(given->devices, given->device_count)) {
    require(device, "an element of devices");
    options.devices.emplace_back(device);
  }
  if (given->threads > kMaxThreads) throw UsageError(fmt::format("at most {} threads", kMaxThreads));
  options.threads = given->threads;
  options.cache_directory = text_or(given->cache_directory);
  if (given->warn != nullptr) {
    options.warn = [warn = given->warn, context = given->warn_context](const std::string& message) {
      warn(context, message.c_str());
    };
  }
  return options;
}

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

struct Input {
  const char* name;
  const pairslice_bytes* elements;
  std::optional<const std::size_t*> counts = std::nullopt;
};

struct Output {
  const char* name = nullptr;
  std::uint8_t* data = nullptr;
  std::size_t capacity = 0;
};

Column column_from(const Input& input, std::size_t records) {
  Column column;
  std::size_t total = records;
  if (input.counts) {
    require(*input.counts, "the array of counts", records);
    total = 0;
    for (const std::size_t count : column.counts.emplace(*input.counts, records)) {
      if (count > PTRDIFF_MAX / sizeof(pairslice_bytes) - total)
        throw UsageError("the counts add up to more than an array can hold");
      total += count;
    }
  }
  require(input.elements, input.name, total);
  for (std::size_t i = 0; i < total; ++i) {
    if (input.elements[i].data == nullptr && input.elements[i].size != 0)
      throw UsageError(fmt::format("{}[{}].data is NULL", input.name, i));
  }
  column.element = [all = input.elements](std::size_t i) { return std::span(all[i].data, all[i].size); };
  return column;
}

struct Call {
  pairslice_engine* engine;
  const pairslice_job* job;
  std::size_t count;
  pairslice_result* results;
  pairslice_error* error;
  std::string_view precompile = {};  // If not empty, the job's curve must be the one that has it.

  [[nodiscard]] pairslice_code run(Operation operation, std::initializer_list<Input> inputs,
                                   const Output& output = {}) const noexcept {
    const pairslice_code code = guarded(error, [&] { attempt(operation, inputs, output); });
    if (code != PAIRSLICE_SUCCESS && results != nullptr) std::fill_n(results, count, pairslice_result{});
    return code;
  }

  void attempt(Operation operation, std::initializer_list<Input> inputs, const Output& output) const {
    require(engine, "engine");
    require(results, "results", count);
    Job own = job_from(job, operation);
    if (!precompile.empty() && open_task(own)->curve.g1.precompile.name != precompile)
      throw UsageError(fmt::format("{} is not for {}", precompile, curve_name(own)));
    own.interrupt = &engine->interrupt;
    std::vector<Column> columns;
    for (const Input& input : inputs) columns.push_back(column_from(input, count));
    ColumnSource source(own, count, std::move(columns));
    ArraySink sink(own, {results, count});
    if (output.name != nullptr) {
      require(output.data, "the buffer for values", count);
      sink.collect(output.name, {output.data, output.capacity});
    }
    const std::lock_guard lock(*engine->turn);
    try {
      engine->engine.run(own, source, sink);
    } catch (const Interrupted&) {
      engine->interrupt = false;
      throw;
    }
  }
};

// The views are of string literals.
template <class Enum>
const char* name_of(int number, int last, const char* zero) {
  if (number < 0 || number > last) return "unknown";
  return number == 0 ? zero : to_string(static_cast<Enum>(number - 1)).data();
}

}  // namespace
}  // namespace pairslice::host

using pairslice::Operation;
using pairslice::host::Call;
using pairslice::host::guarded;

const char* pairslice_status_name(int status) {
  return pairslice::host::name_of<pairslice::Status>(status, PAIRSLICE_MALFORMED, "unchecked");
}

const char* pairslice_reason_name(int reason) {
  return pairslice::host::name_of<pairslice::Reason>(reason, PAIRSLICE_REASON_MISSING_CONTEXT, "");
}

const char* pairslice_field_name(int field) {
  static constexpr std::array kNames{"", "p", "q", "pubkey", "message", "signature"};
  return field < 0 || field > PAIRSLICE_FIELD_SIGNATURE ? "unknown" : kNames[field];
}

const char* pairslice_version() { return pairslice::version().data(); }

pairslice_code pairslice_engine_new(const pairslice_options* options, pairslice_engine** engine,
                                    pairslice_error* error) {
  return guarded(error, [&] {
    pairslice::host::require(engine, "engine");
    *engine = nullptr;
    *engine = new pairslice_engine(pairslice::host::options_from(options));
  });
}

void pairslice_engine_free(pairslice_engine* engine) { delete engine; }

void pairslice_engine_interrupt(pairslice_engine* engine) {
  if (engine != nullptr) engine->interrupt = true;
}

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
  return Call{engine, job, count, results, error}.run(Operation::kPair, {{"p", p}, {"q", q}},
                                                      {"gt", gt, capacity});
}

pairslice_code pairslice_hash(pairslice_engine* engine, const pairslice_job* job, size_t count,
                              const pairslice_bytes* messages, uint8_t* points, size_t capacity,
                              pairslice_result* results, pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(Operation::kHash, {{"messages", messages}},
                                                      {"point", points, capacity});
}

pairslice_code pairslice_check(pairslice_engine* engine, const pairslice_job* job, size_t count,
                               const size_t* pair_counts, const pairslice_bytes* p, const pairslice_bytes* q,
                               pairslice_result* results, pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(Operation::kCheck,
                                                      {{"p", p, pair_counts}, {"q", q, pair_counts}});
}

pairslice_code pairslice_verify(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                const pairslice_bytes* pubkeys, const pairslice_bytes* messages,
                                const pairslice_bytes* signatures, pairslice_result* results,
                                pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(
      Operation::kVerify, {{"pubkeys", pubkeys}, {"messages", messages}, {"signatures", signatures}});
}

pairslice_code pairslice_aggregate_verify(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                          const size_t* key_counts, const pairslice_bytes* pubkeys,
                                          const pairslice_bytes* messages, const pairslice_bytes* signatures,
                                          pairslice_result* results, pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(
      Operation::kVerify,
      {{"pubkeys", pubkeys, key_counts}, {"messages", messages, key_counts}, {"signatures", signatures}});
}

pairslice_code pairslice_fast_aggregate_verify(pairslice_engine* engine, const pairslice_job* job,
                                               size_t count, const size_t* key_counts,
                                               const pairslice_bytes* pubkeys,
                                               const pairslice_bytes* messages,
                                               const pairslice_bytes* signatures, pairslice_result* results,
                                               pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(
      Operation::kVerify,
      {{"pubkeys", pubkeys, key_counts}, {"messages", messages}, {"signatures", signatures}});
}

pairslice_code pairslice_verify_possession(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                           const pairslice_bytes* pubkeys, const pairslice_bytes* proofs,
                                           pairslice_result* results, pairslice_error* error) {
  return Call{engine, job, count, results, error}.run(Operation::kVerifyPossession,
                                                      {{"pubkeys", pubkeys}, {"proofs", proofs}});
}

pairslice_code pairslice_check_eip2537(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                       const pairslice_bytes* inputs, pairslice_result* results,
                                       pairslice_error* error) {
  return Call{engine, job, count, results, error, "EIP-2537"}.run(Operation::kCheck, {{"inputs", inputs}});
}

pairslice_code pairslice_check_eip197(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                      const pairslice_bytes* inputs, pairslice_result* results,
                                      pairslice_error* error) {
  return Call{engine, job, count, results, error, "EIP-197"}.run(Operation::kCheck, {{"inputs", inputs}});
}
