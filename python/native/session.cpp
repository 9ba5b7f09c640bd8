#include "python/native/session.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "host/api/engine_state.hpp"
#include "host/api/results.hpp"
#include "host/io/column_reader.hpp"
#include "host/jobs/table.hpp"
#include "python/native/chunk.hpp"
#include "python/native/shared_engine.hpp"

namespace nb = nanobind;

namespace pairslice::python {
namespace {

using Names = std::map<std::string, std::string>;

// The array takes over the vector's memory.
template <class Element, class Value>
nb::object as_array(std::vector<Value>& values) {
  auto own = std::make_unique<std::vector<Value>>(std::move(values));
  own->reserve(1);
  void* const data = own->data();
  const std::size_t count = own->size() * sizeof(Value) / sizeof(Element);
  const nb::capsule owner(own.release(),
                          [](void* all) noexcept { delete static_cast<std::vector<Value>*>(all); });
  return nb::ndarray<nb::numpy, Element, nb::ndim<1>>(data, {count}, owner).cast();
}

class Session {
 public:
  Session(const Job& job, const std::map<std::string, nb::bytes>& settings, const Chunk& type, Names columns,
          Names encodings)
      : task_(host::open_task(job, settings_of(settings))),
        reader_(task_->schema, type.column, {std::move(columns), std::move(encodings)}) {}

  // The tables must be of the session's type. After a failure, the session must not be used again.
  nb::tuple run(SharedEngine& shared, const std::vector<Chunk>& tables) {
    for (const Chunk& table : tables) reader_.add(table.column);
    host::ResultColumns results(task_->schema);
    std::vector<std::string> backends;
    shared.run([&](Engine& engine, const std::atomic<bool>& interrupt) {
      backends = engine.state().run_in_memory(sequence_, reader_, results, &interrupt);
    });
    nb::dict notes;
    for (const auto& [index, note] : results.notes)
      notes[nb::int_(index)] = nb::make_tuple(note.field, note.detail);
    nb::list outputs;
    for (auto& [spec, data, offsets, given] : results.outputs) {
      const char* const kind = spec.type == host::FieldType::kNumber ? "number"
                               : spec.type == host::FieldType::kText ? "text"
                                                                     : "bytes";
      outputs.append(nb::make_tuple(std::string(spec.name), kind, as_array<std::uint8_t>(data),
                                    as_array<std::uint64_t>(offsets), as_array<bool>(given)));
    }
    return nb::make_tuple(as_array<std::uint8_t>(results.codes), notes, outputs, backends);
  }

 private:
  static host::Settings settings_of(const std::map<std::string, nb::bytes>& given) {
    host::Settings settings;
    for (const auto& [option, uses] : given) settings[option].assign(uses.c_str(), uses.size());
    return settings;
  }

  std::unique_ptr<const host::Task> task_;
  host::ColumnReader reader_;
  host::Sequence sequence_{*task_};
};

}  // namespace

void bind_sessions(nb::module_& module) {
  nb::class_<Session>(module, "Session")
      .def(nb::init<const Job&, const std::map<std::string, nb::bytes>&, const Chunk&, Names, Names>())
      .def("run", &Session::run);
}

}  // namespace pairslice::python
