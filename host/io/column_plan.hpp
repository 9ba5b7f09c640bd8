// Decides which column of a table gives which field of a job's records, and checks their types.
#pragma once

#include <map>

#include "host/io/column.hpp"
#include "host/io/slots.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

// A column of this name may hold each whole record, as JSON.
inline constexpr std::string_view kJsonColumn = "json";

struct ColumnTypeError : UsageError {
  using UsageError::UsageError;
};

// A field without an entry takes the column of its own name, if there is one.
struct ColumnChoice {
  std::map<std::string, std::string> columns = {};    // by field; a struct's member may follow a dot
  std::map<std::string, std::string> encodings = {};  // by column, or by field

  // Each column must then be a field's.
  static ColumnChoice all_of(const Column& table);
};

struct ColumnUse {
  enum class Role : std::uint8_t { kField, kPairs, kWholeRecord };  // kPairs: a list of one field of pairs
  enum class Encoding : std::uint8_t { kByType, kRaw, kHex, kBase64 };

  Role role;
  Slot slot;
  std::string name = {};               // the column's
  std::vector<std::size_t> path = {};  // through the members of structs, of which the table is the first
  Encoding encoding = Encoding::kByType;
};

// Only the names and types of `table`, a struct, count. Throws UsageError or ColumnTypeError.
std::vector<ColumnUse> plan_columns(const Schema& schema, const Column& table, const ColumnChoice& choice);

}  // namespace pairslice::host
