// `deposits`: Ethereum's DepositData, whose roots are SSZ's hash_tree_root.
#include <fmt/format.h>

#include <algorithm>

#include "host/jobs/common/validate.hpp"
#include "host/jobs/ethereum/amounts.hpp"
#include "host/jobs/ethereum/deposit_ledger.hpp"
#include "host/jobs/ethereum/jobs.hpp"
#include "host/jobs/signature/claims.hpp"
#include "host/jobs/signature/verifying_task.hpp"
#include "host/util/crypto.hpp"
#include "host/util/hex.hpp"

namespace pairslice::host {
namespace {

using core::ByteView;

ByteView zeros(std::size_t count) {
  static constexpr std::array<std::uint8_t, 64> kZeros{};
  return ByteView(kZeros).first(count);
}

struct Roots {
  explicit Roots(const std::vector<Bytes>& fields) {
    const Bytes left = sha256({sha256({fields[kDepositKey], zeros(16)}), fields[kDepositCredentials]});
    const Bytes amount(fields[kDepositAmount].rbegin(), fields[kDepositAmount].rend());
    message = sha256({left, sha256({amount, zeros(24 + 32)})});
    const ByteView signature = fields[kDepositSignature];
    const Bytes signature_root =
        sha256({sha256({signature.first(64)}), sha256({signature.last(32), zeros(32)})});
    data = sha256({left, sha256({amount, zeros(24), signature_root})});
  }

  Bytes message, data;
};

struct Deposit {
  const Accepted* record;
  Bytes message_root;
};

// Removes the deposits that are signed for the network of `version`, and returns their records.
std::vector<std::size_t> take_signed(const Batch& batch, Validated& valid, const ForkVersion& version,
                                     std::vector<Deposit>& deposits) {
  constexpr std::array<std::uint8_t, 4> kDomainType{3, 0, 0, 0};
  const Bytes fork_root = sha256({version, zeros(60)});
  Claims claims{batch, valid.members_of(batch.task.scheme.keys()),
                valid.members_of(batch.task.scheme.signatures())};
  for (const auto& [record, root] : deposits) {
    const RowIndex message = claims.message(sha256({root, kDomainType, ByteView(fork_root).first(28)}));
    claims.all.push_back(
        {record->index, record->fields[kDepositSignature].row, {{record->fields[kDepositKey].row, message}}});
  }
  std::vector<std::size_t> taken;
  std::vector<Deposit> left;
  for (std::size_t i = 0; const bool holds : decide(claims)) {
    if (holds) taken.push_back(deposits[i].record->index);
    if (!holds) left.push_back(std::move(deposits[i]));
    ++i;
  }
  deposits = std::move(left);
  return taken;
}

void verify_deposits(Batch& batch, Validated& valid) {
  std::vector<Deposit> deposits;
  for (const Accepted& record : valid.records) {
    const std::vector<Bytes>& fields = batch.records[record.index].fields;
    Result& result = batch.results[record.index];
    result.status = Status::kInvalid;
    result.values = deposit_values(batch.records[record.index]);
    Roots roots(fields);
    if (!fields[kMessageRoot].empty() && fields[kMessageRoot] != roots.message) {
      result.detail = "deposit_message_root does not fit the signed fields";
    } else if (!fields[kDataRoot].empty() && fields[kDataRoot] != roots.data) {
      result.detail = "deposit_data_root does not fit the signed fields and the signature";
    } else if (!record.fields[kDepositSignature].infinity) {
      deposits.push_back({&record, std::move(roots.message)});
    }
  }

  const ForkVersion& version = batch.task.job.fork_version.value();
  for (const std::size_t index : take_signed(batch, valid, version, deposits))
    batch.results[index].status = Status::kValid;
  for (const Network& other : networks()) {
    if (other.genesis_fork_version == version || deposits.empty()) continue;
    for (const std::size_t index : take_signed(batch, valid, other.genesis_fork_version, deposits))
      batch.results[index].detail = fmt::format("it is signed for {}", other.name);
  }
}

class DepositTask final : public VerifyingTask {
 public:
  explicit DepositTask(const Setup& setup) : VerifyingTask(setup, "ethereum") {
    if (!job.fork_version) throw UsageError("deposits need a network");
    if (const auto given = setup.settings.find("--amounts"); given != setup.settings.end())
      amounts_ = given->second;
    schema.inputs[kDepositAmount] = amount_field(amounts_);
  }

  static Schema describe(bool /*prime*/) {
    return {.inputs = {kKeyField,
                       {kCredentialsField, FieldType::kBytes, 32},
                       amount_field(""),
                       kSignatureField,
                       {"deposit_message_root", FieldType::kBytes, 32, true},
                       {"deposit_data_root", FieldType::kBytes, 32, true}},
            .compressed_only = true,
            .outputs = {kKeyField},
            .passing = Status::kValid};
  }

  [[nodiscard]] std::unique_ptr<History> open_history(const History::Owns& /*owns*/) const override {
    return open_deposit_history();
  }
  [[nodiscard]] std::unique_ptr<Summary> open_summary() const override { return open_deposit_summary(); }

  [[nodiscard]] Settings identity() const override {
    Settings settings = VerifyingTask::identity();
    settings.insert({{"--network", to_hex(job.fork_version.value())}, {"--amounts", amounts_}});
    return settings;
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
