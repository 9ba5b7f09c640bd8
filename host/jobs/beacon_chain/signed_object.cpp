#include "host/jobs/beacon_chain/signed_object.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/io/slots.hpp"
#include "host/jobs/beacon_chain/containers.hpp"
#include "host/jobs/beacon_chain/signers.hpp"
#include "host/util/crypto.hpp"
#include "host/util/number.hpp"

namespace pairslice::host::beacon {
namespace {

// The four bytes of each, as a big-endian number.
enum class Domain : std::uint32_t {
  kProposer = 0x00000000,
  kAttester = 0x01000000,
  kRandao = 0x02000000,
  kExit = 0x04000000,
  kSyncCommittee = 0x07000000,
  kBlsChange = 0x0a000000,
  kBuilder = 0x00000001,
};

constexpr Fork kLastFork = static_cast<Fork>(kNoFork - 1);

// Reads one record. Each function for a kind also serves for that kind inside a block.
class ObjectReader {
 public:
  ObjectReader(const Rules& rules, MerkleForest& forest, std::vector<Signing>& signings)
      : rules_(rules),
        context_(*rules.context),
        forest_(forest),
        ssz_(forest, rules.base64),
        signings_(signings) {}

  void header(const JsonNode& record) {
    const JsonNode& message = member_of(record, "message");
    const Node root = ssz_.root(*types_.header, message, "message", kPhase0);
    by_validator(message, "proposer_index",
                 add(record, root, Domain::kProposer, fork_of_slot(number_at(message, "slot"))));
  }

  void attestation(const JsonNode& record) {
    const bool joins = record.find("committee_bits") != nullptr;
    Signing& signing = vote(types_.attestation, record, joins ? kElectra : kPhase0, "aggregation_bits");
    const JsonNode& data = member_of(record, "data");
    add_attesters(
        context_, number_at(data, "slot"),
        joins ? set_bits(bytes_at(record, "committee_bits")) : std::vector{number_at(data, "index")},
        bytes_at(record, "aggregation_bits"), signing);
  }

  void single_attestation(const JsonNode& record) {
    by_validator(record, "attester_index", vote(types_.single_attestation, record, kLastFork, {}));
  }

  void indexed_attestation(const JsonNode& record) {
    Signing& signing = vote(types_.indexed_attestation, record, kLastFork, "attesting_indices");
    add_listed(context_, member_of(record, "attesting_indices"), signing);
  }

  // From Deneb on, exits are signed under Capella's version for good (EIP-7044).
  void exit(const JsonNode& record) {
    const JsonNode& message = member_of(record, "message");
    const Node root = ssz_.root(*types_.exit, message, "message", kPhase0);
    const Fork block = block_.value_or(rules_.exit_fork);
    const Fork fork =
        block >= kDeneb ? kCapella : rules_.schedule.signing_fork(block, number_at(message, "epoch"));
    by_validator(message, "validator_index", add(record, root, Domain::kExit, fork));
  }

  void bls_change(const JsonNode& record) {
    by_own_key(record, types_.bls_change, kPhase0, "from_bls_pubkey", Domain::kBlsChange);
  }
  void registration(const JsonNode& record) {
    by_own_key(record, types_.registration, kPhase0, "pubkey", Domain::kBuilder);
  }
  void bid_trace(const JsonNode& record) {
    by_own_key(record, types_.bid_trace, kPhase0, "builder_pubkey", Domain::kBuilder);
  }

  void builder_bid(const JsonNode& record) {
    const JsonNode& message = member_of(record, "message");
    const Fork layout = message.find("execution_requests") != nullptr                      ? kElectra
                        : message.find("blob_kzg_commitments") != nullptr                  ? kDeneb
                        : member_of(message, "header").find("withdrawals_root") != nullptr ? kCapella
                                                                                           : kBellatrix;
    by_own_key(record, types_.builder_bid, layout, "pubkey", Domain::kBuilder);
  }

  void update(const JsonNode& record) {
    const JsonNode& attested = member_of(record, "attested_header");
    const Node root = attested.find("beacon") != nullptr
                          ? ssz_.root_at(types_.header, attested, "beacon", kPhase0)
                          : ssz_.root(*types_.header, attested, "attested_header", kPhase0);
    ssz_.root_at(types_.sync_aggregate, record, "sync_aggregate", kPhase0);
    sync_aggregate(member_of(record, "sync_aggregate"), root, number_at(record, "signature_slot"));
  }

  void block(const JsonNode& record) {
    const JsonNode& message = member_of(record, "message");
    const std::uint64_t slot = number_at(message, "slot");
    const Fork fork = fork_of_slot(slot);
    block_ = fork;
    const Node root = ssz_.root(*types_.block, message, "message", fork);
    ssz_.root_at(types_.signature, record, "signature", fork);
    const JsonNode& body = member_of(message, "body");

    if (begin(kProposer)) by_validator(message, "proposer_index", add(record, root, Domain::kProposer, fork));
    if (begin(kRandao)) {
      by_validator(
          message, "proposer_index",
          add(body, ssz_.root_of_number(slot / kSlotsInEpoch), Domain::kRandao, fork, "randao_reveal"));
    }
    each(body, kProposerSlashings, &ObjectReader::header, {"signed_header_1", "signed_header_2"});
    each(body, kAttesterSlashings, &ObjectReader::indexed_attestation, {"attestation_1", "attestation_2"});
    each(body, kAttestations, &ObjectReader::attestation);
    each(body, kExits, &ObjectReader::exit);
    if (fork >= kAltair && begin(kSyncAggregate))
      sync_aggregate(member_of(body, "sync_aggregate"),
                     ssz_.root_at(types_.root, message, "parent_root", fork), slot);
    if (fork >= kCapella) each(body, kBlsChanges, &ObjectReader::bls_change);
  }

 private:
  using Node = MerkleForest::Node;

  [[nodiscard]] Bytes bytes_at(const JsonNode& object, std::string_view name) const {
    return ssz_.bytes_of(member_of(object, name), name);
  }
  [[nodiscard]] Fork fork_of_epoch(std::uint64_t epoch) const {
    return block_ ? rules_.schedule.signing_fork(*block_, epoch) : rules_.schedule.fork_at(epoch);
  }
  [[nodiscard]] Fork fork_of_slot(std::uint64_t slot) const { return fork_of_epoch(slot / kSlotsInEpoch); }

  // The signed bytes are the hash of the object's root and of the domain: its type, and 28 bytes of
  // ForkData's root.
  Signing& add(const JsonNode& holder, Node root, Domain type, Fork fork,
               std::string_view field = "signature") {
    constexpr std::size_t kSignatureBytes = 96;
    Bytes signature = bytes_at(holder, field);
    if (signature.size() != kSignatureBytes) {
      refuse(Reason::kBadLength, field,
             fmt::format("it must be a compressed point of {} bytes, not {}", kSignatureBytes,
                         signature.size()));
    }
    MerkleForest::Hash domain{};
    for (std::size_t i = 0; i < sizeof type; ++i)
      domain.at(i) = static_cast<std::uint8_t>(static_cast<std::uint32_t>(type) >> (24 - 8 * i));
    const Bytes& fork_root = rules_.fork_roots.at(type == Domain::kBuilder ? kNoFork : fork);
    std::copy_n(fork_root.begin(), domain.size() - sizeof type, domain.begin() + sizeof type);
    return signings_.emplace_back(
        Signing{part_, {}, field, std::move(signature), forest_.parent(root, forest_.leaf(domain))});
  }

  void by_validator(const JsonNode& object, std::string_view field, Signing& signing) const {
    signing.signers_field = field;
    add_validator(context_, number_at(object, field), signing);
  }

  // These are signed under the genesis version.
  void by_own_key(const JsonNode& record, const Type& type, Fork layout, std::string_view field,
                  Domain domain) {
    const JsonNode& message = member_of(record, "message");
    Signing& signing = add(record, ssz_.root(*type, message, "message", layout), domain, kPhase0);
    signing.signers_field = field;
    signing.key = bytes_at(message, field);
  }

  // A block has checked its own.
  Signing& vote(const Type& type, const JsonNode& record, Fork layout, std::string_view signers_field) {
    if (!block_) ssz_.root(*type, record, {}, layout);
    const JsonNode& data = member_of(record, "data");
    const Node root = ssz_.root(*types_.attestation_data, data, "data", layout);
    Signing& signing =
        add(record, root, Domain::kAttester, fork_of_epoch(number_at(member_of(data, "target"), "epoch")));
    signing.signers_field = signers_field;
    return signing;
  }

  // The members of this slot's committee signed in the slot before.
  void sync_aggregate(const JsonNode& aggregate, Node root, std::uint64_t slot) {
    Signing& signing = add(aggregate, root, Domain::kSyncCommittee,
                           fork_of_slot(std::max<std::uint64_t>(slot, 1) - 1), "sync_committee_signature");
    signing.signers_field = "sync_committee_bits";
    const Bytes bits = bytes_at(aggregate, signing.signers_field);
    if (!block_ || !is_all_zeros(bits))
      return add_sync_members(context_, slot / kSlotsInPeriod, bits, signing);
    Bytes infinity(signing.signature.size());
    infinity[0] = 0xC0;
    signing.holds_unchecked = signing.signature == infinity;
    if (!signing.holds_unchecked) signing.flaw = "no bit is set, and the signature is not infinity";
  }

  bool begin(Part part) {
    part_ = kPartNames.at(part);
    return rules_.parts[part];
  }

  void each(const JsonNode& body, Part part, void (ObjectReader::*read)(const JsonNode&),
            std::initializer_list<std::string_view> halves = {""}) {
    if (!rules_.parts[part]) return;
    for (std::size_t i = 0; const JsonNode& element : member_of(body, kPartNames.at(part))) {
      for (const std::string_view half : halves) {
        part_ = fmt::format("{}[{}]{}{}", kPartNames.at(part), i, half.empty() ? "" : ".", half);
        (this->*read)(half.empty() ? element : member_of(element, half));
      }
      ++i;
    }
  }

  const Rules& rules_;
  const BeaconContext& context_;
  const Containers& types_ = containers();
  MerkleForest& forest_;
  SszHasher ssz_;
  std::vector<Signing>& signings_;
  std::optional<Fork> block_;  // the fork of the block that is being read
  std::string part_;
};

struct ObjectKind {
  std::string_view name;
  std::string_view mark;
  void (ObjectReader::*read)(const JsonNode&);
  std::array<std::string_view, 3> times = {};  // the slots and epochs that must not lie in an unknown fork
};

constexpr std::array<std::string_view, 3> kTimesOfVote{"data.slot", "data.target.epoch"};
constexpr std::array<ObjectKind, 11> kObjectKinds{{
    {"header", "message.body_root", &ObjectReader::header, {"message.slot"}},
    {"block", "message.body", &ObjectReader::block, {"message.slot"}},
    {"attestation", "aggregation_bits", &ObjectReader::attestation, kTimesOfVote},
    {"single-attestation", "attester_index", &ObjectReader::single_attestation, kTimesOfVote},
    {"indexed-attestation", "attesting_indices", &ObjectReader::indexed_attestation, kTimesOfVote},
    {"exit", "message.epoch", &ObjectReader::exit, {"message.epoch"}},
    {"bls-change", "message.from_bls_pubkey", &ObjectReader::bls_change},
    {"light-client-update",
     "attested_header",
     &ObjectReader::update,
     {"signature_slot", "attested_header.beacon.slot", "attested_header.slot"}},
    {"registration", "message.fee_recipient", &ObjectReader::registration},
    {"bid-trace", "message.builder_pubkey", &ObjectReader::bid_trace, {"message.slot"}},
    {"builder-bid", "message.header", &ObjectReader::builder_bid},
}};

const JsonNode* find_path(const JsonNode& record, std::string_view path) {
  const JsonNode* node = path.empty() ? nullptr : &record;
  while (node != nullptr && !path.empty()) node = node->find(take_until(path, "."));
  return node;
}

// Text that comes through the library has not been through a reader.
const JsonNode& unwrap(const Schema& schema, const JsonNode& node) {
  if (node.value.kind != RawKind::kObject)
    refuse(Reason::kBadRecord, {}, "expected one JSON object; each element of a list is a record of its own");
  const JsonNode* held = nullptr;
  std::size_t count = 0;
  for (const JsonNode& member : node) {
    if (marks_record(schema, member.name)) return node;
    if (!member.value.is_nested() || !names_wrapper(schema, member.name)) continue;
    held = &member;
    ++count;
  }
  return count == 1 ? unwrap(schema, *held) : node;
}

const ObjectKind& kind_of(const JsonNode& record) {
  const ObjectKind* found = nullptr;
  for (const ObjectKind& kind : kObjectKinds) {
    if (find_path(record, kind.mark) == nullptr) continue;
    if (found != nullptr)
      refuse(Reason::kBadRecord, {},
             fmt::format("it has both {} and {}, which mark two kinds", found->mark, kind.mark));
    found = &kind;
  }
  if (found != nullptr) return *found;
  refuse(Reason::kBadRecord, {},
         record.find("builder_pubkey") != nullptr
             ? "the rows of a relay's data API carry no signature"
             : "this is no signed object of the beacon chain or of a builder");
}

void refuse_unknown_fork(const Schedule& schedule, const ObjectKind& kind, const JsonNode& record) {
  for (const std::string_view path : kind.times) {
    const JsonNode* const node = find_path(record, path);
    const std::optional<std::uint64_t> time = node != nullptr ? number_in(node->value) : std::nullopt;
    const BeaconFork* const fork =
        time ? schedule.unknown_at(*time / (path.ends_with("slot") ? kSlotsInEpoch : 1)) : nullptr;
    if (fork == nullptr) continue;
    refuse(Reason::kBadRecord, path.substr(path.rfind('.') + 1),
           fmt::format("it lies in the fork {}, which this release does not know", fork->name));
  }
}

const BeaconNetwork& network_of(const BeaconOptions& options) {
  if (!options.network) throw UsageError("the beacon chain's records need a network");
  return *options.network;
}

}  // namespace

Rules::Rules(const BeaconOptions& options, bool in_base64)
    : schedule(network_of(options)),
      context(options.context ? options.context : std::make_shared<BeaconContext>()),
      exit_fork(schedule.fork_at(options.at_epoch.value_or(UINT64_MAX))),
      base64(in_base64) {
  if (const BeaconFork* const fork = options.at_epoch ? schedule.unknown_at(*options.at_epoch) : nullptr)
    throw UsageError(
        fmt::format("--at-epoch lies in the fork {}, which this release does not know", fork->name));
  for (const std::string& name : options.only) {
    const auto* const found = std::ranges::find_if(kPartNames, std::bind_front(names_field, name));
    if (found == kPartNames.end())
      throw UsageError(fmt::format("unknown part '{}'; choose from {}", name, fmt::join(kPartNames, ", ")));
    parts.set(found - kPartNames.begin());
  }
  if (options.only.empty()) parts.set();
  const auto fork_root = [&](Fork fork, const Root& validators) {
    return sha256({schedule[fork].version, Bytes(sizeof(Root) - sizeof(ForkVersion)), validators});
  };
  for (std::uint8_t fork = 0; fork <= schedule.fork_at(UINT64_MAX); ++fork)
    fork_roots.at(fork) = fork_root(static_cast<Fork>(fork), network_of(options).validators_root);
  fork_roots.back() = fork_root(kPhase0, {});
}

std::vector<FieldSpec> record_members() {
  std::vector<FieldSpec> members;
  for (const std::string_view name :
       {"signature", "message", "aggregation_bits", "attester_index", "attesting_indices", "attested_header"})
    members.push_back({.name = name, .type = FieldType::kJson, .optional = !members.empty()});
  for (const std::string_view name :
       {"data", "committee_bits", "sync_aggregate", "signature_slot", "builder_pubkey"})
    members.push_back({.name = name, .type = FieldType::kJson, .optional = true, .note = true});
  return members;
}

std::vector<std::string_view> kind_names() {
  std::vector<std::string_view> all;
  all.reserve(kObjectKinds.size());
  for (const ObjectKind& kind : kObjectKinds) all.push_back(kind.name);
  return all;
}

// Small records are hashed many at once, and a large one while its nodes are still in the cache.
std::vector<SignedObject> read_objects(const Rules& rules, const Schema& schema,
                                       std::span<const std::string_view> texts) {
  constexpr std::size_t kNodesAtOnce = 4096;
  std::vector<SignedObject> objects(texts.size());
  MerkleForest forest(rules.hasher);
  JsonTree tree;
  for (std::size_t i = 0, hashed = 0; i < texts.size(); ++i) {
    SignedObject& object = objects[i];
    try {
      if (std::optional<Fault> fault = tree.parse(texts[i])) throw Refusal(std::move(*fault));
      const JsonNode& record = unwrap(schema, tree.root());
      const ObjectKind& kind = kind_of(record);
      object.kind = kind.name;
      refuse_unknown_fork(rules.schedule, kind, record);
      (ObjectReader(rules, forest, object.signings).*kind.read)(record);
    } catch (const Refusal& refusal) {
      object.fault = refusal.fault;
      object.signings.clear();
    }
    if (forest.size() < kNodesAtOnce && i + 1 < texts.size()) continue;
    forest.hash();
    for (; hashed <= i; ++hashed) {
      for (Signing& signing : objects[hashed].signings)
        signing.message.assign(forest.value(signing.node).begin(), forest.value(signing.node).end());
    }
    forest.clear();
  }
  return objects;
}

}  // namespace pairslice::host::beacon
