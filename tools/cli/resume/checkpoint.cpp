#include "tools/cli/resume/checkpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <iterator>
#include <utility>

#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::cli {
namespace {

IoError damaged() { return IoError("is damaged"); }

std::string seal_of(std::string_view body) { return "sha256 " + host::to_hex(host::sha256(body)) + "\n"; }

std::string_view take(std::string_view& text, std::string_view separator = " ") {
  return host::take_until(text, separator);
}

std::uint64_t take_number(std::string_view& line) {
  const std::optional<std::uint64_t> number = host::parse_number(take(line));
  if (!number) throw damaged();
  return *number;
}

bool read_tally_line(std::string_view name, std::string_view line, Tally& tally) {
  if (name == "statuses") {
    for (std::uint64_t& count : tally.statuses) count = take_number(line);
  } else if (name == "microseconds") {
    tally.seconds = static_cast<double>(take_number(line)) / 1e6;
  } else if (name == "backend") {
    tally.backends.emplace_back(line);
  } else if (name == "commented-out") {
    tally.unjudged.commented_out = take_number(line);
  } else if (name == "empty-wrappers") {
    tally.unjudged.empty_wrappers = take_number(line);
  } else {
    return false;
  }
  return true;
}

// Version 1 left the control codes from DEL up unescaped.
void read_line(std::string_view line, Checkpoint& checkpoint) {
  const std::string_view name = take(line);
  if (name == "option") {
    const std::string option(take(line));
    checkpoint.identity.options[option] = host::escape_controls(line);
  } else if (name == "input") {
    InputDigest& input = checkpoint.identity.inputs.emplace_back();
    input.size = take_number(line);
    input.sha256 = take(line);
    input.name = host::escape_controls(line);
  } else if (name == "output") {
    checkpoint.output_size = take_number(line);
    checkpoint.output_sha256 = line;
  } else if (name == "done") {
    checkpoint.standing.done = take_number(line);
  } else if (name == "finished") {
    checkpoint.finished = true;
  } else if (!read_tally_line(name, line, checkpoint.standing.tally)) {
    checkpoint.summary_lines.append(name).append(" ").append(line).append("\n");
  }
}

}  // namespace

std::string encode(const Checkpoint& checkpoint) {
  const Tally& tally = checkpoint.standing.tally;
  std::string text = fmt::format("{} {}\n", kCheckpointMagic, kCheckpointVersion);
  const auto out = std::back_inserter(text);
  for (const auto& [name, value] : checkpoint.identity.options)
    fmt::format_to(out, "option {} {}\n", name, value);
  for (const InputDigest& input : checkpoint.identity.inputs)
    fmt::format_to(out, "input {} {} {}\n", input.size, input.sha256, input.name);
  fmt::format_to(out, "output {} {}\n", checkpoint.output_size, checkpoint.output_sha256);
  fmt::format_to(out, "done {}\n", checkpoint.standing.done);
  if (checkpoint.finished) text += "finished\n";
  fmt::format_to(out, "statuses {}\n", fmt::join(tally.statuses, " "));
  fmt::format_to(out, "microseconds {}\n", std::llround(tally.seconds * 1e6));
  for (const std::string& backend : tally.backends) fmt::format_to(out, "backend {}\n", backend);
  if (tally.summary) text += tally.summary->save();
  if (tally.unjudged.commented_out != 0)
    fmt::format_to(out, "commented-out {}\n", tally.unjudged.commented_out);
  if (tally.unjudged.empty_wrappers != 0)
    fmt::format_to(out, "empty-wrappers {}\n", tally.unjudged.empty_wrappers);
  text += seal_of(text);
  return text;
}

Checkpoint decode_checkpoint(std::string_view text) {
  std::string_view rest = text;
  std::string_view first = take(rest, "\n");
  if (take(first) != kCheckpointMagic) throw IoError("is damaged, or is no checkpoint");
  Checkpoint checkpoint{.version = take_number(first)};
  if (checkpoint.version == 0 || checkpoint.version > kCheckpointVersion)
    throw IoError(fmt::format("has format version {}, and this release reads up to version {}",
                              checkpoint.version, kCheckpointVersion));

  const std::size_t seal = seal_of("").size();
  if (rest.size() < seal || !text.ends_with(seal_of(text.substr(0, text.size() - seal)))) throw damaged();
  rest.remove_suffix(seal);
  while (!rest.empty()) read_line(take(rest, "\n"), checkpoint);
  return checkpoint;
}

void load_summary(Checkpoint& checkpoint, std::unique_ptr<host::Summary> summary) {
  const std::string lines = std::exchange(checkpoint.summary_lines, {});
  for (std::string_view rest = lines; !rest.empty();) {
    std::string_view line = take(rest, "\n");
    const std::string_view name = take(line);
    if (!summary || !summary->load(name, line)) throw damaged();
  }
  checkpoint.standing.tally.summary = std::move(summary);
}

}  // namespace pairslice::cli
