#include "tools/cli/resume/identity.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "host/io/text_file.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"

namespace pairslice::cli {
namespace {

// As results quote text, which is also how checkpoints store it.
std::string json_string(std::string_view text) {
  std::string json;
  host::append_json_string(json, text);
  return json;
}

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
      const auto reader = host::open_reader(text.stream, *schema, format);
      if (!reader->cut() && reader->counts().empty_wrappers == 0) throw IoError(host::kNoRecord);
    }
    return {size, host::to_hex(hash.finish()), json_string(host::to_utf8(path))};
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

// These names and values are stored. A new option must be left out wherever it has its old behaviour.
std::map<std::string, std::string> options_of(const RecordOptions& options, const Processor& processor) {
  static constexpr std::array kInputFormats{"", "jsonl", "json", "csv"};
  std::map<std::string, std::string> given;
  const auto set = [&](const std::string& name, std::string_view value) {
    if (!value.empty()) given[name] = json_string(value);
  };
  const auto flag = [&](const char* name, bool on) { set(name, on ? "on" : ""); };
  set("command", options.command);
  for (const auto& [name, value] : processor.identity()) set(name, value);
  for (const auto& [name, value] : processor.schema().reading.identity) set(name, value);
  set("--input-format", kInputFormats.at(static_cast<std::size_t>(options.input_format)));
  set("--format", options.output_format == host::OutputFormat::kCsv ? "csv" : "");
  flag("--failures-only", options.failures_only);
  flag("--fail-fast", options.fail_fast);
  if (options.shard.count > 1) set("--shard", fmt::format("{}/{}", options.shard.index, options.shard.count));
  for (const auto& [name, paths] : options.tables()) {
    std::string digests;
    for (const std::string& path : paths) digests += " " + digest_of(path, nullptr, {}).sha256;
    if (!paths.empty()) set(name, "a table with SHA-256" + digests);
  }
  return given;
}

}  // namespace

Identity identify(const RecordOptions& options, const Processor& processor) {
  Identity identity;
  for (const std::string& path : options.files)
    identity.inputs.push_back(digest_of(path, &processor.schema(), options.input_format));
  identity.options = options_of(options, processor);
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

}  // namespace pairslice::cli
