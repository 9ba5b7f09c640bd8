#include "host/api/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "host/io/text_file.hpp"
#include "host/jobs/drand/chain_info.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "host/util/text.hpp"

namespace pairslice::host {

std::string network_names() { return join_names(networks()); }
std::string chain_names() { return join_names(chains()); }

ForkVersion read_fork_version(const std::string& hex) {
  const Bytes bytes = parse_hex(hex).value_or(Bytes());
  ForkVersion version{};
  if (bytes.size() != version.size()) throw UsageError("--fork-version: expected 8 hex digits");
  std::ranges::copy(bytes, version.begin());
  return version;
}

Root read_root(const std::string& hex) {
  const Bytes bytes = parse_hex(hex).value_or(Bytes());
  if (bytes.size() != sizeof(Root)) throw UsageError("--genesis-validators-root: expected 64 hex digits");
  return first_bytes<sizeof(Root)>(bytes);
}

std::string read_description(const std::string& path, std::string_view subject,
                             const std::atomic<bool>& cancelled) {
  return read_short_text(path, 1 << 20, fmt::format("too long for a {}'s description", subject), cancelled);
}

std::string read_public_inputs(const std::string& path, const std::atomic<bool>& cancelled) {
  return read_short_text(path, kMaxRecordBytes, "too long for a list of inputs", cancelled);
}

// A name wins over a file of that name, so that no stray file can replace a chain's key.
Chain read_chain(const std::string& name, const std::atomic<bool>& cancelled) {
  try {
    return find_chain(name);
  } catch (const UsageError&) {
    if (std::error_code error; !std::filesystem::exists(name, error)) {
      throw UsageError(
          fmt::format("'{}' is neither a file nor a known chain; those are {}", name, chain_names()));
    }
  }
  TextStream stream(Lines{read_description(name, "chain", cancelled)});
  try {
    return parse_chain(find_chain_info(stream));
  } catch (const IoError& error) {
    throw IoError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace pairslice::host
