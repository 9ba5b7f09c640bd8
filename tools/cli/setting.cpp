#include "tools/cli/setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "host/formats/hex.hpp"
#include "host/formats/key_reader.hpp"
#include "host/formats/text.hpp"
#include "host/formats/text_file.hpp"

namespace pairslice::cli {
namespace {

// Calls read(stream), and names the file in any error.
template <class Read>
auto from_file(const std::string& path, const Read& read) {
  try {
    host::TextFile file(path, interrupted());
    return read(file.stream);
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

std::string network_names() { return host::join_names(networks()); }
std::string chain_names() { return host::join_names(chains()); }

ForkVersion read_fork_version(const std::string& hex) {
  const Bytes bytes = host::parse_hex(hex).value_or(Bytes());
  ForkVersion version{};
  if (bytes.size() != version.size()) throw UsageError("--fork-version: expected 8 hex digits");
  std::ranges::copy(bytes, version.begin());
  return version;
}

std::string read_text(const std::string& path, std::size_t most, const std::string& too_long) {
  return from_file(path, [&](host::TextStream& stream) {
    if (stream.peek(most) != host::kEnd) throw IoError(too_long);
    return std::string(stream.view(most));
  });
}

std::string read_description(const std::string& path, std::string_view subject) {
  return read_text(path, 1 << 20, fmt::format("too long for a {}'s description", subject));
}

// A name wins over a file of that name, so that no stray file can replace a chain's key.
Chain read_chain(const std::string& name) {
  try {
    return find_chain(name);
  } catch (const UsageError&) {
    if (std::error_code error; !std::filesystem::exists(name, error)) {
      throw UsageError(
          fmt::format("'{}' is neither a file nor a known chain; those are {}", name, chain_names()));
    }
  }
  return parse_chain(read_description(name, "chain"));
}

std::shared_ptr<const KeyTable> read_keys(Engine& engine, const Job& job, const std::string& path,
                                          bool quiet) {
  return from_file(path, [&](host::TextStream& stream) {
    host::KeyReader reader(stream);
    std::shared_ptr<const KeyTable> table = engine.load_keys(job, reader);
    const KeyCounts counts = count_keys(*table);
    if (counts.bad == counts.all)
      throw IoError("holds no valid key of this scheme; it needs one on each line, in hex");
    if (counts.bad != 0 && !quiet)
      warn(fmt::format("{}: {} of {} keys are bad; records that use them are malformed", path, counts.bad,
                       counts.all));
    return table;
  });
}

}  // namespace pairslice::cli
