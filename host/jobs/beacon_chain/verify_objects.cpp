// `beacon`. Each signature of each record becomes a record of `verify`, and so has a weight of its own.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "host/jobs/beacon_chain/jobs.hpp"
#include "host/jobs/beacon_chain/signed_object.hpp"
#include "host/jobs/common/value_count.hpp"
#include "host/jobs/signature/decode_keys.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/jobs/table.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host::beacon {
namespace {

enum ObjectValue : std::uint8_t { kKindValue, kSignaturesValue, kPartValue, kValueCount };

// `checks` has the result of `verify` for each signing that went there, and loses those of this object.
void conclude_object(const SignedObject& object, std::span<const Result>& checks, Result& result) {
  const Signing* malformed = nullptr;
  const Signing* invalid = nullptr;
  for (const Signing& signing : object.signings) {
    if (signing.holds_unchecked) continue;
    std::optional<Fault> fault = signing.fault;
    if (!fault) {
      const Result& check = checks.front();
      checks = checks.subspan(1);
      fault = check.fault;
      if (fault) fault->field = fault->field == "signature" ? signing.signature_field : signing.signers_field;
      if (invalid == nullptr && (check.status != Status::kValid || !signing.flaw.empty())) {
        invalid = &signing;
        result.detail = signing.flaw.empty() ? check.detail : std::string(signing.flaw);
      }
    }
    if (!fault || malformed != nullptr) continue;
    malformed = &signing;
    result.fault = std::move(fault);
  }
  if (object.fault) result.fault = object.fault;
  result.values.resize(kValueCount);
  result.values[kKindValue].assign(object.kind.begin(), object.kind.end());
  if (const Signing* const bad = malformed != nullptr ? malformed : invalid)
    result.values[kPartValue].assign(bad->part.begin(), bad->part.end());
  if (result.fault) return result.detail.clear();
  result.values[kSignaturesValue] = big_endian(object.signings.size());
  result.status = invalid != nullptr        ? Status::kInvalid
                  : object.signings.empty() ? Status::kOk
                                            : Status::kValid;
}

class BeaconChainTask final : public VerifyingTask {
 public:
  explicit BeaconChainTask(const Setup& setup)
      : VerifyingTask(setup, "ethereum"),
        rules_(job.beacon, schema.reading.base64),
        verify_(open_task({.operation = Operation::kVerify,
                           .exact = job.exact,
                           .scheme = "ethereum",
                           .keys = {rules_.context, &rules_.context->keys}})),
        any_key_(codec(curve.g1).encode(curve.g1.generator)) {}

  static Schema describe(bool /*prime*/) {
    return {.inputs = record_members(),
            .joined = true,
            .wrappers = {"header"},
            .outputs = {{"kind", FieldType::kText},
                        {"signatures", FieldType::kNumber, kNumberBytes, true},
                        {"part", FieldType::kText}},
            .counted_value = kSignaturesValue,
            .passing = Status::kValid};
  }

  // The text is not read yet, but its length tells a block from a message.
  [[nodiscard]] std::size_t items(const Record& record) const override {
    return record.fields.empty() ? 0 : 1 + record.fields[0].size() / 4096;
  }

  [[nodiscard]] std::unique_ptr<Summary> open_summary() const override {
    return std::make_unique<ValueCount>(schema, "signature");
  }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    const BeaconNetwork& network = job.beacon.network.value();
    settings["--network"] = to_hex(network.validators_root);
    for (const BeaconFork& fork : network.forks)
      settings["--network"] += fmt::format(", {} {} {}", fork.name, to_hex(fork.version), fork.epoch);
    settings["--only"] = fmt::format("{}", fmt::join(job.beacon.only, ","));
    settings["--at-epoch"] = job.beacon.at_epoch ? std::to_string(*job.beacon.at_epoch) : "";
    return settings;
  }

  [[nodiscard]] std::vector<Alternative> alternatives(
      const std::vector<Record>& /*failures*/) const override {
    std::vector<Alternative> others;
    for (std::uint8_t fork = std::min<std::uint8_t>(rules_.exit_fork, kCapella); fork-- > 0;) {
      const std::uint64_t epoch = rules_.schedule[static_cast<Fork>(fork)].epoch;
      if (rules_.schedule.unknown_at(epoch) != nullptr) continue;
      others.push_back({job, fmt::format("under an older version for exits, with --at-epoch {}", epoch)});
      others.back().job.beacon.at_epoch = epoch;
    }
    for (const Network& known : networks()) {
      if (known.genesis_fork_version == rules_.schedule[kPhase0].version) continue;
      others.push_back({job, fmt::format("on the network {}", known.name)});
      others.back().job.beacon.network = find_beacon_network(known.name);
      others.back().job.beacon.at_epoch.reset();
    }
    return others;
  }

 private:
  // A byte of text names up to four signers, so a bound on a round's text bounds its lists of keys.
  void run(Batch& batch) const override {
    constexpr std::size_t kTextAtOnce = std::size_t{4} << 20;
    std::vector<std::string_view> texts;
    std::size_t size = 0;
    for (std::size_t i = 0; i < batch.records.size(); ++i) {
      const std::vector<Bytes>& fields = batch.records[i].fields;
      size += texts.emplace_back(fields.size() == 1 ? as_text(fields[0]) : "").size();
      if (size < kTextAtOnce && i + 1 < batch.records.size()) continue;
      judge(batch, i + 1 - texts.size(), read_objects(rules_, schema, texts));
      texts.clear();
      size = 0;
    }
  }

  void judge(Batch& batch, std::size_t first, std::vector<SignedObject> objects) const {
    std::vector<KeyPlace> undecoded;
    for (std::size_t i = first; SignedObject & object : objects) {
      take_reader_fault(batch.records[i++], object);
      for (const Signing& signing : object.signings) {
        std::ranges::copy_if(signing.places, std::back_inserter(undecoded),
                             [&](KeyPlace place) { return !keys().is_decoded(place); });
      }
    }
    decode_keys(batch, keys(), undecoded);
    undecoded = {};
    std::vector<Record> checks;
    for (SignedObject& object : objects) {
      for (Signing& signing : object.signings) {
        if (!signing.fault) signing.fault = find_bad_key(signing);
        if (!signing.fault && !signing.holds_unchecked) checks.push_back(take_check(signing));
      }
    }
    const std::vector<Result> verdicts = verify_->process(batch.runner, std::move(checks));
    std::span rest(verdicts);
    for (const SignedObject& object : objects) conclude_object(object, rest, batch.results[first++]);
  }

  // What the reader says about a record with no mark is a hint, and any other fault of its own is final.
  static void take_reader_fault(const Record& record, SignedObject& object) {
    if (!record.fault) return;
    if (record.fault->reason == Reason::kMissingField && !record.fields.empty() && object.fault) {
      object.fault->detail += "; " + record.fault->detail;
    } else {
      object = {.fault = record.fault};
    }
  }

  [[nodiscard]] std::optional<Fault> find_bad_key(const Signing& signing) const {
    for (const KeyPlace place : signing.places) {
      const std::optional<Reason> reason = keys().fault(place);
      if (!reason) continue;
      const std::optional<std::uint64_t> index = rules_.context->validators.index_of(place);
      return Fault{*reason, std::string(signing.signers_field), 0,
                   index ? fmt::format("validator {} has a bad key in --keys", *index)
                         : "a member that signed has a bad key in --sync-committees"};
    }
    return std::nullopt;
  }

  // A signature that nobody made is invalid by its flaw. It goes under any key, to have its point checked.
  Record take_check(Signing& signing) const {
    Record check;
    if (signing.places.empty()) {
      check.fields.push_back(signing.key.empty() ? any_key_ : signing.key);
    } else {
      check.aggregate = {.indices = std::move(signing.places)};
    }
    check.fields.push_back(std::move(signing.message));
    check.fields.push_back(std::move(signing.signature));
    return check;
  }

  [[nodiscard]] const KeyTable& keys() const { return rules_.context->keys; }

  Rules rules_;
  std::unique_ptr<const Task> verify_;
  Bytes any_key_;
};

}  // namespace
}  // namespace pairslice::host::beacon

constinit const pairslice::host::JobType pairslice::host::kBeaconChainJob{
    Operation::kBeaconChain, "beacon", always_bls12_381, beacon::BeaconChainTask::describe,
    open_as<beacon::BeaconChainTask>};
