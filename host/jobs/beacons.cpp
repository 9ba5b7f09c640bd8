#include "host/jobs/beacons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/crypto.hpp"
#include "host/formats/number.hpp"
#include "host/jobs/claims.hpp"
#include "host/jobs/operations.hpp"
#include "host/jobs/validate.hpp"
#include "host/registry.hpp"

namespace pairslice::host {
namespace {

enum Field : std::uint8_t { kRound, kSignature, kPrevious, kRandomness };
// Of a valid beacon's result. The last two serve BeaconLinks, which removes them.
enum Value : std::uint8_t { kRoundValue, kRandomnessValue, kSignatureValue, kPreviousValue };

// Round 1 follows the group's hash, and needs no field to say so.
std::optional<Fault> settle_previous(const Task& task, std::vector<Bytes>& fields) {
  Bytes& previous = fields[kPrevious];
  const bool first = from_big_endian(fields[kRound]) == 1;
  if (first && previous.empty()) previous = task.job.chain.value().group_hash;
  if (previous.empty()) return task.schema.fault(kPrevious, Reason::kMissingField);
  if (!first && previous.size() != fields[kSignature].size())
    return task.schema.fault(kPrevious, Reason::kBadLength, "it must be as long as the signature");
  return std::nullopt;
}

}  // namespace

const BeaconScheme& beacon_scheme(const Chain& chain) {
  static constexpr std::array<BeaconScheme, 4> kSchemes{
      {{"pedersen-bls-chained", "min-pk-nul", "min-pk-nul", true},
       {"pedersen-bls-unchained", "min-pk-nul", "min-pk-nul", false},
       {"bls-unchained-on-g1", "min-sig-nul", "min-pk-nul", false},
       {"bls-unchained-g1-rfc9380", "min-sig-nul", "min-sig-nul", false}}};
  const auto* const found = std::ranges::find(kSchemes, chain.scheme, &BeaconScheme::id);
  if (found == kSchemes.end())
    throw UsageError(
        fmt::format("the chain's scheme '{}' is not one of drand's four on BLS12-381", chain.scheme));
  return *found;
}

std::vector<std::uint64_t> beacon_key(const Chain& chain, const core::Group& group) {
  Table parsed(group.decode.input_words.at(0), 1);
  std::vector<std::uint64_t> key(group.generator.size());
  if (chain.public_key.size() == group.compressed_bytes() &&
      group.parse(chain.public_key, parsed[0]) == core::PointStatus::kFinite) {
    const core::InputPort in = parsed.all().port;
    const core::OutputPort out{key.data(), key.size()};
    cpu_backends().front()->run(group.decode, {&in, &out, 0, 1, 0});
  }
  if (group.status(key) != core::PointStatus::kFinite)
    throw UsageError(
        fmt::format("the chain's public_key is not a valid compressed key for {}", chain.scheme));
  return key;
}

void run_beacons(Batch& batch) {
  const Chain& chain = batch.task.job.chain.value();
  const bool chained = beacon_scheme(chain).chained;
  Validated valid = validate(batch);
  Table key(batch.task.chain_key.size());
  key.append(batch.task.chain_key);
  Claims claims{batch, key, valid.in(batch.task.scheme.signatures())};
  for (const Accepted& record : valid.records) {
    std::vector<Bytes>& fields = batch.records[record.index].fields;
    Result& result = batch.results[record.index];
    if (!chained) fields[kPrevious].clear();
    if (chained) result.fault = settle_previous(batch.task, fields);
    if (result.fault) continue;
    result.status = Status::kInvalid;
    result.values = {fields[kRound], sha256({fields[kSignature]})};
    if (!fields[kRandomness].empty() && fields[kRandomness] != result.values[kRandomnessValue]) {
      result.detail = "randomness is not the hash of the signature";
    } else if (chained && from_big_endian(fields[kRound]) == 1 && !chain.group_hash.empty() &&
               fields[kPrevious] != chain.group_hash) {
      result.detail = "round 1 must follow the chain's groupHash";
    } else if (!record.fields[kSignature].infinity) {
      const RowIndex message = claims.message(sha256({fields[kPrevious], fields[kRound]}));
      claims.all.push_back({record.index, record.fields[kSignature].row, {{0, message}}});
    }
    if (chained) result.values.insert(result.values.end(), {fields[kSignature], fields[kPrevious]});
  }
  give_verdicts(claims, batch.results);
}

void BeaconLinks::check(std::span<Result> results) {
  const auto breaks = [](const std::vector<Bytes>& earlier, const std::vector<Bytes>& later) {
    return from_big_endian(earlier[kRoundValue]) + 1 == from_big_endian(later[kRoundValue]) &&
           earlier[kSignatureValue] != later[kPreviousValue];
  };
  for (Result& result : results) {
    if (result.status == Status::kValid && result.values.size() > kSignatureValue) {
      if (!last_.empty() && (breaks(last_, result.values) || breaks(result.values, last_))) {
        result.status = Status::kInvalid;
        result.detail = fmt::format("it does not link with round {}", from_big_endian(last_[kRoundValue]));
      } else {
        last_ = result.values;
      }
    }
    // Nobody should use the randomness of an invalid beacon.
    if (!result.values.empty()) result.values.resize(result.status == Status::kValid ? 2 : 1);
  }
}

}  // namespace pairslice::host
