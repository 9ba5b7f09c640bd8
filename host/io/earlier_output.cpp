// The writer escapes every quote inside a text, so a name between quotes after a comma or brace is always a
// key.
#include "host/io/earlier_output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/io/writer.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Whether one of the two starts with the other.
bool agree(std::string_view text, std::string_view start) {
  return text.starts_with(start) || start.starts_with(text);
}

// `is_own` judges a whole line. One that is cut short must only have the right `start`.
template <class IsOwn>
bool all_lines(std::string_view head, std::string_view start, const IsOwn& is_own) {
  while (!head.empty()) {
    const bool whole = has(head, "\n") || head.ends_with('}');
    const std::string_view line = take_until(head, "\n");
    if (whole ? !line.starts_with(start) || !is_own(line) : !agree(line, start)) return false;
  }
  return true;
}

// A result has only the keys of its command's `header`, and one that passed has the last of its values.
bool is_result(std::string_view line, const Schema& schema, std::string_view header) {
  line = line.substr(0, line.find(R"(,"keep":{)"));
  const bool has_point = std::ranges::count(schema.outputs, FieldType::kCoordinates, &FieldSpec::type) != 0;
  const std::string columns = fmt::format(",{},{}", trim(header), has_point ? "y," : "");
  for (std::size_t at = line.find(",\""); at != std::string_view::npos; at = line.find(",\"", at + 1)) {
    std::string_view rest = line.substr(at + 2);
    const std::string_view key = take_until(rest, "\"");
    if (rest.starts_with(':') && !has(columns, fmt::format(",{},", key))) return false;
  }
  const auto is = [&](Status status) {
    return has(line, fmt::format(R"(,"status":"{}")", to_string(status)));
  };
  const auto has_value = [&](const FieldSpec& output) {
    return has(line, fmt::format(R"(,"{}":)", output.name));
  };
  // A beacon block that has no signature to check is ok.
  if (is(schema.passing) || (schema.joined && is(Status::kOk)))
    return schema.outputs.empty() ||
           has_value(schema.joined ? schema.outputs.front() : schema.outputs.back());
  return is(Status::kMalformed) || (schema.passing == Status::kValid && is(Status::kInvalid));
}

bool are_results(const Schema& schema, std::string_view head) {
  const auto header = [&](bool with_file) {
    return ResultWriter(schema, OutputFormat::kCsv, with_file).header();
  };
  const std::string longer = header(true);
  const auto starts_as = [&](const std::string& row) {
    return agree(head, row) || head.starts_with(fmt::format("{},keep.", trim(row)));
  };
  return starts_as(header(false)) || starts_as(longer) ||
         all_lines(head, R"({"record":)",
                   [&](std::string_view line) { return is_result(line, schema, longer); });
}

bool are_samples(const Schema& schema, std::string_view head) {
  if (head.starts_with(ResultWriter(schema, OutputFormat::kCsv, false).header() + "sample-")) return true;
  return all_lines(head, R"({"id":"sample-)",
                   [](std::string_view line) { return has(line, R"(,"expect":{"status":)"); });
}

}  // namespace

bool is_output_of(const Schema& schema, std::string_view head) {
  if (schema.gives_secret()) return head.empty();
  return schema.sampled ? are_samples(schema, head) : are_results(schema, head);
}

}  // namespace pairslice::host
