// `deposits`: Ethereum's DepositData, whose roots are SSZ's hash_tree_root.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/jobs/common/validate.hpp"
#include "host/jobs/ethereum/amounts.hpp"
#include "host/jobs/ethereum/deposit_ledger.hpp"
#include "host/jobs/ethereum/deposit_log.hpp"
#include "host/jobs/ethereum/jobs.hpp"
#include "host/jobs/signature/claims.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"
#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

using core::ByteView;

ByteView zeros(std::size_t count) {
  static constexpr std::array<std::uint8_t, 64> kZeros{};
  return ByteView(kZeros).first(count);
}

struct Roots {
  Roots(const std::vector<Bytes>& fields, const Bytes& gwei) {
    const Bytes left = sha256({sha256({fields[kDepositKey], zeros(16)}), fields[kDepositCredentials]});
    const Bytes amount(gwei.rbegin(), gwei.rend());
    message = sha256({left, sha256({amount, zeros(24 + 32)})});
    const ByteView signature = fields[kDepositSignature];
    const Bytes signature_root =
        sha256({sha256({signature.first(64)}), sha256({signature.last(32), zeros(32)})});
    data = sha256({left, sha256({amount, zeros(24), signature_root})});
  }

  Bytes message, data;
};

// A way in which a deposit may have been signed.
struct Attempt {
  const Accepted* record;
  Bytes message_root;
  ForkVersion version;
  std::string hint = {};  // empty for the one way that makes it valid
};

std::vector<bool> try_all(const Batch& batch, Validated& valid, const std::vector<Attempt>& attempts) {
  constexpr std::array<std::uint8_t, 4> kDomainType{3, 0, 0, 0};
  const Root validators = batch.task.job.validators_root.value_or(Root());
  std::map<ForkVersion, Bytes> fork_roots;
  Claims claims{batch, valid.members_of(batch.task.scheme.keys()),
                valid.members_of(batch.task.scheme.signatures())};
  for (const auto& [record, root, version, hint] : attempts) {
    Bytes& fork_root = fork_roots[version];
    if (fork_root.empty()) fork_root = sha256({version, zeros(28), validators});
    const RowIndex message = claims.message(sha256({root, kDomainType, ByteView(fork_root).first(28)}));
    claims.all.push_back(
        {record->index, record->fields[kDepositSignature].row, {{record->fields[kDepositKey].row, message}}});
  }
  return decide(claims);
}

// Guess number `which` at why a deposit fails: each built-in network, the version that the record states, and
// then an amount in ETH and in wei.
std::optional<Attempt> guess(const Batch& batch, const Accepted& record, std::size_t which) {
  constexpr std::uint64_t kGiga = 1'000'000'000;
  const std::vector<Bytes>& fields = batch.records[record.index].fields;
  const ForkVersion own = batch.task.job.fork_version.value();
  const auto attempt = [&](const ForkVersion& version, std::uint64_t gwei, std::string hint) {
    return Attempt{&record, Roots(fields, big_endian(gwei)).message, version, std::move(hint)};
  };
  const std::uint64_t amount = from_big_endian(fields[kDepositAmount]);
  if (which < networks().size()) {
    const auto& [name, version] = networks()[which];
    if (version == own) return std::nullopt;
    return attempt(version, amount, fmt::format("it is signed for {}", name));
  }
  const ForkVersion stated = first_bytes<sizeof(ForkVersion)>(fields[kStatedVersion]);
  if (which == networks().size() && !fields[kStatedVersion].empty() && stated != own &&
      std::ranges::count(networks(), stated, &Network::genesis_fork_version) == 0)
    return attempt(stated, amount, fmt::format("it is signed for {}, its own fork_version", to_hex(stated)));
  if (which == networks().size() + 1 && amount != 0 && amount < kGiga)
    return attempt(own, amount * kGiga, "it verifies with its amount taken as ETH; amounts are in gwei");
  if (which == networks().size() + 2 && amount >= kGiga * kGiga / 1000 && amount % kGiga == 0)
    return attempt(own, amount / kGiga, "it verifies with its amount taken as wei; amounts are in gwei");
  return std::nullopt;
}

// A deposit whose roots do not fit is tried only with other amounts.
void explain_failures(Batch& batch, Validated& valid) {
  std::vector<const Accepted*> open;
  for (const Accepted& record : valid.records) {
    if (batch.results[record.index].status == Status::kInvalid && !record.fields[kDepositSignature].infinity)
      open.push_back(&record);
  }
  for (std::size_t which = 0; which < networks().size() + 3 && !open.empty(); ++which) {
    std::vector<Attempt> attempts;
    for (const Accepted* const record : open) {
      if (which <= networks().size() && !batch.results[record->index].detail.empty()) continue;
      if (std::optional<Attempt> attempt = guess(batch, *record, which))
        attempts.push_back(std::move(*attempt));
    }
    if (attempts.empty()) continue;
    for (std::size_t i = 0; const bool holds : try_all(batch, valid, attempts)) {
      if (holds) batch.results[attempts[i].record->index].detail = attempts[i].hint;
      ++i;
    }
  }
}

void verify_deposits(Batch& batch, Validated& valid) {
  std::vector<Attempt> attempts;
  for (const Accepted& record : valid.records) {
    const std::vector<Bytes>& fields = batch.records[record.index].fields;
    Result& result = batch.results[record.index];
    result.status = Status::kInvalid;
    result.values = deposit_values(batch.records[record.index]);
    Roots roots(fields, fields[kDepositAmount]);
    if (!fields[kMessageRoot].empty() && fields[kMessageRoot] != roots.message) {
      result.detail = "deposit_message_root does not fit the signed fields";
    } else if (!fields[kDataRoot].empty() && fields[kDataRoot] != roots.data) {
      result.detail = "deposit_data_root does not fit the signed fields and the signature";
    } else if (!record.fields[kDepositSignature].infinity) {
      attempts.push_back({&record, std::move(roots.message), batch.task.job.fork_version.value()});
    }
  }
  for (std::size_t i = 0; const bool holds : try_all(batch, valid, attempts)) {
    if (holds) batch.results[attempts[i].record->index].status = Status::kValid;
    ++i;
  }
  explain_failures(batch, valid);
}

class DepositTask final : public VerifyingTask {
 public:
  explicit DepositTask(const Setup& setup) : VerifyingTask(setup, "ethereum", true) {
    if (!job.fork_version) throw UsageError("deposits need a network");
    if (const auto given = setup.settings.find("--amounts"); given != setup.settings.end())
      amounts_ = given->second;
    schema.inputs[kDepositAmount] = amount_field(amounts_);
  }

  static Schema describe(bool /*prime*/) {
    return {
        .inputs =
            {kKeyField,
             {kCredentialsField, FieldType::kBytes, 32},
             amount_field(""),
             {.name = "signature", .type = FieldType::kSignature, .if_zeros = ", as top-ups are sent"},
             {"deposit_message_root", FieldType::kBytes, 32, true},
             {"deposit_data_root", FieldType::kBytes, 32, true},
             {.name = "fork_version", .type = FieldType::kBytes, .length = 4, .optional = true, .note = true},
             {.name = "data", .type = FieldType::kBytes, .optional = true, .note = true}},
        .compressed_only = true,
        .unpack = unpack_deposit_log,
        .outputs = {kKeyField},
        .passing = Status::kValid};
  }

  [[nodiscard]] std::unique_ptr<History> open_history(const History::Owns& /*owns*/) const override {
    return open_deposit_history();
  }
  [[nodiscard]] std::unique_ptr<Summary> open_summary() const override { return open_deposit_summary(); }

  [[nodiscard]] Settings identity() const override {
    constexpr Root kZeros{};
    Settings settings = VerifyingTask::identity();
    settings.insert({{"--network", to_hex(job.fork_version.value())}, {"--amounts", amounts_}});
    if (const Root root = job.validators_root.value_or(kZeros); root != kZeros)
      settings["--genesis-validators-root"] = to_hex(root);
    return settings;
  }

  [[nodiscard]] std::vector<Alternative> alternatives(
      const std::vector<Record>& /*failures*/) const override {
    std::vector<Alternative> others;
    for (const SchemeName& known : kBlsSchemes) {
      const Scheme other(curve, known.name);
      if (!other.keys_in_g1 || other.tag() == tag) continue;
      others.push_back(
          {job, fmt::format("under the tag of {}, which is --dst {}", known.title(), other.tag())});
      others.back().job.dst = other.tag();
      others.back().job.empty_dst = false;
    }
    return others;
  }

 private:
  void run(Batch& batch) const override {
    validate_lazily(batch, [&](Validated& valid) { verify_deposits(batch, valid); });
  }

  std::string amounts_;
};

}  // namespace

constinit const JobType kDepositJob{Operation::kDeposit, "deposits", always_bls12_381, DepositTask::describe,
                                    open_as<DepositTask>};

}  // namespace pairslice::host
