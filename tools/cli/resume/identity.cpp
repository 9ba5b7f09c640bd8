#include "tools/cli/resume/identity.hpp"

#include <fmt/format.h>

#include <array>

#include "host/crypto.hpp"
#include "host/formats/hex.hpp"
#include "host/formats/text.hpp"
#include "host/formats/text_file.hpp"
#include "tools/cli/report.hpp"

namespace pairslice::cli {
namespace {

// With a schema, the file must also hold a record.
InputDigest digest_of(const std::string& path, const host::Schema* schema, host::InputFormat format) {
  std::error_code ignored;
  if (path == "-" ||
      (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)))
    throw UsageError(fmt::format("--resume needs regular files, and {} is not one",
                                 path == "-" ? "standard input" : path));
  try {
    host::FileSource file(path, interrupted());
    host::Decompressor bytes(file);
    host::Sha256 hash;
    std::uint64_t size = 0;
    std::string chunk(std::size_t{256} << 10, 0);
    for (std::size_t count = 0; (count = bytes.read(chunk)) != 0; size += count) {
      hash.add(std::string_view(chunk).substr(0, count));
      if (interrupted()) throw Interrupted();
    }
    if (schema != nullptr) {
      host::TextFile text(path, interrupted());
      if (!host::open_reader(text.stream, *schema, format)->skip()) throw IoError(host::kNoRecord);
    }
    return {size, host::to_hex(hash.finish()), json_string(host::to_utf8(path))};
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

// These names and values are stored. A new option must be left out wherever it has its old behaviour.
std::map<std::string, std::string> options_of(const RecordOptions& options) {
  static constexpr std::array kInputFormats{"", "jsonl", "json", "csv"};
  const Job& job = options.job;
  std::map<std::string, std::string> given;
  const auto set = [&](const char* name, std::string_view value) {
    if (!value.empty()) given[name] = json_string(value);
  };
  const auto flag = [&](const char* name, bool on) { set(name, on ? "on" : ""); };
  set("command", options.command);
  set("--curve", host::curve_name(job));
  set("--scheme", job.scheme);
  set("--dst", job.dst.value_or(""));
  set("--input-format", kInputFormats.at(static_cast<std::size_t>(options.input_format)));
  set("--format", options.output_format == host::OutputFormat::kCsv ? "csv" : "");
  flag("--possession",
       job.operation == Operation::kProvePossession || job.operation == Operation::kVerifyPossession);
  flag("--exact", job.exact);
  flag("--failures-only", options.failures_only);
  flag("--fail-fast", options.fail_fast);
  if (options.shard.count > 1) set("--shard", fmt::format("{}/{}", options.shard.index, options.shard.count));
  if (job.fork_version) set("--network", host::to_hex(*job.fork_version));
  if (job.chain) {
    set("--chain", fmt::format("{} {} {}", job.chain->scheme, host::to_hex(job.chain->public_key),
                               host::to_hex(job.chain->group_hash)));
  }
  set("--challenge", options.challenge);
  if (!options.keys.empty())
    set("--keys", "a table with SHA-256 " + digest_of(options.keys, nullptr, {}).sha256);
  return given;
}

}  // namespace

Identity identify(const RecordOptions& options, const host::Schema& schema) {
  Identity identity;
  for (const std::string& path : options.files)
    identity.inputs.push_back(digest_of(path, &schema, options.input_format));
  identity.options = options_of(options);
  return identity;
}

std::optional<std::string> difference(const Identity& before, const Identity& now) {
  const auto value = [](const Identity& identity, const std::string& name) {
    const auto found = identity.options.find(name);
    return found == identity.options.end() ? "not given" : found->second;
  };
  for (const Identity* identity : {&before, &now}) {
    for (const auto& option : identity->options) {
      const std::string& name = option.first;
      if (value(before, name) != value(now, name)) {
        return fmt::format("the options have changed: {} was {}, and is now {}", name, value(before, name),
                           value(now, name));
      }
    }
  }
  if (before.inputs.size() != now.inputs.size()) {
    return fmt::format("the number of input files has changed from {} to {}", before.inputs.size(),
                       now.inputs.size());
  }
  for (std::size_t i = 0; i < now.inputs.size(); ++i) {
    const InputDigest& was = before.inputs[i];
    const InputDigest& is = now.inputs[i];
    if (now.inputs.size() > 1 && was.name != is.name)  // results name their file only then
      return fmt::format("input {} has changed from {} to {}", i + 1, was.name, is.name);
    if (was.size != is.size)
      return fmt::format("the input {} has changed: it had {} bytes, and has {}", is.name, was.size, is.size);
    if (was.sha256 != is.sha256) return fmt::format("the input {} has changed: its content differs", is.name);
  }
  return std::nullopt;
}

InputWatch::InputWatch(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) stamps_[path] = stamp(path);
}

InputWatch::Stamp InputWatch::stamp(const std::string& path) {
  std::error_code ignored;
  return {std::filesystem::file_size(path, ignored), std::filesystem::last_write_time(path, ignored)};
}

void InputWatch::check() const {
  for (const auto& [path, before] : stamps_) {
    if (stamp(path) != before) throw IoError(fmt::format("the input {} has changed during the run", path));
  }
}

}  // namespace pairslice::cli
