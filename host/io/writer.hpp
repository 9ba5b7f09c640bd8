// Formats results as JSON Lines or CSV.
#pragma once

#include <string>
#include <string_view>

#include "host/io/schema.hpp"

namespace pairslice::host {

enum class OutputFormat : std::uint8_t { kJsonLines, kCsv };

// Appends `text` as a JSON string.
void append_json_string(std::string& out, std::string_view text);

class ResultWriter {
 public:
  ResultWriter(const Schema& schema, OutputFormat format, bool with_file)
      : schema_(&schema), format_(format), with_file_(with_file) {}

  // What comes before the first result: the header row of CSV.
  [[nodiscard]] std::string header() const;
  void append(std::string& out, const Result& result) const;
  // The same in two steps, for results whose record and line numbers are known only later.
  void append_place(std::string& out, const Origin& origin) const;
  void append_rest(std::string& out, const Result& result) const;

 private:
  const Schema* schema_;
  OutputFormat format_;
  bool with_file_;
};

}  // namespace pairslice::host
