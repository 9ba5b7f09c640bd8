#include "host/formats/chain_info.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "host/formats/hex.hpp"
#include "host/formats/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host {
namespace {

using Names = std::initializer_list<std::string_view>;

[[noreturn]] void refuse(Names field, std::string_view why) {
  throw UsageError(fmt::format("the chain's {} {}", *field.begin(), why));
}

std::optional<simdjson::dom::element> find(simdjson::dom::object object, Names field) {
  std::optional<simdjson::dom::element> found;
  for (const auto& entry : object) {
    const auto matches = [&](std::string_view name) { return names(entry.key, name); };
    if (std::ranges::none_of(field, matches) || entry.value.is_null()) continue;
    if (found) refuse(field, "is given more than once");
    found = entry.value;
  }
  return found;
}

// A number counts as its digits.
std::optional<std::string> text(simdjson::dom::object object, Names field) {
  const auto value = find(object, field);
  if (!value) return std::nullopt;
  return value->is_string() ? std::string(trim(value->get_string().value())) : simdjson::minify(*value);
}

template <class Parse>
auto parsed(simdjson::dom::object object, Names field, const Parse& parse, std::string_view kind) {
  const std::optional<std::string> given = text(object, field);
  auto value = given ? parse(*given) : std::nullopt;
  if (given && !value) refuse(field, fmt::format("is not {}", kind));
  return value;
}

}  // namespace

ChainInfo read_chain_info(std::string_view json) {
  simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (parser.parse(simdjson::padded_string(trim(json))).get(object) != simdjson::SUCCESS)
    throw UsageError("the chain's description is not a JSON object");
  const auto hex = [&](Names field) { return parsed(object, field, parse_hex, "hex"); };
  const auto number = [&](Names field) { return parsed(object, field, parse_number, "a whole number"); };

  ChainInfo info;  // GCC 12 frees members twice if a designated initialiser throws
  info.hash = hex({"hash", "chain_hash"});
  info.period = number({"period"});
  info.genesis_time = number({"genesis_time"});
  if (info.period > UINT32_MAX) refuse({"period"}, "is too long");
  info.chain.public_key = hex({"public_key"}).value_or(Bytes());
  if (info.chain.public_key.empty()) refuse({"public_key"}, "is missing");
  info.chain.group_hash = hex({"grouphash", "genesis_seed"}).value_or(Bytes());
  if (const std::string scheme = text(object, {"schemeid", "scheme"}).value_or(""); !scheme.empty())
    info.chain.scheme = scheme;
  const auto metadata = find(object, {"metadata"});
  const simdjson::dom::object holder =
      metadata && metadata->is_object() ? metadata->get_object().value() : object;
  info.beacon_id = text(holder, {"beaconid", "beacon_id"}).value_or("");
  return info;
}

}  // namespace pairslice::host
