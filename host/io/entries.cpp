#include "host/io/entries.hpp"

#include <fmt/format.h>

#include "host/io/reader.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {

bool read_entries(TextStream& stream, std::initializer_list<std::string_view> names,
                  const std::function<void(const JsonNode&)>& visit) {
  Schema schema{.joined = true};
  for (const std::string_view name : names)
    schema.inputs.push_back({.name = name, .type = FieldType::kJson, .optional = !schema.inputs.empty()});
  const std::unique_ptr<Reader> reader = open_reader(stream, schema, InputFormat::kAuto);
  JsonTree tree;
  bool any = false;
  for (; std::optional<Record> entry = reader->next(); any = true) {
    try {
      const std::optional<Fault> fault =
          entry->fault ? entry->fault : tree.parse(as_text(entry->fields.at(0)));
      if (fault) {
        const bool missing = fault->reason == Reason::kMissingField;
        throw IoError(missing ? fmt::format("expected an object with any of {}", join_names(schema.inputs))
                              : fault->field + (fault->field.empty() ? "" : ": ") + fault->detail);
      }
      visit(tree.root());
    } catch (const IoError& error) {
      throw IoError(fmt::format("line {}: {}", entry->origin.line, error.what()));
    }
  }
  return any || reader->counts().empty_wrappers != 0;
}

const JsonNode& entry_member(const JsonNode& object, std::string_view name) {
  bool repeated = false;
  const JsonNode* const member = object.find(name, &repeated);
  if (member == nullptr || repeated)
    throw IoError(fmt::format("{} is {}", name, repeated ? "given more than once" : "missing"));
  return *member;
}

std::uint64_t entry_number(const JsonNode& value) {
  const std::optional<std::uint64_t> number = number_in(value.value);
  if (!number)
    throw IoError(fmt::format("{}: {}", value.name.empty() ? "an element" : value.name, kNoNumber));
  return *number;
}

}  // namespace pairslice::host
