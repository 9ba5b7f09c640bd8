// Test data: files, vectors and hex.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/jobs/table.hpp"

namespace pairslice::test {

// A JSON object's scalars as text, by path: "id", "expect.status", "pairs.0.p".
using Flat = std::map<std::string, std::string>;

std::string read_file(const std::string& path);
// The text of a file that may be an archive.
std::string read_unpacked(const std::string& path);
std::vector<std::string> split_lines(const std::string& text);
Flat parse_json(const std::string& text);
std::vector<Flat> parse_json_lines(const std::string& text);

// A file of tests/vectors, such as "ss3-509/pair.jsonl". Without a folder, it is one of ss2-1223.
std::string vector_path(const std::string& name);
std::vector<Flat> load_vectors(const std::string& name);
Flat find_vector(const std::string& name, const std::string& id);

Bytes from_hex(const std::string& text);
std::string to_hex(const Bytes& bytes);

// Reads `text` as the command would, `piece` bytes at a time.
std::vector<Record> read_records(Operation operation, const std::string& text,
                                 std::size_t piece = std::string::npos);
std::vector<Record> read_records(const host::Schema& schema, const std::string& text,
                                 std::size_t piece = std::string::npos);
// A result as the command would print it.
Flat printed(Operation operation, const Result& result);
// Fails the test unless `result` has every field of `vector`'s `expect`.
void expect_as_promised(const Flat& vector, const Flat& result);

}  // namespace pairslice::test
