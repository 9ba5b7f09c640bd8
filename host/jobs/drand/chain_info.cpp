#include "host/jobs/drand/chain_info.hpp"

#include "host/io/entries.hpp"
#include "host/io/json_object.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {

std::string find_chain_info(TextStream& stream) {
  std::string json;
  read_entries(stream,
               {"public_key", "hash", "chain_hash", "period", "genesis_time", "grouphash", "genesis_seed",
                "schemeid", "scheme", "metadata", "beacon_id"},
               [&](const JsonNode& entry) {
                 if (!json.empty()) throw IoError("describes a second chain");
                 json = entry.json();
               });
  if (json.empty()) throw IoError("describes no chain");
  return json;
}

ChainInfo read_chain_info(std::string_view json) {
  simdjson::dom::parser parser;
  const JsonObject object(parser, json, "chain");
  const auto hex = [&](JsonObject::Names field) { return object.parsed(field, parse_hex, "hex"); };
  const auto number = [&](JsonObject::Names field) {
    return object.parsed(field, parse_number, "a whole number");
  };

  ChainInfo info;  // GCC 12 frees members twice if a designated initialiser throws
  info.hash = hex({"hash", "chain_hash"});
  info.period = number({"period"});
  info.genesis_time = number({"genesis_time"});
  if (info.period > UINT32_MAX) object.refuse({"period"}, "is too long");
  info.chain.public_key = hex({"public_key"}).value_or(Bytes());
  if (info.chain.public_key.empty()) object.refuse({"public_key"}, "is missing");
  info.chain.group_hash = hex({"grouphash", "genesis_seed"}).value_or(Bytes());
  if (const std::string scheme = object.text({"schemeid", "scheme"}).value_or(""); !scheme.empty())
    info.chain.scheme = scheme;
  const auto metadata = object.find({"metadata"});
  const JsonObject holder = metadata && metadata->is_object() ? object.inner("metadata") : object;
  info.beacon_id = holder.text({"beaconid", "beacon_id"}).value_or("");
  return info;
}

}  // namespace pairslice::host
