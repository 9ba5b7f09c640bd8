// What `deposits` keeps about the deposits that it has seen.
#pragma once

#include <memory>

#include "host/pipeline/history.hpp"
#include "host/pipeline/summary.hpp"

namespace pairslice::host {

inline constexpr std::string_view kCredentialsField = "withdrawal_credentials";

// A deposit's fields. Unless it is malformed, its result has the first three as values.
enum DepositField : std::uint8_t {
  kDepositKey,
  kDepositCredentials,
  kDepositAmount,
  kDepositSignature,
  kMessageRoot,
  kDataRoot,
  kStatedVersion
};

inline std::vector<Bytes> deposit_values(const Record& record) {
  return {record.fields.at(kDepositKey), record.fields.at(kDepositCredentials),
          record.fields.at(kDepositAmount)};
}

// Refuses a deposit whose key an earlier one gave other withdrawal credentials.
std::unique_ptr<History> open_deposit_history();
// Counts repeated keys, and amounts that the contract would refuse.
std::unique_ptr<Summary> open_deposit_summary();

}  // namespace pairslice::host
