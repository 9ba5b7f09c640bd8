// The containers of ethereum/consensus-specs under the mainnet preset, and of ethereum/builder-specs. A
// member names the fork that brought it, and the one that took it away.
#include "host/jobs/beacon_chain/containers.hpp"

#include "core/ir/lasting.hpp"

namespace pairslice::host::beacon {
namespace {

Type scalar(Layout::Kind kind, std::size_t size) { return std::make_shared<Layout>(Layout{kind, size}); }
Type bytes(std::size_t size) { return scalar(Layout::Kind::kBytes, size); }
Type list(Type element, std::size_t limit) {
  return std::make_shared<Layout>(Layout{Layout::Kind::kList, limit, std::move(element)});
}
Type container(std::vector<Member> members) {
  return std::make_shared<Layout>(Layout{.kind = Layout::Kind::kContainer, .members = std::move(members)});
}

}  // namespace

Containers::Containers() : root(bytes(32)), signature(bytes(96)) {
  using enum Layout::Kind;
  constexpr std::size_t kCommittee = 2048;
  constexpr std::size_t kSlotsCommittees = 64 * kCommittee;
  const Type u64 = scalar(kNumber, 8);
  const Type u256 = scalar(kNumber, 32);
  const Type address = bytes(20);
  const Type key = bytes(48);
  const Type commitments = list(bytes(48), 4096);
  const auto signed_one = [&](const Type& message) {
    return container({{"message", message}, {"signature", signature}});
  };

  header = container({{"slot", u64},
                      {"proposer_index", u64},
                      {"parent_root", root},
                      {"state_root", root},
                      {"body_root", root}});
  const Type checkpoint = container({{"epoch", u64}, {"root", root}});
  attestation_data = container({{"slot", u64},
                                {"index", u64},
                                {"beacon_block_root", root},
                                {"source", checkpoint},
                                {"target", checkpoint}});
  attestation = container({{"aggregation_bits", scalar(kBitList, kCommittee), kPhase0, kElectra},
                           {"aggregation_bits", scalar(kBitList, kSlotsCommittees), kElectra},
                           {"data", attestation_data},
                           {"signature", signature},
                           {"committee_bits", bytes(8), kElectra}});
  // Its committee_index is neither signed nor checked, and nothing uses the root of the whole.
  single_attestation =
      container({{"attester_index", u64}, {"data", attestation_data}, {"signature", signature}});
  indexed_attestation = container({{"attesting_indices", list(u64, kCommittee), kPhase0, kElectra},
                                   {"attesting_indices", list(u64, kSlotsCommittees), kElectra},
                                   {"data", attestation_data},
                                   {"signature", signature}});
  exit = container({{"epoch", u64}, {"validator_index", u64}});
  bls_change =
      container({{"validator_index", u64}, {"from_bls_pubkey", key}, {"to_execution_address", address}});
  sync_aggregate = container(
      {{"sync_committee_bits", bytes(kSyncCommitteeSize / 8)}, {"sync_committee_signature", signature}});

  const auto payload = [&](Member transactions, Member withdrawals) {
    return container({{"parent_hash", root},
                      {"fee_recipient", address},
                      {"state_root", root},
                      {"receipts_root", root},
                      {"logs_bloom", bytes(256)},
                      {"prev_randao", root},
                      {"block_number", u64},
                      {"gas_limit", u64},
                      {"gas_used", u64},
                      {"timestamp", u64},
                      {"extra_data", scalar(kByteList, 32)},
                      {"base_fee_per_gas", u256},
                      {"block_hash", root},
                      std::move(transactions),
                      std::move(withdrawals),
                      {"blob_gas_used", u64, kDeneb},
                      {"excess_blob_gas", u64, kDeneb}});
  };
  const Type withdrawal =
      container({{"index", u64}, {"validator_index", u64}, {"address", address}, {"amount", u64}});
  const Type whole_payload = payload({"transactions", list(scalar(kByteList, 1 << 30), 1 << 20)},
                                     {"withdrawals", list(withdrawal, 16), kCapella});
  const Type payload_header = payload({"transactions_root", root}, {"withdrawals_root", root, kCapella});

  std::vector<Member> deposit_data{
      {"pubkey", key}, {"withdrawal_credentials", root}, {"amount", u64}, {"signature", signature}};
  const Type deposit = container(
      {{"proof", std::make_shared<Layout>(Layout{kVector, 33, root})}, {"data", container(deposit_data)}});
  deposit_data.push_back({"index", u64});
  const Type requests = container(
      {{"deposits", list(container(deposit_data), 8192)},
       {"withdrawals",
        list(container({{"source_address", address}, {"validator_pubkey", key}, {"amount", u64}}), 16)},
       {"consolidations",
        list(container({{"source_address", address}, {"source_pubkey", key}, {"target_pubkey", key}}), 2)}});

  const Type proposer_slashing =
      container({{"signed_header_1", signed_one(header)}, {"signed_header_2", signed_one(header)}});
  const Type attester_slashing =
      container({{"attestation_1", indexed_attestation}, {"attestation_2", indexed_attestation}});
  const Type body = container(
      {{"randao_reveal", signature},
       {"eth1_data", container({{"deposit_root", root}, {"deposit_count", u64}, {"block_hash", root}})},
       {"graffiti", root},
       {"proposer_slashings", list(proposer_slashing, 16)},
       {"attester_slashings", list(attester_slashing, 2), kPhase0, kElectra},
       {"attester_slashings", list(attester_slashing, 1), kElectra},
       {"attestations", list(attestation, 128), kPhase0, kElectra},
       {"attestations", list(attestation, 8), kElectra},
       {"deposits", list(deposit, 16)},
       {"voluntary_exits", list(signed_one(exit), 16)},
       {"sync_aggregate", sync_aggregate, kAltair},
       {"execution_payload", whole_payload, kBellatrix},
       {"execution_payload_header", payload_header, kBellatrix, kNoFork, true},
       {"bls_to_execution_changes", list(signed_one(bls_change), 16), kCapella},
       {"blob_kzg_commitments", commitments, kDeneb},
       {"execution_requests", requests, kElectra}});
  block = container(
      {{"slot", u64}, {"proposer_index", u64}, {"parent_root", root}, {"state_root", root}, {"body", body}});

  registration =
      container({{"fee_recipient", address}, {"gas_limit", u64}, {"timestamp", u64}, {"pubkey", key}});
  bid_trace = container({{"slot", u64},
                         {"parent_hash", root},
                         {"block_hash", root},
                         {"builder_pubkey", key},
                         {"proposer_pubkey", key},
                         {"proposer_fee_recipient", address},
                         {"gas_limit", u64},
                         {"gas_used", u64},
                         {"value", u256}});
  builder_bid = container({{"header", payload_header},
                           {"blob_kzg_commitments", commitments, kDeneb},
                           {"execution_requests", requests, kElectra},
                           {"value", u256},
                           {"pubkey", key}});
}

const Containers& containers() {
  return core::lasting([] { return Containers(); });
}

}  // namespace pairslice::host::beacon
