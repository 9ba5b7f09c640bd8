// The names and engines of pairslice.h.
#include <array>

#include "host/api/c/support.hpp"
#include "pairslice/diagnostics.hpp"

namespace pairslice::host {
namespace {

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

// The views are of string literals.
template <class Enum>
const char* name_of(int number, int last, const char* zero) {
  if (number < 0 || number > last) return "unknown";
  return number == 0 ? zero : to_string(static_cast<Enum>(number - 1)).data();
}

}  // namespace
}  // namespace pairslice::host

void pairslice_engine::run(pairslice::host::Sequence& sequence, pairslice::RecordSource& source,
                           pairslice::ResultSink& sink, const std::atomic<bool>* cancelled) {
  unsigned seen = honoured;
  try {
    engine.state().run_in_memory(sequence, source, sink, {cancelled, &interrupts, seen});
  } catch (const pairslice::Interrupted&) {
    honoured.compare_exchange_strong(seen, interrupts);
    throw;
  }
}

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
  return pairslice::host::guarded(error, [&] {
    pairslice::host::require(engine, "engine");
    *engine = nullptr;
    *engine = new pairslice_engine(pairslice::host::options_from(options));
  });
}

void pairslice_engine_free(pairslice_engine* engine) { delete engine; }

void pairslice_engine_interrupt(pairslice_engine* engine) {
  if (engine != nullptr) ++engine->interrupts;
}
