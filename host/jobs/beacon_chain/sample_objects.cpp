#include "host/jobs/beacon_chain/sample_objects.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "host/jobs/beacon_chain/containers.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host::beacon {
namespace {

constexpr std::uint64_t kSampleSlots = 32;
constexpr std::uint64_t kSampleCommittees = 4;  // in each slot
constexpr std::uint64_t kSampleMembers = 128;

// The first of those that attestations are for. Blocks and updates come one slot later.
std::uint64_t first_sample_slot(const Schedule& schedule) {
  return (schedule[kFulu].epoch + 1) * kSlotsInEpoch;
}

std::string hex_string(const Bytes& bytes) { return "\"0x" + to_hex(bytes) + "\""; }
std::string number_string(std::uint64_t number) { return fmt::format("\"{}\"", number); }

// Draws any value of a layout: its lists are empty, and the members that are fixed by name have those values.
class Drafter {
 public:
  explicit Drafter(std::mt19937_64& random) : random_(random) {}

  Bytes bytes(std::size_t size) {
    Bytes drawn(size);
    for (std::size_t i = 0; i < size; i += kNumberBytes)
      std::copy_n(big_endian(random_()).begin(), std::min(kNumberBytes, size - i), &drawn[i]);
    return drawn;
  }

  // All but one in 32 are set, and the first always.
  Bytes nearly_full(std::size_t bits) {
    Bytes drawn(bits / 8);
    for (std::size_t i = 0; i < bits; ++i) drawn[i / 8] |= (i == 0 || random_() % 32 != 0 ? 1 : 0) << i % 8;
    return drawn;
  }

  std::map<std::string_view, std::string> members(const Layout& layout) {
    std::map<std::string_view, std::string> all;
    for (const Member& member : layout.members) {
      if (!member.is_in(kFulu) || member.rival) continue;
      all[member.name] = fixed.contains(member.name) ? fixed.at(member.name) : value(member.type);
    }
    return all;
  }

  std::string value(const Type& type) {
    if (type == containers().signature) return "\"0x" + std::string(2 * type->size, kUnsignedDigit) + "\"";
    if (type->kind == Layout::Kind::kNumber) return number_string(random_() >> 40);
    if (type->kind == Layout::Kind::kList) return "[]";
    if (type->kind != Layout::Kind::kContainer) return hex_string(bytes(type->size));
    std::map<std::string_view, std::string> all = members(*type);
    std::string text;
    for (const Member& member : type->members) {
      if (const auto own = all.extract(member.name))
        text += fmt::format("{}\"{}\":{}", text.empty() ? "" : ",", own.key(), own.mapped());
    }
    return "{" + text + "}";
  }

  // Of all committees of the slot.
  void fix_votes() {
    Bytes bits = nearly_full(kSampleCommittees * kSampleMembers);
    bits.push_back(1);
    fixed["aggregation_bits"] = hex_string(bits);
    fixed["committee_bits"] = hex_string({(1 << kSampleCommittees) - 1, 0, 0, 0, 0, 0, 0, 0});
    fixed["index"] = number_string(0);
  }

  // As many and as long as on mainnet: most are short, and a few carry much data.
  void fix_body() {
    constexpr std::size_t kTransactionBytes = 100'000;
    std::vector<std::string> list;
    for (int i = 0; i < 8; ++i) {
      fix_votes();
      list.push_back(value(containers().attestation));
    }
    fixed["attestations"] = fmt::format("[{}]", fmt::join(std::exchange(list, {}), ","));
    for (std::size_t left = kTransactionBytes; left != 0;) {
      const std::size_t most = random_() % 16 == 0 ? 6000 : 500;
      const std::size_t size = std::min(left, 110 + random_() % most);
      list.push_back(hex_string(bytes(size)));
      left -= size;
    }
    fixed["transactions"] = fmt::format("[{}]", fmt::join(list, ","));
  }

  std::map<std::string_view, std::string> fixed;

 private:
  std::mt19937_64& random_;
};

}  // namespace

std::uint64_t sample_secret(std::uint64_t validator) {
  return from_big_endian(
      std::span<const std::uint8_t>(sha256(fmt::format("PAIRSLICE-SAMPLE validator {}", validator)))
          .first(kNumberBytes));
}

// An odd step passes through all validators before it repeats one.
std::shared_ptr<const BeaconContext> sample_committees(const Schedule& schedule) {
  const auto context = std::make_shared<BeaconContext>();
  const Bytes no_key(context->keys.group().codec().bytes);
  for (std::uint64_t i = 0; i < kSampleValidators; ++i) context->validators.add(i, context->keys.add(no_key));
  context->validators.seal(context->keys);
  context->seal();
  const auto walk = [](std::uint64_t slot, std::uint64_t from, std::size_t count) {
    std::vector<std::uint64_t> validators(count);
    for (std::uint64_t& validator : validators)
      validator = (slot + from++ * (2 * slot + 777)) % kSampleValidators;
    return validators;
  };
  for (std::uint64_t slot = first_sample_slot(schedule); slot < first_sample_slot(schedule) + kSampleSlots;
       ++slot) {
    for (std::uint64_t index = 0; index < kSampleCommittees; ++index)
      context->committees[{slot, index}] = walk(slot, index * kSampleMembers, kSampleMembers);
    const std::uint64_t period = (slot + 1) / kSlotsInPeriod;
    context->sync_committees[period].validators = walk(period, 0, kSyncCommitteeSize);
  }
  return context;
}

std::map<std::string_view, std::string> draw_object(std::string_view kind, const Schedule& schedule,
                                                    const BeaconContext& context, const Bytes& own_key,
                                                    std::mt19937_64& random) {
  const Containers& types = containers();
  const std::uint64_t slot = first_sample_slot(schedule) + random() % kSampleSlots;
  Drafter drafter(random);
  auto& fixed = drafter.fixed;
  fixed["slot"] = number_string(slot);
  fixed["epoch"] = number_string(slot / kSlotsInEpoch);
  fixed["sync_committee_bits"] = hex_string(drafter.nearly_full(kSyncCommitteeSize));
  for (const char* const name : {"proposer_index", "validator_index", "attester_index"})
    fixed[name] = number_string(random() % kSampleValidators);
  for (const char* const name : {"pubkey", "from_bls_pubkey", "builder_pubkey"})
    fixed[name] = hex_string(own_key);

  if (kind == "single-attestation") return drafter.members(*types.single_attestation);
  if (kind == "attestation") {
    drafter.fix_votes();
    return drafter.members(*types.attestation);
  }
  if (kind == "indexed-attestation") {
    std::vector<std::uint64_t> indices = context.committees.at({slot, 0});
    std::ranges::sort(indices);
    fixed["attesting_indices"] = fmt::format("[\"{}\"]", fmt::join(indices, "\",\""));
    return drafter.members(*types.indexed_attestation);
  }
  if (kind == "light-client-update") {
    return {{"attested_header", "{\"beacon\":" + drafter.value(types.header) + "}"},
            {"sync_aggregate", drafter.value(types.sync_aggregate)},
            {"signature_slot", number_string(slot + 1)}};
  }
  if (kind == "block") {
    drafter.fix_body();
    fixed["slot"] = number_string(slot + 1);
  }
  const std::map<std::string_view, const Type*> messages{{"header", &types.header},
                                                         {"block", &types.block},
                                                         {"exit", &types.exit},
                                                         {"bls-change", &types.bls_change},
                                                         {"registration", &types.registration},
                                                         {"bid-trace", &types.bid_trace},
                                                         {"builder-bid", &types.builder_bid}};
  return {{"message", drafter.value(*messages.at(kind))}, {"signature", drafter.value(types.signature)}};
}

}  // namespace pairslice::host::beacon
