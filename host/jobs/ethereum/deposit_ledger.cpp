#include "host/jobs/ethereum/deposit_ledger.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "host/util/number.hpp"

namespace pairslice::host {
namespace {

using Key = std::array<std::uint8_t, 48>;

// The chain takes the credentials from a key's first signed deposit, and adds later ones to that validator.
class DepositHistory final : public History {
 public:
  void judge(Result& result) override {
    if (result.status != Status::kValid) return;
    const Deposit own{first_bytes<32>(result.values[kDepositCredentials]), result.origin.record};
    const Deposit& first =
        first_.try_emplace(first_bytes<sizeof(Key)>(result.values[kDepositKey]), own).first->second;
    if (first.credentials == own.credentials) return;
    result.status = Status::kInvalid;
    result.field = kCredentialsField;
    result.detail =
        fmt::format("record {} gave this key other withdrawal credentials, and the chain would credit those",
                    first.record);
  }

  [[nodiscard]] std::vector<Bytes> values_of(const Record& record) const override {
    return deposit_values(record);
  }

 private:
  struct Deposit {
    std::array<std::uint8_t, 32> credentials;
    std::uint64_t record;
  };

  std::map<Key, Deposit> first_;
};

class DepositSummary final : public Summary {
 public:
  void count(const Result& result) override {
    constexpr std::uint64_t kGweiInEther = 1'000'000'000;
    if (result.values.empty()) return;
    repeated_keys_ += keys_.insert(first_bytes<sizeof(Key)>(result.values[kDepositKey])).second ? 0 : 1;
    small_deposits_ +=
        !result.failed() && from_big_endian(result.values[kDepositAmount]) < kGweiInEther ? 1 : 0;
  }

  [[nodiscard]] std::string describe(bool /*in_shard*/) const override {
    std::string text = "; " + counted(repeated_keys_, "repeated key");
    if (small_deposits_ != 0)
      text += "; " + counted(small_deposits_, "valid deposit") +
              " below the contract's minimum of 1 ETH (amounts are in gwei)";
    return text;
  }

  [[nodiscard]] std::string save() const override {
    std::string lines;
    if (repeated_keys_ != 0) lines += fmt::format("repeated-keys {}\n", repeated_keys_);
    if (small_deposits_ != 0) lines += fmt::format("small-deposits {}\n", small_deposits_);
    return lines;
  }

  // Version 1 of the checkpoint also lists the keys. They are read from the input again instead.
  bool load(std::string_view name, std::string_view value) override {
    const std::optional<std::uint64_t> number = parse_number(value);
    if (name == "key") return true;
    if (!number || (name != "repeated-keys" && name != "small-deposits")) return false;
    (name == "repeated-keys" ? repeated_keys_ : small_deposits_) = *number;
    return true;
  }

  [[nodiscard]] bool needs_recount() const override { return true; }

 private:
  std::set<Key> keys_;
  std::uint64_t repeated_keys_ = 0;
  std::uint64_t small_deposits_ = 0;
};

}  // namespace

std::unique_ptr<History> open_deposit_history() { return std::make_unique<DepositHistory>(); }
std::unique_ptr<Summary> open_deposit_summary() { return std::make_unique<DepositSummary>(); }

}  // namespace pairslice::host
