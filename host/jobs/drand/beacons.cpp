// `drand`: what a chain's beacons sign.
#include <fmt/format.h>

#include <algorithm>

#include "core/curve/bls12_381/curve.hpp"
#include "core/curve/bn254/curve.hpp"
#include "host/backend/registry.hpp"
#include "host/jobs/common/validate.hpp"
#include "host/jobs/drand/jobs.hpp"
#include "host/jobs/drand/rounds.hpp"
#include "host/jobs/signature/claims.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

struct BeaconScheme {
  std::string_view id;
  std::string_view scheme;
  std::string_view tag_scheme;  // whose tag it hashes with
  bool chained;
  std::string_view curve = core::bls12_381::kName;
};

// Round 1 follows the group's hash, and needs no field to say so.
std::optional<Fault> check_previous(const Task& task, const std::vector<Bytes>& fields,
                                    const Bytes& previous) {
  const std::uint64_t round = from_big_endian(fields[kRound]);
  if (previous.empty()) {
    return task.schema.fault(
        kPreviousSignature, Reason::kMissingField,
        round > 1 ? fmt::format("give it, or put round {} just before this record", round - 1) : "");
  }
  if (round != 1 && previous.size() != fields[kBeaconSignature].size())
    return task.schema.fault(kPreviousSignature, Reason::kBadLength, "it must be as long as the signature");
  return std::nullopt;
}

void borrow_previous(const Record& before, Record& record) {
  const auto has_both = [](const Record& beacon) {
    return beacon.fields.size() > kBeaconSignature && beacon.fields[kRound].size() == kNumberBytes;
  };
  if (record.fault || !has_both(before) || !has_both(record)) return;
  if (record.fields.size() == kPreviousSignature) record.fields.emplace_back();
  const std::uint64_t round = from_big_endian(record.fields[kRound]);
  if (round < 2 || from_big_endian(before.fields[kRound]) != round - 1 ||
      !record.fields[kPreviousSignature].empty() ||
      before.fields[kBeaconSignature].size() != record.fields[kBeaconSignature].size())
    return;
  record.fields[kPreviousSignature] = before.fields[kBeaconSignature];
  record.borrows = true;
}

const BeaconScheme& beacon_scheme(const Job& job) {
  if (!job.chain) throw UsageError("beacons need a chain");
  const Chain& chain = *job.chain;
  static constexpr std::array<BeaconScheme, 5> kSchemes{
      {{"pedersen-bls-chained", "min-pk-nul", "min-pk-nul", true},
       {"pedersen-bls-unchained", "min-pk-nul", "min-pk-nul", false},
       {"bls-unchained-on-g1", "min-sig-nul", "min-pk-nul", false},
       {"bls-unchained-g1-rfc9380", "min-sig-nul", "min-sig-nul", false},
       {"bls-bn254-unchained-on-g1", "min-sig-nul", "min-sig-nul", false, core::bn254::kName}}};
  const auto* const found = std::ranges::find(kSchemes, chain.scheme, &BeaconScheme::id);
  if (found == kSchemes.end())
    throw UsageError(fmt::format("the chain's scheme '{}' is not one of drand's five", chain.scheme));
  return *found;
}

// The chain's public key, decoded and checked.
Table decode_key(const Chain& chain, const core::Group& group) {
  Table parsed(group.decode.input_words.at(0), 1);
  Table key(group.generator.size(), 1);
  if (chain.public_key.size() == group.codec().bytes &&
      group.codec().parse(chain.public_key, parsed[0]) == core::PointStatus::kFinite) {
    const core::InputPort in = parsed.all().port;
    const core::OutputPort out = key.output();
    cpu_backends().front()->run(group.decode, {&in, &out, 0, 1, 0});
  }
  if (group.status(key[0]) != core::PointStatus::kFinite)
    throw UsageError(fmt::format("the chain's public_key is not a valid key of {} bytes for {}",
                                 group.codec().bytes, chain.scheme));
  return key;
}

class BeaconTask final : public VerifyingTask {
 public:
  explicit BeaconTask(const Setup& setup)
      : VerifyingTask(setup, beacon_scheme(setup.job).scheme),
        chain_(job.chain.value()),
        chained_(beacon_scheme(job).chained),
        key_(decode_key(chain_, scheme.keys())) {
    tag = Scheme(curve, beacon_scheme(job).tag_scheme).tag();
    if (chained_) schema.follow = borrow_previous;
  }

  static Schema describe(bool /*prime*/) {
    constexpr FieldSpec kRoundField{"round", FieldType::kNumber, kNumberBytes};
    constexpr FieldSpec kRandomnessField{"randomness", FieldType::kBytes, 32, true};
    return {.inputs = {kRoundField,
                       kSignatureField,
                       {"previous_signature", FieldType::kBytes, 0, true},
                       kRandomnessField},
            .compressed_only = true,
            .outputs = {kRoundField, kRandomnessField},
            .passing = Status::kValid};
  }

  [[nodiscard]] std::unique_ptr<History> open_history(const History::Owns& owns) const override {
    return chained_ ? open_beacon_history(chain_, owns) : nullptr;
  }
  [[nodiscard]] std::unique_ptr<Summary> open_summary() const override { return open_round_summary(); }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    settings["--chain"] =
        fmt::format("{} {} {}", chain_.scheme, to_hex(chain_.public_key), to_hex(chain_.group_hash));
    return settings;
  }

  [[nodiscard]] std::vector<Alternative> alternatives(const std::vector<Record>& failures) const override {
    std::vector<Alternative> others;
    for (const NamedChain& known : chains()) {
      Job other = job;
      other.curve.clear();
      other.chain = known.chain;
      // Only BN254's signatures have 64 bytes, and its programs take time to record.
      const auto fits = [&](const Record& record) {
        return record.fields.size() > kBeaconSignature &&
               (record.fields[kBeaconSignature].size() == 64) ==
                   (beacon_scheme(other).curve == core::bn254::kName);
      };
      if (known.chain.public_key != chain_.public_key && std::ranges::any_of(failures, fits))
        others.push_back({other, fmt::format("on the chain {}", known.name)});
    }
    return others;
  }

 private:
  void run(Batch& batch) const override {
    validate_lazily(batch, [&](Validated& valid) { judge(batch, valid); });
  }

  void judge(Batch& batch, Validated& valid) const {
    Membership key(batch.runner, scheme.keys(), key_);
    Claims claims{batch, key, valid.members_of(scheme.signatures())};
    for (const Accepted& record : valid.records) {
      const std::vector<Bytes>& fields = batch.records[record.index].fields;
      Result& result = batch.results[record.index];
      const bool first = from_big_endian(fields[kRound]) == 1;
      Bytes previous = chained_ ? fields[kPreviousSignature] : Bytes();
      if (chained_ && first && previous.empty()) previous = chain_.group_hash;
      if (chained_) result.fault = check_previous(batch.task, fields, previous);
      if (result.fault) continue;
      result.status = Status::kInvalid;
      result.values = beacon_values(chain_, batch.records[record.index]);
      if (!fields[kRandomness].empty() && fields[kRandomness] != result.values[kRandomnessValue]) {
        result.detail = "randomness is not the hash of the signature";
      } else if (chained_ && first && !chain_.group_hash.empty() && previous != chain_.group_hash) {
        result.detail = "round 1 must follow the chain's groupHash";
      } else if (!record.fields[kBeaconSignature].infinity) {
        const auto digest = digest_of(scheme.signatures().hash, {previous, fields[kRound]});
        const RowIndex message = claims.message({digest.begin(), digest.end()});
        claims.all.push_back({record.index, record.fields[kBeaconSignature].row, {{0, message}}});
      }
    }
    give_verdicts(claims, batch.results);
    for (const Accepted& record : valid.records) {
      Result& result = batch.results[record.index];
      if (!chained_) result.values.resize(result.status == Status::kValid ? 2 : 1);
      if (batch.records[record.index].borrows && result.status == Status::kInvalid && result.detail.empty())
        result.detail =
            "its previous_signature was taken from the record before it, which may be the bad one";
    }
  }

  const Chain& chain_;
  bool chained_;
  Table key_;
};

}  // namespace

constinit const JobType kBeaconJob{Operation::kBeacon, "drand",
                                   [](const Job& job) { return beacon_scheme(job).curve; },
                                   BeaconTask::describe, open_as<BeaconTask>};

}  // namespace pairslice::host
