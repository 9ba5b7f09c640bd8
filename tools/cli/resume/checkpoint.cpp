#include "tools/cli/resume/checkpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "host/crypto.hpp"
#include "host/formats/hex.hpp"
#include "host/formats/number.hpp"

namespace pairslice::cli {
namespace {

constexpr std::string_view kMagic = "pairslice-checkpoint";
constexpr std::uint64_t kVersion = 1;

IoError damaged() { return IoError("is damaged"); }

std::string seal_of(std::string_view body) { return "sha256 " + host::to_hex(host::sha256(body)) + "\n"; }

// Takes text off the front, up to and with the separator.
std::string_view take(std::string_view& text, char separator = ' ') {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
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
  } else if (name == "key") {
    const Bytes bytes = host::parse_hex(line).value_or(Bytes());
    Tally::Key key{};
    if (bytes.size() != key.size()) return false;
    std::ranges::copy(bytes, key.begin());
    tally.keys.insert(tally.keys.end(), key);
  } else if (name == "repeated-keys") {
    tally.repeated_keys = take_number(line);
  } else if (name == "rounds") {
    const std::uint64_t first = take_number(line);
    tally.runs[first] = take_number(line);
  } else if (name == "scattered") {
    tally.too_many_runs = true;
  } else {
    return false;
  }
  return true;
}

void read_line(std::string_view line, Checkpoint& checkpoint) {
  const std::string_view name = take(line);
  if (name == "option") {
    const std::string option(take(line));
    checkpoint.identity.options[option] = line;
  } else if (name == "input") {
    InputDigest& input = checkpoint.identity.inputs.emplace_back();
    input.size = take_number(line);
    input.sha256 = take(line);
    input.name = line;
  } else if (name == "output") {
    checkpoint.output_size = take_number(line);
    checkpoint.output_sha256 = line;
  } else if (name == "done") {
    checkpoint.standing.done = take_number(line);
    checkpoint.standing.last_valid = take_number(line);
  } else if (name == "finished") {
    checkpoint.finished = true;
  } else if (!read_tally_line(name, line, checkpoint.standing.tally)) {
    throw damaged();
  }
}

}  // namespace

std::string encode(const Checkpoint& checkpoint) {
  constexpr std::size_t kKeyLine = 101;
  const Tally& tally = checkpoint.standing.tally;
  std::string text = fmt::format("{} {}\n", kMagic, kVersion);
  const auto out = std::back_inserter(text);
  for (const auto& [name, value] : checkpoint.identity.options)
    fmt::format_to(out, "option {} {}\n", name, value);
  for (const InputDigest& input : checkpoint.identity.inputs)
    fmt::format_to(out, "input {} {} {}\n", input.size, input.sha256, input.name);
  fmt::format_to(out, "output {} {}\n", checkpoint.output_size, checkpoint.output_sha256);
  fmt::format_to(out, "done {} {}\n", checkpoint.standing.done, checkpoint.standing.last_valid);
  if (checkpoint.finished) text += "finished\n";
  fmt::format_to(out, "statuses {}\n", fmt::join(tally.statuses, " "));
  fmt::format_to(out, "microseconds {}\n", std::llround(tally.seconds * 1e6));
  for (const std::string& backend : tally.backends) fmt::format_to(out, "backend {}\n", backend);
  for (const auto& [first, last] : tally.runs) fmt::format_to(out, "rounds {} {}\n", first, last);
  if (tally.too_many_runs) text += "scattered\n";
  if (tally.repeated_keys != 0) fmt::format_to(out, "repeated-keys {}\n", tally.repeated_keys);
  text.reserve(text.size() + kKeyLine * (tally.keys.size() + 1));  // growing would pass the memory limit
  for (const Tally::Key& key : tally.keys) fmt::format_to(out, "key {}\n", host::to_hex(key));
  text += seal_of(text);
  return text;
}

Checkpoint decode_checkpoint(std::string_view text) {
  std::string_view rest = text;
  std::string_view first = take(rest, '\n');
  if (take(first) != kMagic) throw IoError("is damaged, or is no checkpoint");
  if (const std::uint64_t version = take_number(first); version != kVersion)
    throw IoError(fmt::format("has format version {}, and this release reads version {}", version, kVersion));

  const std::size_t seal = seal_of("").size();
  if (rest.size() < seal || !text.ends_with(seal_of(text.substr(0, text.size() - seal)))) throw damaged();
  rest.remove_suffix(seal);
  Checkpoint checkpoint;
  while (!rest.empty()) read_line(take(rest, '\n'), checkpoint);
  return checkpoint;
}

}  // namespace pairslice::cli
