#include "host/api/c/settings.hpp"

#include "host/api/c/support.hpp"
#include "host/api/key_loading.hpp"
#include "host/api/results.hpp"
#include "host/io/column_reader.hpp"

using pairslice::host::change;
using pairslice::host::guarded;
using pairslice::host::require;

pairslice_code pairslice_keys_new(const char* scheme, pairslice_keys** keys, pairslice_error* error) {
  return guarded(error, [&] {
    require(keys, "keys");
    *keys = nullptr;
    require(scheme, "scheme");
    *keys = new pairslice_keys{pairslice::host::KeyLoading({.scheme = scheme}).finish()};
  });
}

void pairslice_keys_free(pairslice_keys* keys) { delete keys; }

pairslice_code pairslice_keys_add(pairslice_engine* engine, pairslice_keys* keys, const uint8_t* data,
                                  size_t size, size_t width, size_t* first, pairslice_error* error) {
  using namespace pairslice::host;
  return guarded(error, [&] {
    require(engine, "engine");
    require(keys, "keys");
    KeyLoading loading(job_for_keys_of(*keys->table));
    const Column column = fixed_column("pubkey", data, size, width);
    if (!length_fits(loading.sequence.task.job, 0, width))
      throw pairslice::UsageError(fmt::format("no key of the table's scheme has {} bytes", width));
    const Column table{.type = Column::Type::kStruct, .children = {column}, .size = column.size};
    ColumnReader source(loading.sequence.task.schema, table, {});
    source.add(table);
    engine->run(loading.sequence, source, loading);
    const std::size_t index = keys->table->append(*loading.finish());
    if (first != nullptr) *first = index;
  });
}

size_t pairslice_keys_count(const pairslice_keys* keys) { return keys != nullptr ? keys->table->count() : 0; }

pairslice_reason pairslice_keys_reason(const pairslice_keys* keys, size_t index) {
  if (index >= pairslice_keys_count(keys)) return PAIRSLICE_REASON_BAD_RECORD;
  const std::optional<pairslice::Reason> fault =
      keys->table->fault(static_cast<pairslice::host::KeyPlace>(index));
  return fault ? static_cast<pairslice_reason>(1 + static_cast<int>(*fault)) : PAIRSLICE_REASON_NONE;
}

std::shared_ptr<const pairslice::host::NamedJob> pairslice_settings::resolve(
    const std::string& job, const std::atomic<bool>& cancelled, pairslice::Engine& to_warn) const {
  using pairslice::host::NamedJob;
  if (spoiled) throw pairslice::UsageError("an earlier change to these settings failed");
  std::unique_lock lock(resolved->mutex, std::try_to_lock);
  while (!lock && !lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
    if (cancelled) throw pairslice::Interrupted();
  }
  if (const auto known = resolved->jobs.find(job); known != resolved->jobs.end()) return known->second;
  auto made =
      std::make_shared<NamedJob>(pairslice::host::resolve_job(job, options, {.keys = keys}, cancelled));
  for (const std::string& warning : made->warnings) to_warn.state().warn(warning);
  return resolved->jobs[job] = std::move(made);
}

pairslice_code pairslice_settings_new(pairslice_settings** settings, pairslice_error* error) {
  return guarded(error, [&] {
    require(settings, "settings");
    *settings = nullptr;
    *settings = new pairslice_settings;
  });
}

void pairslice_settings_free(pairslice_settings* settings) { delete settings; }

pairslice_code pairslice_settings_set(pairslice_settings* settings, const char* option, const char* value,
                                      pairslice_error* error) {
  return change(settings, "settings", error, [&] {
    require(option, "option");
    require(value, "value");
    settings->options.emplace_back(option, value);
    settings->resolved->jobs.clear();
  });
}

pairslice_code pairslice_settings_use_keys(pairslice_settings* settings, const pairslice_keys* keys,
                                           pairslice_error* error) {
  return change(settings, "settings", error, [&] {
    require(keys, "keys");
    settings->keys = keys->table;
    settings->resolved->jobs.clear();
  });
}
