#include "python/native/chunk.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <map>

#include "host/util/number.hpp"
#include "pairslice/errors.hpp"
#include "python/native/without_gil.hpp"

namespace nb = nanobind;

namespace pairslice::python {
namespace {

using host::Column;
using Type = Column::Type;
using Layout = Column::Layout;
template <class Element>
using Vector = nb::ndarray<const Element, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

void require_sound(bool condition) {
  if (!condition) throw UsageError("the buffers of a column do not fit its type");
}

Column type_of_format(std::string_view format) {
  static const std::map<std::string_view, Column> plain{
      {"n", {.type = Type::kNull}},
      {"b", {.type = Type::kBoolean}},
      {"g", {.type = Type::kDouble, .width = 8}},
      {"z", {.type = Type::kBinary, .layout = Layout::kOffsets32}},
      {"Z", {.type = Type::kBinary, .layout = Layout::kOffsets64}},
      {"vz", {.type = Type::kBinary, .layout = Layout::kViews}},
      {"u", {.type = Type::kText, .layout = Layout::kOffsets32}},
      {"U", {.type = Type::kText, .layout = Layout::kOffsets64}},
      {"vu", {.type = Type::kText, .layout = Layout::kViews}},
      {"+l", {.type = Type::kList, .layout = Layout::kOffsets32}},
      {"+L", {.type = Type::kList, .layout = Layout::kOffsets64}},
      {"+s", {.type = Type::kStruct}}};
  if (const auto known = plain.find(format); known != plain.end()) return known->second;
  if (const std::size_t at = std::string_view("cCsSiIlL").find(format); format.size() == 1 && at < 8)
    return {.type = at % 2 == 0 ? Type::kSigned : Type::kUnsigned, .width = std::size_t{1} << at / 2};
  const std::string_view kind = host::take_until(format, ":");
  const std::optional<std::uint64_t> first = host::parse_number(host::take_until(format, ","));
  if (first && (kind == "w" || kind == "+w"))
    return {.type = kind == "w" ? Type::kBinary : Type::kList, .width = *first};
  const std::uint64_t scale = host::parse_number(host::take_until(format, ",")).value_or(UINT64_MAX);
  if (kind == "d" && scale <= 38 && (format.empty() || format == "128"))
    return {.type = Type::kDecimal, .width = 16, .scale = static_cast<int>(scale)};
  return {.type = Type::kOther};
}

Column type_of(const ArrowSchema& schema) {
  require_sound(schema.format != nullptr);
  Column column = type_of_format(schema.format);
  if (schema.dictionary != nullptr)
    column = {.type = Type::kDictionary, .children = {column, type_of(*schema.dictionary)}};
  if (column.type == Type::kList || column.type == Type::kStruct) {
    require_sound(column.type == Type::kStruct || schema.n_children == 1);
    for (const ArrowSchema* child : std::span(schema.children, schema.n_children))
      column.children.push_back(type_of(*child));
  }
  column.name = schema.name != nullptr ? schema.name : "";
  return column;
}

// The interface does not tell the sizes of buffers, so those are trusted.
void attach(Column& column, const ArrowArray& array) {
  require_sound(array.offset >= 0 && array.length >= 0);
  column.first = array.offset;
  column.size = array.length;
  if (column.type == Type::kNull || column.type == Type::kOther) return;
  const bool is_nested = column.type == Type::kList || column.type == Type::kStruct;
  const bool has_offsets = column.layout != Layout::kFixed;
  require_sound(array.n_buffers >= (is_nested ? 1 : 2) + (has_offsets ? 1 : 0));
  if (array.null_count != 0) column.validity = static_cast<const std::uint8_t*>(array.buffers[0]);
  if (has_offsets) column.offsets = array.buffers[1];
  if (!is_nested)
    column.data = column.layout == Layout::kViews ? array.buffers + 2 : array.buffers[has_offsets ? 2 : 1];
  require_sound(column.size == 0 || (has_offsets ? column.offsets : column.data) != nullptr ||
                (!has_offsets && (is_nested || (column.type == Type::kBinary && column.width == 0))));
  if (column.type == Type::kDictionary) {
    require_sound(array.dictionary != nullptr);
    column.children[0].size = column.first + column.size;
    column.children[0].data = column.data;
    attach(column.children[1], *array.dictionary);
  } else if (is_nested) {
    require_sound(array.n_children == std::ssize(column.children));
    for (std::size_t i = 0; i < column.children.size(); ++i) attach(column.children[i], *array.children[i]);
  }
}

bool are_alike(const ArrowSchema& a, const ArrowSchema& b) {
  const auto is_same_member = [](const ArrowSchema* x, const ArrowSchema* y) {
    return are_alike(*x, *y) && std::string_view(x->name ? x->name : "") == (y->name ? y->name : "");
  };
  return std::string_view(a.format) == b.format &&
         (a.dictionary && b.dictionary ? are_alike(*a.dictionary, *b.dictionary)
                                       : a.dictionary == b.dictionary) &&
         std::ranges::equal(std::span(a.children, a.n_children), std::span(b.children, b.n_children),
                            is_same_member);
}

// The capsule keeps a structure that counts as released.
template <class Struct>
std::shared_ptr<Owned<Struct>> take(nb::handle capsule) {
  auto* const given = static_cast<Struct*>(PyCapsule_GetPointer(capsule.ptr(), Struct::kCapsule));
  if (given == nullptr) throw nb::python_error();
  if (given->release == nullptr) throw UsageError("the Arrow data has been read already");
  auto own = std::make_shared<Owned<Struct>>();
  static_cast<Struct&>(*own) = *given;
  given->release = nullptr;
  return own;
}

Chunk from_arrow(const std::shared_ptr<const ArrowSchema>& schema,
                 const std::shared_ptr<const ArrowArray>& array) {
  Chunk chunk{type_of(*schema), schema, array};
  if (array) attach(chunk.column, *array);
  return chunk;
}

// A producer may run Python on a thread of its own, so it is called without the GIL.
class ArrowReader {
 public:
  explicit ArrowReader(nb::handle capsule) : stream_(take<ArrowArrayStream>(capsule)) {
    fetch(stream_->get_schema, *schema_);
  }

  [[nodiscard]] Chunk type() const { return from_arrow(schema_, nullptr); }

  std::optional<Chunk> next() {
    const auto array = std::make_shared<Owned<ArrowArray>>();
    fetch(stream_->get_next, *array);
    return array->release == nullptr ? std::nullopt : std::optional(from_arrow(schema_, array));
  }

 private:
  template <class Struct>
  void fetch(int (*get)(ArrowArrayStream*, Struct*), Owned<Struct>& into) {
    const WithoutGil released;
    if (get(stream_.get(), &into) == 0) return;
    into.release = nullptr;
    const char* const why = stream_->get_last_error(stream_.get());
    throw IoError(std::string("the table cannot be read: ") + (why != nullptr ? why : "no cause is given"));
  }

  std::shared_ptr<Owned<ArrowArrayStream>> stream_;
  std::shared_ptr<Owned<ArrowSchema>> schema_ = std::make_shared<Owned<ArrowSchema>>();
};

Chunk slice(Chunk chunk, std::size_t first, std::size_t size) {
  require_sound(first <= chunk.column.size && size <= chunk.column.size - first);
  chunk.column.first += first;
  chunk.column.size = size;
  return chunk;
}

Chunk member(const Chunk& table, std::size_t index) {
  require_sound(table.column.type == Type::kStruct && table.schema);
  Chunk chunk{table.column.children.at(index), {table.schema, table.schema->children[index]}};
  if (table.array) chunk.array = {table.array, table.array->children[index]};
  return slice(std::move(chunk), table.column.first, table.column.size);
}

Chunk join(const std::vector<std::string>& names, const std::vector<Chunk>& members, std::size_t rows) {
  Chunk table{{.type = Type::kStruct, .size = rows}};
  for (const Chunk& chunk : members) {
    table.owners.push_back(nb::cast(chunk));
    table.column.children.push_back(chunk.column);
    table.column.children.back().name = names.at(table.owners.size() - 1);
  }
  return table;
}

std::span<const std::uint64_t> checked(const Vector<std::uint64_t>& offsets, std::size_t end) {
  const std::span all(offsets.data(), offsets.size());
  require_sound(!all.empty() && std::ranges::is_sorted(all) && all.back() <= end);
  return all;
}

Chunk from_matrix(const nb::object& owner) {
  const auto rows =
      nb::cast<nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>>(owner, false);
  return {
      .column = {.type = Type::kBinary, .width = rows.shape(1), .size = rows.shape(0), .data = rows.data()},
      .owners = {owner}};
}

Chunk from_spans(const nb::bytes& data, const nb::object& offsets, bool is_text) {
  const auto ends = checked(nb::cast<Vector<std::uint64_t>>(offsets, false), data.size());
  return {.column = {.type = is_text ? Type::kText : Type::kBinary,
                     .layout = Layout::kOffsets64,
                     .size = ends.size() - 1,
                     .offsets = ends.data(),
                     .data = data.data()},
          .owners = {data, offsets}};
}

Chunk from_numbers(const nb::object& owner) {
  const auto numbers = nb::cast<Vector<std::uint64_t>>(owner, false);
  return {.column = {.type = Type::kUnsigned, .width = 8, .size = numbers.size(), .data = numbers.data()},
          .owners = {owner}};
}

Chunk in_lists(Chunk chunk, const nb::object& offsets) {
  const auto ends = checked(nb::cast<Vector<std::uint64_t>>(offsets, false), chunk.column.size);
  chunk.owners.push_back(offsets);
  return {.column = as_lists(chunk.column, ends), .owners = chunk.owners};
}

std::vector<std::string> member_names(const Chunk& chunk) {
  std::vector<std::string> names;
  for (const Column& child : chunk.column.children) names.push_back(host::to_utf8(child.name));
  return names;
}

}  // namespace

void bind_chunks(nb::module_& module) {
  nb::class_<Chunk>(module, "Chunk")
      .def_static("from_arrow",
                  [](nb::handle schema, nb::handle array) {
                    return from_arrow(take<ArrowSchema>(schema), take<ArrowArray>(array));
                  })
      .def_static("from_matrix", &from_matrix)
      .def_static("from_spans", &from_spans)
      .def_static("from_numbers", &from_numbers)
      .def_static("join", &join)
      .def("in_lists", &in_lists)
      .def("slice", &slice)
      .def("member", &member)
      .def("member_names", &member_names)
      .def("memory", [](const Chunk& chunk) { return chunk.column.memory(); })
      .def("is_like", [](const Chunk& a,
                         const Chunk& b) { return a.schema && b.schema && are_alike(*a.schema, *b.schema); })
      .def("__len__", [](const Chunk& chunk) { return chunk.column.size; });
  nb::class_<ArrowReader>(module, "ArrowReader")
      .def(nb::init<nb::handle>())
      .def("type", &ArrowReader::type)
      .def("next", &ArrowReader::next);
}

}  // namespace pairslice::python
