#include "host/jobs/beacon_chain/signers.hpp"

#include <fmt/format.h>

#include <utility>

namespace pairslice::host::beacon {
namespace {

constexpr std::string_view kNobody = "no bit is set";

void blame_signers(Signing& signing, Reason reason, std::string detail) {
  if (!signing.fault) signing.fault = {reason, std::string(signing.signers_field), 0, std::move(detail)};
}

bool is_set(const Bytes& bits, std::size_t i) { return (bits[i / 8] >> i % 8 & 1) != 0; }

}  // namespace

std::vector<std::uint64_t> set_bits(const Bytes& bits) {
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = 0; i < 8 * bits.size(); ++i) {
    if (is_set(bits, i)) numbers.push_back(i);
  }
  return numbers;
}

void add_validator(const BeaconContext& context, std::uint64_t index, Signing& signing) {
  if (const std::optional<KeyPlace> place = context.validators.find(index)) {
    signing.places.push_back(*place);
  } else if (!signing.fault) {
    blame_signers(signing, Reason::kMissingContext, fmt::format("validator {} is not in --keys", index));
  }
}

void add_listed(const BeaconContext& context, const JsonNode& indices, Signing& signing) {
  if (indices.size == 0) blame_signers(signing, Reason::kBadLength, "the list is empty");
  std::optional<std::uint64_t> before;
  for (const JsonNode& element : indices) {
    const std::uint64_t index = number_of(element, signing.signers_field);
    if (std::exchange(before, index) >= index) signing.flaw = "the indices do not strictly rise";
    add_validator(context, index, signing);
  }
}

void add_attesters(const BeaconContext& context, std::uint64_t slot,
                   const std::vector<std::uint64_t>& indices, const Bytes& bits, Signing& signing) {
  std::vector<const std::vector<std::uint64_t>*> committees;
  std::size_t members = 0;
  for (const std::uint64_t index : indices) {
    const auto found = context.committees.find({slot, index});
    if (found == context.committees.end()) {
      return blame_signers(signing, Reason::kMissingContext,
                           fmt::format("committee {} of slot {} is not in --committees", index, slot));
    }
    committees.push_back(&found->second);
    members += found->second.size();
  }
  if (count_bits(bits) != members) {
    return blame_signers(signing, Reason::kBadLength,
                         fmt::format("it has {} bits, for {} members", count_bits(bits), members));
  }
  for (std::size_t bit = 0; const std::vector<std::uint64_t>* const committee : committees) {
    for (const std::uint64_t validator : *committee) {
      if (is_set(bits, bit++)) add_validator(context, validator, signing);
    }
  }
  if (signing.places.empty()) signing.flaw = kNobody;
}

void add_sync_members(const BeaconContext& context, std::uint64_t period, const Bytes& bits,
                      Signing& signing) {
  const auto found = context.sync_committees.find(period);
  if (found == context.sync_committees.end()) {
    return blame_signers(signing, Reason::kMissingContext,
                         fmt::format("period {} is not in --sync-committees", period));
  }
  const BeaconContext::SyncCommittee& committee = found->second;
  for (const std::uint64_t member : set_bits(bits)) {
    committee.keys.empty() ? add_validator(context, committee.validators[member], signing)
                           : signing.places.push_back(committee.keys[member]);
  }
  if (signing.places.empty()) signing.flaw = kNobody;
}

}  // namespace pairslice::host::beacon
