// `sample beacon`: signs drawn objects. A record depends only on the options and its number.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "host/algebra/points.hpp"
#include "host/io/fields.hpp"
#include "host/jobs/beacon_chain/jobs.hpp"
#include "host/jobs/beacon_chain/sample_objects.hpp"
#include "host/jobs/beacon_chain/signed_object.hpp"
#include "host/jobs/sample/sampler.hpp"
#include "host/jobs/signature/signer.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace beacon {
namespace {

Bytes secret_bytes(__uint128_t secret) {
  Bytes bytes = big_endian(static_cast<std::uint64_t>(secret >> 64), 24);
  const Bytes low = big_endian(static_cast<std::uint64_t>(secret));
  bytes.insert(bytes.end(), low.begin(), low.end());
  return bytes;
}

BeaconOptions sample_options(const Job& job) {
  BeaconOptions options{job.beacon.network ? *job.beacon.network : find_beacon_network("mainnet")};
  const Schedule schedule(*options.network);
  if (schedule.fork_at(UINT64_MAX) < kFulu)
    throw UsageError("samples are of Fulu, which this network does not start");
  options.context = sample_committees(schedule);
  return options;
}

class SampleBeaconChainTask final : public CurveTask {
 public:
  explicit SampleBeaconChainTask(const Setup& setup)
      : CurveTask(setup, "ethereum"), rules_(sample_options(job), false) {
    if (std::ranges::count(kind_names(), job.sample.kind) == 0)
      throw UsageError(fmt::format("--kind must be one of {}", fmt::join(kind_names(), ", ")));
    for (std::uint64_t i = 0; i < kSampleValidators; ++i) secrets_.push_back(sample_secret(i));
  }

  static Schema describe(bool prime) {
    return {.sampled = std::make_shared<Schema>(kBeaconChainJob.schema(prime))};
  }

  [[nodiscard]] std::size_t items(const Record& /*record*/) const override { return is_block() ? 32 : 1; }
  [[nodiscard]] double item_nanoseconds(const Planner& planner) const override {
    return planner.cpu_nanoseconds(curve.g2.scalar_mul, curve.scalars.secret_digits);
  }

 private:
  struct Draft {
    std::uint64_t secret = 0;  // of the key that it may hold
    bool invalid = false;
    std::vector<std::string> members = {};  // by input
    std::size_t signatures = 0;
  };

  [[nodiscard]] bool is_block() const { return job.sample.kind == "block"; }

  void add_secret(Table& digits, __uint128_t secret) const {
    if (curve.scalars.recode_secret(secret_bytes(secret), digits.append()) != core::SecretStatus::kValid)
      throw std::logic_error("a sample's secret is out of range");
  }

  void run(Batch& batch) const override {
    const Sampler sampler(batch);
    const std::vector<Bytes> seeds = sampler.messages("object", false);
    std::vector<Draft> drafts;
    Table digits = digit_table(curve);
    for (const Bytes& seed : seeds) {
      drafts.push_back(
          {from_big_endian(std::span(seed).last(kNumberBytes)) | 1, sampler.invalid(drafts.size())});
      add_secret(digits, drafts.back().secret);
    }
    const Table keys = public_keys(batch, digits, curve.scalars.secret_digits);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      std::mt19937_64 random(from_big_endian(std::span(seeds[i]).first(kNumberBytes)));
      auto members = draw_object(job.sample.kind, rules_.schedule, *rules_.context,
                                 codec(curve.g1).encode(keys[i]), random);
      for (const FieldSpec& input : schema.sampled->inputs)
        drafts[i].members.push_back(std::move(members[input.name]));
    }
    // A proposer signs the other signatures too.
    if (is_block()) sign_drafts(batch, drafts, false);
    sign_drafts(batch, drafts, true);
    for (std::size_t i = 0; const Draft& draft : drafts) {
      Result& result = batch.results[i++];
      const auto add_text = [&](std::string_view text) {
        result.values.emplace_back(text.begin(), text.end());
      };
      result.status = draft.invalid ? Status::kInvalid : Status::kValid;
      std::ranges::for_each(draft.members, add_text);
      add_text(job.sample.kind);
      result.values.push_back(big_endian(draft.signatures));
      add_text(draft.invalid && is_block() ? kPartNames[kProposer] : "");
    }
  }

  // Makes each draft's first signature, or all its others. Those stand in its text in their order.
  void sign_drafts(const Batch& batch, std::vector<Draft>& drafts, bool first) const {
    std::vector<Bytes> texts;
    std::vector<std::string_view> views;
    for (const Draft& draft : drafts) {
      const std::vector<std::string_view> members(draft.members.begin(), draft.members.end());
      views.push_back(as_text(texts.emplace_back(join_members(*schema.sampled, members))));
    }
    Table digits = digit_table(curve);
    std::vector<Bytes> messages;
    std::vector<Draft*> owners;
    for (Draft* draft = drafts.data();
         const SignedObject& object : read_objects(rules_, *schema.sampled, views)) {
      if (object.fault) throw UsageError("no sample can be made for this network: " + object.fault->detail);
      draft->signatures = object.signings.size();
      for (const Signing& signing :
           first ? std::span(object.signings).first(1) : std::span(object.signings).subspan(1)) {
        __uint128_t secret =
            (signing.key.empty() ? 0 : __uint128_t{draft->secret}) + (first && draft->invalid ? 1 : 0);
        for (const KeyPlace place : signing.places) secret += secrets_[place];
        add_secret(digits, secret);
        messages.push_back(signing.message);
        owners.push_back(draft);
      }
      ++draft;
    }
    const Table hashes = hash_to_curve(batch.runner, curve.g2, {messages.begin(), messages.end()}, tag);
    const Table signatures =
        scalar_mul(batch.runner, curve.g2, hashes.all(), digits, curve.scalars.secret_digits);
    for (std::size_t i = 0; i < owners.size(); ++i)
      fill_in(*owners[i], to_hex(codec(curve.g2).encode(signatures[i])), first);
  }

  // The first member is the record's own signature.
  static void fill_in(Draft& draft, const std::string& hex, bool first) {
    for (std::string& member : std::span(draft.members).subspan(first ? 0 : 1)) {
      const std::size_t at = member.find(std::string(hex.size(), kUnsignedDigit));
      if (at == std::string::npos) continue;
      member.replace(at, hex.size(), hex);
      return;
    }
  }

  Rules rules_;
  std::vector<std::uint64_t> secrets_;
};

}  // namespace
}  // namespace beacon

std::map<std::string, std::string> sample_beacon_context(const Job& job, const RunJob& run) {
  std::vector<Record> secrets;
  for (std::uint64_t i = 0; i < beacon::kSampleValidators; ++i)
    secrets.push_back({.fields = {beacon::secret_bytes(beacon::sample_secret(i)), {}}});
  std::string keys;
  for (const Result& result :
       run({.operation = Operation::kSign, .interrupt = job.interrupt, .scheme = "ethereum"},
           std::move(secrets)))
    keys += "0x" + to_hex(result.values.at(0)) + "\n";

  const std::shared_ptr<const BeaconContext> context = beacon::sample_options(job).context;
  std::vector<std::string> committees;
  for (const auto& [place, validators] : context->committees) {
    committees.push_back(fmt::format(R"({{"index":"{}","slot":"{}","validators":["{}"]}})", place.second,
                                     place.first, fmt::join(validators, R"(",")")));
  }
  std::vector<std::string> periods;
  for (const auto& [period, committee] : context->sync_committees)
    periods.push_back(fmt::format(R"({{"period":"{}","validators":["{}"]}})", period,
                                  fmt::join(committee.validators, R"(",")")));
  const auto wrapped = [](const std::vector<std::string>& entries) {
    return fmt::format("{{\"made_by\":\"pairslice sample beacon\",\"data\":[\n{}\n]}}\n",
                       fmt::join(entries, ",\n"));
  };
  return {{"keys.txt", keys},
          {"committees.json", wrapped(committees)},
          {"sync-committees.json", wrapped(periods)}};
}

constinit const JobType kSampleBeaconChainJob{Operation::kSampleBeaconChain, "sample", always_bls12_381,
                                              beacon::SampleBeaconChainTask::describe,
                                              open_as<beacon::SampleBeaconChainTask>};

}  // namespace pairslice::host
