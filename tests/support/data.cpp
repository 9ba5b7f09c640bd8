#include "tests/support/data.hpp"

#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "host/io/reader.hpp"
#include "host/io/text_file.hpp"
#include "host/io/writer.hpp"
#include "host/util/hex.hpp"

namespace pairslice::test {
namespace {

void flatten(simdjson::dom::element value, const std::string& path, Flat& flat) {
  const std::string prefix = path.empty() ? "" : path + ".";
  if (value.is_object()) {
    for (const auto field : simdjson::dom::object(value))
      flatten(field.value, prefix + std::string(field.key), flat);
  } else if (value.is_array()) {
    int index = 0;
    for (const auto element : simdjson::dom::array(value))
      flatten(element, prefix + std::to_string(index++), flat);
  } else {
    flat[path] = value.is_string() ? std::string(std::string_view(value)) : simdjson::minify(value);
  }
}

}  // namespace

Flat parse_json(const std::string& text) {
  simdjson::dom::parser parser;
  Flat flat;
  flatten(parser.parse(text), "", flat);
  return flat;
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string read_unpacked(const std::string& path) {
  return host::read_short_text(path, std::size_t{1} << 28, "too long for a test", std::atomic<bool>(false));
}

std::vector<std::string> split_lines(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<Flat> parse_json_lines(const std::string& text) {
  std::vector<Flat> objects;
  for (const std::string& line : split_lines(text)) objects.push_back(parse_json(line));
  return objects;
}

// The variable serves programs that are carried to another machine.
std::string vector_path(const std::string& name) {
  const char* moved = std::getenv("PAIRSLICE_TESTS_DIR");
  return std::string(moved != nullptr ? moved : PAIRSLICE_TESTS_DIR) + "/vectors/" +
         (name.find('/') != std::string::npos ? "" : "ss2-1223/") + name;
}

std::vector<Flat> load_vectors(const std::string& name) {
  const std::string text = read_file(vector_path(name));
  if (text.empty()) throw std::runtime_error(name + " is empty");
  return name.ends_with(".json") ? std::vector{parse_json(text)} : parse_json_lines(text);
}

Flat find_vector(const std::string& name, const std::string& id) {
  for (const Flat& vector : load_vectors(name)) {
    if (vector.at("id") == id) return vector;
  }
  throw std::runtime_error("no vector " + id);
}

Bytes from_hex(const std::string& text) { return host::parse_hex(text).value(); }

std::string to_hex(const Bytes& bytes) {
  std::string text;
  host::append_hex(text, bytes);
  return text;
}

std::vector<Record> read_records(Operation operation, const std::string& text, std::size_t piece) {
  return read_records(host::schema_of(operation), text, piece);
}

std::vector<Record> read_records(const host::Schema& schema, const std::string& text, std::size_t piece) {
  host::MemorySource bytes(text, piece);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, schema, host::InputFormat::kAuto);
  std::vector<Record> records;
  while (std::optional<Record> record = reader->next()) records.push_back(std::move(*record));
  return records;
}

Flat printed(Operation operation, const Result& result) {
  std::string line;
  host::ResultWriter(host::schema_of(operation), host::OutputFormat::kJsonLines, false).append(line, result);
  return parse_json(line);
}

void expect_as_promised(const Flat& vector, const Flat& result) {
  const std::string prefix = "expect.";
  ASSERT_TRUE(vector.contains("expect.status"));
  for (const auto& [key, value] : vector) {
    if (!key.starts_with(prefix)) continue;
    const auto found = result.find(key.substr(prefix.size()));
    EXPECT_EQ(found == result.end() ? "(absent)" : found->second, value)
        << key << " of " << (vector.contains("id") ? vector.at("id") : "a vector");
  }
}

}  // namespace pairslice::test
