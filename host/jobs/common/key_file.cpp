#include "host/jobs/common/key_file.hpp"

#include <fmt/format.h>

#include "host/io/entries.hpp"
#include "host/io/json_reader.hpp"
#include "host/io/key_reader.hpp"
#include "host/io/text_file.hpp"

namespace pairslice::host {
namespace {

bool read_validators(TextStream& stream, KeyTable& table, KeyIndex& index) {
  return read_entries(stream, {"index", "validator", "pubkey"}, [&](const JsonNode& entry) {
    const JsonNode* const validator = entry.find("validator");
    const std::uint64_t stated = entry_number(entry_member(entry, "index"));
    index.add(stated, add_key(table, entry_member(validator != nullptr ? *validator : entry, "pubkey")));
  });
}

bool read_key_lines(TextStream& stream, KeyTable& table, KeyIndex& index) {
  KeyReader reader(stream, table.group().codec().bytes);
  std::uint64_t count = 0;
  for (; const std::optional<Record> key = reader.next(); ++count)
    index.add(count, key->fault ? table.add(key->fault->reason) : table.add(key->fields.at(0)));
  if (count == 0) throw IoError("holds no key of this scheme; it needs one on each line, in hex");
  return reader.titles() != 0;
}

}  // namespace

KeyPlace add_key(KeyTable& table, const JsonNode& key) {
  Bytes bytes;
  const std::optional<Fault> fault = read_bytes(key, false, bytes);
  return fault ? table.add(fault->reason) : table.add(bytes);
}

bool read_key_files(const std::vector<std::string>& paths, KeyTable& table, KeyIndex& index,
                    const std::atomic<bool>& cancelled) {
  bool titled = false;
  for (const std::string& path : paths) {
    try {
      TextFile file(path, cancelled);
      if (!is_json_text(file.stream)) {
        titled = read_key_lines(file.stream, table, index) || titled;
      } else if (!read_validators(file.stream, table, index)) {
        throw IoError("holds no validator");
      }
    } catch (const IoError& error) {
      throw IoError(fmt::format("{}: {}", path, error.what()));
    }
  }
  if (const std::optional<std::uint64_t> rival = index.seal(table))
    throw IoError(fmt::format("--keys gives two different keys for index {}", *rival));
  return titled;
}

}  // namespace pairslice::host
