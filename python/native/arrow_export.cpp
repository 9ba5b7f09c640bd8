// Hands chunks to other libraries through Arrow's C interfaces, without copying them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cerrno>
#include <deque>

#include "host/util/text.hpp"
#include "python/native/chunk.hpp"

namespace nb = nanobind;

namespace pairslice::python {
namespace {

// What an exported schema or array refers to. The consumer may release it on any thread, and may move its
// children out and release those later.
template <class Struct>
struct Exported {
  static Exported& fill(Struct& out, const Struct& like, std::shared_ptr<const void> owner) {
    auto* const own = new Exported{std::move(owner)};
    out = like;
    out.n_children = 0;
    out.children = nullptr;
    out.dictionary = nullptr;
    out.private_data = own;
    out.release = [](Struct* self) {
      delete static_cast<Exported*>(self->private_data);
      self->release = nullptr;
    };
    return *own;
  }

  // Shares everything that `source` points to.
  static void copy(Struct& out, const Struct& source, const std::shared_ptr<const void>& owner) {
    Exported& own = fill(out, source, owner);
    for (const Struct* child : std::span(source.children, source.n_children))
      copy(own.add_child(out), *child, owner);
    if (source.dictionary != nullptr)
      copy(*(out.dictionary = &own.parts.emplace_back()), *source.dictionary, owner);
  }

  Struct& add_child(Struct& parent) {
    children.push_back(&parts.emplace_back());
    parent.children = children.data();
    parent.n_children = std::ssize(children);
    return parts.back();
  }

  std::shared_ptr<const void> owner;
  std::deque<Owned<Struct>> parts = {};
  std::vector<Struct*> children = {};
};

// Of a null bitmap, where the array has one.
std::int64_t count_nulls(const ArrowArray& array) {
  if (array.null_count == 0) return 0;
  if (array.n_buffers == 0) return array.length;
  const auto* const bits = static_cast<const std::uint8_t*>(array.buffers[0]);
  std::int64_t nulls = 0;
  for (std::int64_t at = array.offset; bits != nullptr && at < array.offset + array.length; ++at)
    nulls += 1 - (bits[at / 8] >> at % 8 & 1);
  return nulls;
}

// Both make a struct of the chunks.
void export_schema(ArrowSchema& out, const std::vector<Chunk>& columns) {
  auto& own = Exported<ArrowSchema>::fill(out, {.format = "+s", .name = ""}, nullptr);
  for (const Chunk& chunk : columns)
    Exported<ArrowSchema>::copy(own.add_child(out), *chunk.schema, chunk.schema);
}

void export_array(ArrowArray& out, const std::vector<Chunk>& columns) {
  const auto no_bitmap = std::make_shared<const void*>();
  const auto rows = static_cast<std::int64_t>(columns.at(0).column.size);
  auto& own = Exported<ArrowArray>::fill(out, {.length = rows, .n_buffers = 1, .buffers = no_bitmap.get()},
                                         no_bitmap);
  for (const Chunk& chunk : columns) {
    ArrowArray& child = own.add_child(out);
    Exported<ArrowArray>::copy(child, *chunk.array, chunk.array);
    child.offset = static_cast<std::int64_t>(chunk.column.first);
    child.length = rows;
    child.null_count = count_nulls(child);
  }
}

// It takes its batches from a Python iterator of lists of chunks.
struct Stream {
  template <class Work>
  static int attempt(ArrowArrayStream* stream, const Work& work) {
    Stream& own = *static_cast<Stream*>(stream->private_data);
    if (!nb::is_alive()) own.error = "Python has exited";
    if (!own.error.empty()) return EIO;  // After a failure, an end would pass for a whole table.
    const nb::gil_scoped_acquire acquire;
    try {
      work(own);
      return 0;
    } catch (const nb::python_error& error) {
      own.error = host::printable(nb::repr(error.value()).c_str());
      // The consumer turns this into an error of its own, which must not swallow Ctrl-C.
      if (error.matches(PyExc_KeyboardInterrupt)) PyErr_SetInterrupt();
    } catch (const std::exception& error) {
      own.error = error.what();
    }
    return EIO;
  }

  static int get_schema(ArrowArrayStream* stream, ArrowSchema* out) {
    return attempt(stream, [&](const Stream& own) { export_schema(*out, own.types); });
  }

  static int get_next(ArrowArrayStream* stream, ArrowArray* out) {
    return attempt(stream, [&](const Stream& own) {
      *out = {};
      const nb::object batch = nb::steal(PyIter_Next(own.batches.ptr()));
      if (PyErr_Occurred() != nullptr) throw nb::python_error();
      if (batch.is_valid()) export_array(*out, nb::cast<std::vector<Chunk>>(batch));
    });
  }

  static const char* get_last_error(ArrowArrayStream* stream) {
    return static_cast<Stream*>(stream->private_data)->error.c_str();
  }

  static void release(ArrowArrayStream* stream) {
    stream->release = nullptr;
    if (!nb::is_alive()) return;
    const nb::gil_scoped_acquire acquire;
    delete static_cast<Stream*>(stream->private_data);
  }

  std::vector<Chunk> types;
  nb::object batches;
  std::string error = {};
};

template <class Struct>
nb::capsule as_capsule(std::unique_ptr<Owned<Struct>> made) {
  return {made.release(), Struct::kCapsule,
          [](void* own) noexcept { delete static_cast<Owned<Struct>*>(own); }};
}

// The buffers are copied, so that they can be released without the GIL.
Chunk make_chunk(std::string name, std::string format, std::size_t size,
                 const std::vector<std::optional<nb::bytes>>& buffers) {
  struct Made {
    std::string name, format;
    std::deque<std::vector<std::uint64_t>> buffers = {};
    std::vector<const void*> pointers = {};
    ArrowSchema schema = {};
    ArrowArray array = {};
  };
  const auto made = std::make_shared<Made>(Made{std::move(name), std::move(format)});
  for (const std::optional<nb::bytes>& buffer : buffers) {
    void* const copy = buffer ? made->buffers.emplace_back(buffer->size() / 8 + 1).data() : nullptr;
    if (buffer) std::memcpy(copy, buffer->data(), buffer->size());
    made->pointers.push_back(copy);
  }
  const bool is_nullable = buffers.at(0).has_value();
  made->schema = {.format = made->format.c_str(),
                  .name = made->name.c_str(),
                  .flags = is_nullable ? ArrowSchema::kNullable : 0};
  made->array = {.length = static_cast<std::int64_t>(size),
                 .null_count = is_nullable ? -1 : 0,
                 .n_buffers = std::ssize(buffers),
                 .buffers = made->pointers.data()};
  return {{.type = host::Column::Type::kOther, .size = size}, {made, &made->schema}, {made, &made->array}};
}

}  // namespace

void bind_export(nb::module_& module) {
  module.def("make_chunk", &make_chunk);
  module.def("export_schema", [](const std::vector<Chunk>& types) {
    auto schema = std::make_unique<Owned<ArrowSchema>>();
    export_schema(*schema, types);
    return as_capsule(std::move(schema));
  });
  module.def("export_stream", [](std::vector<Chunk> types, const nb::iterator& batches) {
    auto stream = std::make_unique<Owned<ArrowArrayStream>>();
    static_cast<ArrowArrayStream&>(*stream) = {Stream::get_schema, Stream::get_next, Stream::get_last_error,
                                               Stream::release, new Stream{std::move(types), batches}};
    return as_capsule(std::move(stream));
  });
}

}  // namespace pairslice::python
