#include "host/io/column_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

class ColumnPlanner {
  using Type = Column::Type;
  using Role = ColumnUse::Role;

 public:
  ColumnPlanner(const Schema& schema, const Column& table) : schema_(schema), table_(table) {}

  std::vector<ColumnUse> run(const ColumnChoice& choice) {
    for (const auto& [field, name] : choice.columns) take_named(field, name);
    const std::size_t named = uses_.size();
    for (const bool by_alias : {false, true}) take_own_names(named, by_alias);
    if (uses_.empty() && !schema_.inputs.empty() && has_column(kJsonColumn))
      take_named(std::string(kJsonColumn), std::string(kJsonColumn));
    require_complete();
    for (const ColumnUse& use : uses_) {
      if (const char* const wanted = wanted_instead(use, column_at(use.path))) {
        throw ColumnTypeError(fmt::format("the column '{}' holds {}, but {} takes {}", use.name,
                                          column_at(use.path).describe_type(), field_name(use), wanted));
      }
    }
    for (const auto& [name, encoding] : choice.encodings) set_encoding(name, encoding);
    return std::move(uses_);
  }

 private:
  [[nodiscard]] std::optional<ColumnUse> use_for(std::string_view field) const {
    if (const std::optional<Slot> slot = schema_.listed ? input_slot(schema_, field) : std::nullopt)
      return ColumnUse{Role::kPairs, *slot};
    const Slot slot = record_slot(schema_, field).value_or(kIdSlot);
    return slot == kIdSlot ? std::nullopt : std::optional(ColumnUse{Role::kField, slot});
  }

  [[nodiscard]] std::string_view field_name(const ColumnUse& use) const {
    return use.role == Role::kWholeRecord ? kJsonColumn : slot_name(schema_, use.slot);
  }

  // Forms of one field share this.
  [[nodiscard]] Slot family(const ColumnUse& use) const {
    return use.role == Role::kPairs ? kPairsSlot : usual_slot(schema_, use.slot);
  }

  [[nodiscard]] bool has_column(std::string_view name) const {
    return std::ranges::count(table_.children, name, &Column::name) != 0;
  }

  [[nodiscard]] const Column& column_at(const std::vector<std::size_t>& path) const {
    const Column* column = &table_;
    for (const std::size_t member : path) column = &column->children[member].plain();
    return *column;
  }

  [[nodiscard]] std::string list_columns() const {
    return table_.children.empty() ? "there are no columns"
                                   : "the columns are " + join_names(table_.children);
  }

  // A whole name comes before a member of a struct.
  [[nodiscard]] std::vector<std::size_t> find(const std::string& name) const {
    std::vector<std::size_t> path;
    for (std::string_view rest = name; path.empty() || !rest.empty();) {
      const std::vector<Column>& members = column_at(path).children;
      const bool is_whole = std::ranges::count(members, rest, &Column::name) != 0;
      const std::string_view step = take_until(rest, is_whole ? "" : ".");
      const auto count = std::ranges::count(members, step, &Column::name);
      if (count > 1) throw UsageError(fmt::format("two columns have the name '{}'", name));
      if (count == 0 || column_at(path).type != Type::kStruct)
        throw UsageError(fmt::format("there is no column '{}'; {}", name, list_columns()));
      path.push_back(std::ranges::find(members, step, &Column::name) - members.begin());
    }
    return path;
  }

  void add(const ColumnUse& use) {
    for (const ColumnUse& other : uses_) {
      if (use.role == Role::kWholeRecord || other.role == Role::kWholeRecord)
        throw UsageError("json holds whole records, so it goes with no other column");
      if (other.slot == use.slot || (family(other) == family(use) && other.role != use.role))
        throw UsageError(
            fmt::format("the columns '{}' and '{}' both give {}", other.name, use.name, field_name(use)));
    }
    uses_.push_back(use);
  }

  void take_named(const std::string& field, const std::string& name) {
    std::optional<ColumnUse> use = field == kJsonColumn && !schema_.inputs.empty()
                                       ? ColumnUse{Role::kWholeRecord, kIdSlot}
                                       : use_for(field);
    if (!use && schema_.listed && field == kInputField)
      throw UsageError("precompiles are for bls12-381 and bn254");
    if (!use && (field == kKeysField || field == kMessagesField || field == kIndicesField))
      throw UsageError("aggregates are for verify on bls12-381 and bn254");
    if (!use) {
      throw UsageError(fmt::format("the job has no field '{}'; it reads {}", field,
                                   schema_.inputs.empty() ? "none" : join_names(schema_.inputs)));
    }
    use->name = name;
    use->path = find(name);
    add(*use);
  }

  // The first `named` uses take their columns, and all forms of their fields, out of the choice.
  void take_own_names(std::size_t named, bool by_alias) {
    for (std::size_t i = 0; i < table_.children.size(); ++i) {
      const Column& column = table_.children[i];
      std::optional<ColumnUse> use = use_for(column.name);
      if (!use || is_alias(schema_, use->slot, column.name) != by_alias) continue;
      use->name = column.name;
      use->path = {i};
      const auto displaces = [&](const ColumnUse& other) {
        const bool is_named = static_cast<std::size_t>(&other - uses_.data()) < named;
        if (other.slot == use->slot) return is_named || by_alias;
        const bool is_partner = other.role == Role::kPairs && use->role == Role::kPairs;
        return is_named && (other.role == Role::kWholeRecord || other.path == use->path ||
                            (family(other) == family(*use) && !is_partner));
      };
      const bool is_other_note =
          is_note(schema_, use->slot) && wanted_instead(*use, column.plain()) != nullptr;
      if (!is_other_note && std::ranges::none_of(uses_, displaces)) add(*use);
    }
  }

  [[nodiscard]] bool gives(Slot slot) const {
    const auto is_form = [&](Slot given) { return usual_slot(schema_, given) == slot; };
    return std::ranges::any_of(uses_, is_form, &ColumnUse::slot) ||
           std::ranges::any_of(schema_.reading.sets, [&](const auto& set) { return is_form(set.first); });
  }

  void require_complete() const {
    if (!uses_.empty() && uses_[0].role == Role::kWholeRecord) return;
    if (schema_.listed && gives(kPairsSlot)) return;
    if (schema_.unpack != nullptr && gives(kInputSlot + schema_.inputs.size() - 1)) return;
    if ((schema_.joined || schema_.bind != nullptr) &&
        std::ranges::any_of(uses_, [&](const auto& use) { return !is_note(schema_, use.slot); }))
      return;
    for (Slot slot = kInputSlot; const FieldSpec& input : schema_.inputs) {
      const bool in_object = !input.object().empty() && gives(object_slot(schema_, input.object()).value());
      if (gives(slot++) || in_object || (input.optional && !schema_.joined)) continue;
      throw UsageError(
          fmt::format("no column gives {}; {}", schema_.joined ? kJsonColumn : input.name, list_columns()));
    }
  }

  static bool is_string(const Column& column) {
    return column.type == Type::kBinary || column.type == Type::kText || column.type == Type::kNull;
  }
  static bool is_number(const Column& column) {
    return column.type != Type::kBinary && column.type <= Type::kDecimal;
  }
  static bool is_list_of(const Column& column, bool (*is_element)(const Column&)) {
    return column.type == Type::kNull ||
           (column.type == Type::kList && is_element(column.children[0].plain()));
  }
  static bool is_byte_string(const Column& column) {
    return is_string(column) || is_list_of(column, [](const Column& element) {
             return element.type == Type::kUnsigned || element.type == Type::kSigned;
           });
  }
  static bool is_struct(const Column& column) {
    return column.type == Type::kStruct || column.type == Type::kNull;
  }

  // Null if the column will do. Text may be JSON, as in a cell of CSV.
  [[nodiscard]] const char* wanted_instead(const ColumnUse& use, const Column& column) const {
    const auto unless = [](bool fits, const char* wanted) { return fits ? nullptr : wanted; };
    const bool is_text = column.type == Type::kText;
    if (use.role == Role::kWholeRecord)
      return unless(is_string(column) || is_struct(column), "JSON or structs");
    if (use.role == Role::kPairs)
      return unless(is_list_of(column, is_byte_string), "lists of binary or text");
    if (use.slot == kPairsSlot) return unless(is_text || is_list_of(column, is_struct), "lists of structs");
    if (use.slot == kIndicesSlot)
      return unless(is_text || is_list_of(column, is_number), "lists of integers");
    if (is_list(use.slot))
      return unless(is_text || is_list_of(column, is_byte_string), "lists of binary or text");
    if (use.slot == kTextSlot) return unless(is_string(column), "text");
    if (is_object(schema_, use.slot)) return unless(is_text || is_struct(column), "structs");
    if (is_subtree(schema_, use.slot)) return unless(column.type != Type::kOther, "what JSON can hold");
    if (use.slot >= kInputSlot && schema_.inputs[use.slot - kInputSlot].type == FieldType::kNumber)
      return unless(is_number(column), "integers or text");
    return unless(is_byte_string(column), "binary or text");
  }

  void set_encoding(const std::string& name, const std::string& encoding) {
    using enum ColumnUse::Encoding;
    static constexpr std::array<std::pair<std::string_view, ColumnUse::Encoding>, 5> kEncodings{
        {{"hex", kHex}, {"base64", kBase64}, {"raw", kRaw}, {"utf8", kRaw}, {"text", kRaw}}};
    const auto* const known =
        std::ranges::find(kEncodings, fold_name(encoding), [](const auto& e) { return e.first; });
    if (known == kEncodings.end())
      throw UsageError(fmt::format("unknown encoding '{}'; choose from hex, base64, raw and utf8", encoding));
    const bool by_column = std::ranges::count(uses_, name, &ColumnUse::name) != 0;
    bool found = false;
    for (ColumnUse& use : uses_) {
      if ((by_column ? std::string_view(use.name) : field_name(use)) != name) continue;
      found = true;
      use.encoding = known->second;
      if (!takes_encoding(use))
        throw UsageError(
            fmt::format("the column '{}' holds no byte strings, and so takes no encoding", use.name));
    }
    if (!found)
      throw UsageError(fmt::format("an encoding is given for '{}', which the job does not read", name));
  }

  [[nodiscard]] bool takes_encoding(const ColumnUse& use) const {
    const Column& column = column_at(use.path);
    if (use.role == Role::kPairs || use.slot == kKeysSlot || use.slot == kMessagesSlot)
      return is_list_of(column, is_string);
    if (use.role != Role::kField || holds_json(schema_, use.slot) || use.slot == kTextSlot) return false;
    return is_string(column) &&
           (use.slot < kInputSlot || schema_.inputs[use.slot - kInputSlot].type != FieldType::kNumber);
  }

  const Schema& schema_;
  const Column& table_;
  std::vector<ColumnUse> uses_;
};

}  // namespace

ColumnChoice ColumnChoice::all_of(const Column& table) {
  ColumnChoice choice;
  for (const Column& column : table.children) choice.columns[column.name] = column.name;
  return choice;
}

std::vector<ColumnUse> plan_columns(const Schema& schema, const Column& table, const ColumnChoice& choice) {
  if (table.type != Column::Type::kStruct)
    throw ColumnTypeError(fmt::format("expected a table, not one column of {}", table.describe_type()));
  return ColumnPlanner(schema, table).run(choice);
}

}  // namespace pairslice::host
