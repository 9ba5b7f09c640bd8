// Finds the signatures of a record: what each signs, and who must have signed it.
#pragma once

#include <bitset>

#include "host/io/schema.hpp"
#include "host/jobs/beacon_chain/context.hpp"
#include "host/jobs/beacon_chain/ssz.hpp"

namespace pairslice::host::beacon {

// In the order in which a block's are checked.
enum Part : std::uint8_t {
  kProposer,
  kRandao,
  kProposerSlashings,
  kAttesterSlashings,
  kAttestations,
  kExits,
  kSyncAggregate,
  kBlsChanges,
  kPartCount
};
inline constexpr std::array<std::string_view, kPartCount> kPartNames{
    "proposer",     "randao",          "proposer_slashings", "attester_slashings",
    "attestations", "voluntary_exits", "sync_aggregate",     "bls_to_execution_changes"};

// What a job's options say about its records. Any thread may use it.
struct Rules {
  // Throws UsageError.
  Rules(const BeaconOptions& options, bool in_base64);

  Schedule schedule;
  std::shared_ptr<const BeaconContext> context;
  std::bitset<kPartCount> parts;
  Fork exit_fork;  // of the block that would hold an exit that comes alone
  bool base64;
  PairHasher hasher = choose_pair_hasher();
  // The roots of ForkData: for each fork, and then for builders.
  std::array<Bytes, kNoFork + 1> fork_roots;
};

struct Signing {
  std::string part;  // empty outside a block
  std::string_view signers_field, signature_field;
  Bytes signature;
  MerkleForest::Node node;  // of the signed bytes
  Bytes message = {};       // its value, once it is hashed
  Bytes key = {};           // one that the record holds, or else:
  std::vector<KeyPlace> places = {};
  std::optional<Fault> fault = {};  // in its signers
  std::string_view flaw = {};       // why it is invalid, whatever its signature
  bool holds_unchecked = false;     // It is a block's sync aggregate with no bit set, and infinity.
};

struct SignedObject {
  std::string_view kind;       // empty if it is not known
  std::optional<Fault> fault;  // If it has one, it has no signings.
  std::vector<Signing> signings;
};

// A record's members, from which the reader joins its text.
std::vector<FieldSpec> record_members();
std::vector<std::string_view> kind_names();

// `schema` tells a record from a wrapper. The messages are complete on return.
std::vector<SignedObject> read_objects(const Rules& rules, const Schema& schema,
                                       std::span<const std::string_view> texts);

}  // namespace pairslice::host::beacon
