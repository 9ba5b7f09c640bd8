// pairslice._core. The Python package checks and shapes arguments; this checks only what memory safety needs.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "host/api/key_loading.hpp"
#include "host/api/named_job.hpp"
#include "host/api/option_values.hpp"
#include "host/api/results.hpp"
#include "host/io/column_reader.hpp"
#include "host/jobs/common/key_file.hpp"
#include "host/jobs/table.hpp"
#include "host/util/failure.hpp"
#include "host/util/limits.hpp"
#include "host/util/output_file.hpp"
#include "host/util/text.hpp"
#include "pairslice/diagnostics.hpp"
#include "python/native/chunk.hpp"
#include "python/native/pieces.hpp"
#include "python/native/session.hpp"
#include "python/native/shared_engine.hpp"
#include "python/native/without_gil.hpp"

namespace nb = nanobind;

namespace pairslice::python {
namespace {

struct Context {
  std::shared_ptr<const BeaconContext> context;
};

struct Keys {
  std::shared_ptr<KeyTable> table;
};

struct ProofKey {
  std::shared_ptr<const Groth16Key> key;
};

struct Setup {
  std::shared_ptr<const KzgSetup> setup;
};

std::string text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

std::vector<std::string> texts_of(const std::vector<nb::bytes>& all) {
  std::vector<std::string> texts;
  std::ranges::transform(all, std::back_inserter(texts), text_of);
  return texts;
}

Keys load_keys(SharedEngine& shared, const Job& job, const Chunk& type, const std::vector<Chunk>& tables) {
  host::KeyLoading loading(job);
  host::ColumnReader source(loading.sequence.task.schema, type.column, {});
  for (const Chunk& table : tables) source.add(table.column);
  shared.run([&](Engine& engine, const std::atomic<bool>& interrupt) {
    engine.state().run_in_memory(loading.sequence, source, loading, &interrupt);
  });
  return {loading.finish()};
}

Keys read_keys(SharedEngine& shared, const Job& job, const std::vector<nb::bytes>& paths) {
  const std::vector<std::string> names = texts_of(paths);
  Keys keys{std::make_shared<KeyTable>(host::open_task(job)->group_of(host::FieldType::kPublicKey))};
  shared.run([&](const Engine& /*engine*/, const std::atomic<bool>& interrupt) {
    host::read_key_files(names, *keys.table, keys.table->index, interrupt);
  });
  return keys;
}

Context read_context(SharedEngine& shared, const std::vector<nb::bytes>& keys,
                     const std::vector<nb::bytes>& committees,
                     const std::vector<nb::bytes>& sync_committees) {
  const BeaconFiles files{texts_of(keys), texts_of(committees), texts_of(sync_committees)};
  Context loaded;
  shared.run([&](const Engine& /*engine*/, const std::atomic<bool>& interrupt) {
    loaded.context = load_beacon_context(files, &interrupt);
  });
  return loaded;
}

ProofKey read_proof_key(SharedEngine& shared, const nb::bytes& source, bool is_path, const std::string& curve,
                        const std::string& encoding, bool allow_forgeable) {
  const std::string text = text_of(source);
  ProofKey loaded;
  shared.run([&](Engine& engine, const std::atomic<bool>& interrupt) {
    const Groth16KeyOptions options{curve, encoding, allow_forgeable, &interrupt};
    loaded.key = is_path ? load_groth16_key(text, options) : parse_groth16_key(text, options);
    for (const std::string& warning : groth16_warnings(*loaded.key)) engine.state().warn(warning);
  });
  return loaded;
}

Setup read_setup(SharedEngine& shared, const nb::bytes& path, bool for_recompute) {
  const std::string name = text_of(path);
  Setup loaded;
  shared.run([&](const Engine& /*engine*/, const std::atomic<bool>& interrupt) {
    loaded.setup = load_kzg_setup(name, for_recompute, &interrupt);
  });
  return loaded;
}

void read_config(Job& job, const nb::bytes& path, const Root& validators_root) {
  const std::atomic<bool> never = false;
  job.beacon.network =
      parse_beacon_config(host::read_description(text_of(path), "network", never), validators_root);
}

std::pair<Job, nb::dict> resolve(SharedEngine& shared, const std::string& name,
                                 const std::vector<std::pair<std::string, nb::bytes>>& given,
                                 const Job& start) {
  host::NamedOptions options;
  for (const auto& [option, value] : given) options.emplace_back(option, text_of(value));
  host::NamedJob named;
  shared.run([&](Engine& engine, const std::atomic<bool>& interrupt) {
    named = host::resolve_job(name, options, start, interrupt);
    engine.validate(named.job);
    for (const std::string& warning : named.warnings) engine.state().warn(warning);
  });
  const nb::dict settings;
  for (const auto& [option, uses] : named.settings) settings[option.c_str()] = bytes_of(uses);
  return {named.job, settings};
}

void bind_jobs(nb::module_& module) {
  nb::enum_<Operation>(module, "Operation")
      .value("PAIR", Operation::kPair)
      .value("CHECK", Operation::kCheck)
      .value("VERIFY", Operation::kVerify)
      .value("HASH", Operation::kHash)
      .value("SIGN", Operation::kSign)
      .value("KEYGEN", Operation::kKeygen)
      .value("PROVE_POSSESSION", Operation::kProvePossession)
      .value("VERIFY_POSSESSION", Operation::kVerifyPossession)
      .value("DEPOSIT", Operation::kDeposit)
      .value("BEACON", Operation::kBeacon)
      .value("DECODE_KEY", Operation::kDecodeKey)
      .value("BEACON_CHAIN", Operation::kBeaconChain)
      .value("GROTH16", Operation::kGroth16)
      .value("KZG", Operation::kKzg);

  nb::class_<ProofKey>(module, "Groth16Key", "A verifying key that was checked. See Engine.load_groth16_key.")
      .def("__repr__", [](const ProofKey& /*key*/) { return "<Groth16Key>"; });

  nb::class_<Setup>(module, "KzgSetup", "A setup that was checked. See Engine.load_kzg_setup.")
      .def("__repr__", [](const Setup& /*setup*/) { return "<KzgSetup>"; });

  nb::class_<Context>(module, "BeaconContext", "Keys and committees. See Engine.load_beacon_context.")
      .def("__repr__", [](const Context& /*context*/) { return "<BeaconContext>"; });

  nb::class_<Keys>(module, "KeyTable", "Public keys, each decoded and checked once. See Engine.load_keys.")
      .def("__len__", [](const Keys& keys) { return count_keys(*keys.table).all; })
      .def_prop_ro("bad", [](const Keys& keys) { return count_keys(*keys.table).bad; })
      .def("_job", [](const Keys& keys) { return host::job_for_keys_of(*keys.table); })
      .def("_append", [](const Keys& keys, const Keys& more) { return keys.table->append(*more.table); });

  nb::class_<Job>(module, "Job")
      .def(nb::init<>())
      .def_rw("operation", &Job::operation)
      .def_rw("curve", &Job::curve)
      .def_rw("scheme", &Job::scheme)
      .def_rw("encoding", &Job::encoding)
      .def_rw("exact", &Job::exact)
      .def_rw("fork_version", &Job::fork_version)
      .def_rw("empty_dst", &Job::empty_dst)
      .def("set_beacon_network",
           [](Job& job, const std::string& name) { job.beacon.network = find_beacon_network(name); })
      .def("read_config", &read_config)
      .def("set_context", [](Job& job, const Context& loaded) { job.beacon.context = loaded.context; })
      .def("set_groth16_key", [](Job& job, const ProofKey& loaded) { job.groth16.key = loaded.key; })
      .def("set_kzg_setup", [](Job& job, const Setup& loaded) { job.kzg.setup = loaded.setup; })
      .def("set_parts", [](Job& job, std::vector<std::string> only) { job.beacon.only = std::move(only); })
      .def("set_epoch", [](Job& job, std::uint64_t epoch) { job.beacon.at_epoch = epoch; })
      .def("set_dst", [](Job& job, const nb::bytes& tag) { job.dst = text_of(tag); })
      .def("set_keys", [](Job& job, const Keys& keys) { job.keys = keys.table; })
      .def("set_network", [](Job& job, const std::string& name) { job.fork_version = find_network(name); })
      .def("set_chain", [](Job& job, const std::string& name) { job.chain = find_chain(name); })
      .def("parse_chain", [](Job& job, const std::string& json) { job.chain = parse_chain(json); })
      .def("length_fits", &host::length_fits)
      .def("value_size", &host::value_size);
}

void bind_pieces(nb::module_& module, nb::class_<SharedEngine>& engine_class) {
  nb::class_<Formats>(module, "Formats")
      .def("__init__", [](Formats* self, std::string_view input, bool csv, bool failures_only, bool fail_fast,
                          const std::map<std::string, nb::bytes>& reading) {
        using enum host::InputFormat;
        new (self) Formats{input == "jsonl"  ? kJsonLines
                           : input == "json" ? kJson
                           : input == "csv"  ? kCsv
                                             : kAuto,
                           csv ? host::OutputFormat::kCsv : host::OutputFormat::kJsonLines, failures_only,
                           fail_fast};
        for (const auto& [option, uses] : reading) self->reading[option] = text_of(uses);
      });
  module.def("first_cut", [](const Job& job, const Formats& formats, const nb::bytes& path) {
    const std::string name = text_of(path);
    const WithoutGil released;
    return host::first_cut(name, formats.schema_of(job), formats.input);
  });
  module.def("header", [](const Job& job, const Formats& formats, bool with_file) {
    return bytes_of(host::ResultWriter(formats.schema_of(job), formats.output, with_file).header());
  });
  module.def("number_rows", [](const Job& job, const Formats& formats, const nb::bytes& rows,
                               std::uint64_t records, std::uint64_t lines, const nb::bytes& file) {
    const host::Schema schema = formats.schema_of(job);
    const host::ResultWriter writer(schema, formats.output, file.size() != 0);
    return bytes_of(
        number_rows({rows.c_str(), rows.size()}, writer, {records, lines, host::to_utf8(text_of(file))}));
  });
  engine_class
      .def("run_piece",
           [](SharedEngine& shared, const Job& job, const Formats& formats, const nb::bytes& path,
              std::uint64_t begin, std::uint64_t end, const nb::callable& cancelled) {
             const host::Piece piece{text_of(path), begin, end};
             PieceRows made;
             const auto work = [&](Engine& engine, const std::atomic<bool>& interrupt) {
               Job own = job;
               own.interrupt = &interrupt;
               made = run_piece(engine, own, piece, formats);
             };
             shared.run(work, cancelled);
             return nb::make_tuple(made.statuses, made.lines, bytes_of(made.rows),
                                   host::printable(made.error), made.backends, made.unjudged.commented_out,
                                   made.unjudged.empty_wrappers, made.counted);
           })
      .def("read_keys", &read_keys)
      .def("read_context", &read_context);
}

// The guarded writer, for Dask's client. `warn` is called only while it opens.
void bind_output(nb::module_& module) {
  using host::OutputFile;
  nb::class_<OutputFile>(module, "OutputFile")
      .def("__init__",
           [](OutputFile* self, const nb::bytes& path, const std::vector<nb::bytes>& inputs, const Job& job,
              bool force, nb::handle warn) {
             host::OutputRules rules{
                 .is_earlier = [operation = job.operation](
                                   std::string_view head) { return host::is_output_of(operation, head); },
                 .force = force,
                 .staged = true,
                 .warn =
                     [warn](const std::string& message) {
                       const nb::gil_scoped_acquire acquire;
                       warn(host::printable(message));
                     },
                 .heed = WithoutGil::heed};
             rules.inputs = texts_of(inputs);
             const std::string name = text_of(path);
             const WithoutGil released;
             new (self) OutputFile(name, std::move(rules));
           })
      .def("write",
           [](OutputFile& file, const nb::bytes& bytes) {
             const std::string_view text(bytes.c_str(), bytes.size());
             const WithoutGil released;
             file.write(text);
           })
      .def("finish", &OutputFile::close, nb::call_guard<WithoutGil>())
      .def("release", &OutputFile::release);
}

// A message may quote a file's name, which need not be UTF-8 or fit to show.
template <class Error>
void translate(nb::handle type) {
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* payload) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetString(static_cast<PyObject*>(payload), host::printable(host::cause_of(error)).c_str());
        }
      },
      type.ptr());
}

void bind_errors(nb::module_& module) {
  translate<UsageError>(nb::exception<UsageError>(module, "UsageError", PyExc_ValueError));
  translate<host::ColumnTypeError>(PyExc_TypeError);
  translate<BackendError>(nb::exception<BackendError>(module, "BackendError", PyExc_RuntimeError));
  translate<IoError>(nb::exception<IoError>(module, "IoError", PyExc_OSError));
  translate<std::bad_alloc>(PyExc_MemoryError);
  translate<std::system_error>(PyExc_RuntimeError);
}

auto describe_devices() {
  std::vector<std::tuple<std::string, std::string, std::string, std::vector<std::string>,
                         std::vector<std::size_t>, std::string>>
      rows;
  for (const DeviceInfo& info : list_devices())
    rows.emplace_back(info.backend, info.id, info.description, info.curves, info.curve_lanes,
                      info.unavailable);
  return rows;
}

void bind(nb::module_& module) {
  nb::set_leak_warnings(false);  // a worker's engine lives as long as its process
  bind_errors(module);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(&WithoutGil::end_all));
  module.attr("version") = version();
  module.attr("max_threads") = kMaxThreads;
  module.def("default_threads", &host::default_threads);
  module.def("printable", [](const nb::bytes& text) { return host::printable(text_of(text)); });
  module.def("default_cache_directory", [] { return bytes_of(default_cache_directory()); });
  module.def("devices", &describe_devices, nb::call_guard<WithoutGil>());
  bind_jobs(module);
  bind_output(module);
  bind_chunks(module);
  bind_export(module);
  bind_sessions(module);

  nb::class_<SharedEngine> engine(module, "Engine");
  engine
      .def("__init__",
           [](SharedEngine* self, const std::string& name, const std::vector<std::string>& devices,
              unsigned threads, const nb::bytes& cache) {
             const EngineOptions options{name, devices, threads, text_of(cache)};
             const WithoutGil released;
             new (self) SharedEngine(options);
           })
      .def("validate",
           [](SharedEngine& shared, const Job& job) {
             shared.run(
                 [&](const Engine& inner, const std::atomic<bool>& /*interrupt*/) { inner.validate(job); });
           })
      .def("resolve", &resolve)
      .def("load_keys", &load_keys)
      .def("read_groth16_key", &read_proof_key)
      .def("read_kzg_setup", &read_setup)
      .def("take_warnings", &SharedEngine::take_warnings);
  bind_pieces(module, engine);
}

}  // namespace
}  // namespace pairslice::python

NB_MODULE(_core, module) { pairslice::python::bind(module); }
