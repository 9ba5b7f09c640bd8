// What goes into a job, and what comes out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pairslice/export.h"

namespace pairslice {

using Bytes = std::vector<std::uint8_t>;

enum class Operation : std::uint8_t {
  //               Record::fields              Result::values
  kPair,          // p, q                        gt
  kCheck,         // p, q, p, q, ...             none
  kVerify,        // pubkey, message, signature  none
  kHash,          // message                     point
  kSign,          // secret, message             pubkey, message, signature
  kKeygen,        // none                        secret, pubkey
  kSamplePair,    // none                        p, q and, unless malformed, gt
  kSampleCheck,   // none                        p, q, p, q
  kSampleVerify,  // none                        pubkey, message, signature
  // On BLS12-381 alone. A number is 8 bytes, big-endian. A field in [] may be empty, or left off the end.
  kProvePossession,   // secret                      pubkey, signature
  kVerifyPossession,  // pubkey, signature           none
  // pubkey, withdrawal_credentials, amount, signature, [deposit_message_root], [deposit_data_root],
  // [fork_version]
  kDeposit,  // gives pubkey, withdrawal_credentials and amount, unless malformed
  // round, signature, [previous_signature], [randomness]
  kBeacon,     // gives round, unless malformed, and if valid randomness
  kDecodeKey,  // serves Engine::load_keys
  // The one field is a signed object's JSON. It gives kind and part as text, and the number of signatures.
  // Each is empty where the command leaves it out.
  kBeaconChain,
  kSampleBeaconChain,  // serves the command
  kGroth16,            // The one field is the JSON of a record with a proof and its inputs.
  kSampleGroth16,      // serves the command
  // to_record() makes its records. It gives item, index and versioned_hash, each empty where the command
  // leaves
  // it out, and the number of proofs.
  kKzg,
  kSampleKzg,  // serves the command
};

enum class Status : std::uint8_t { kOk, kValid, kInvalid, kMalformed };

enum class Reason : std::uint8_t {
  kBadRecord,
  kMissingField,
  kBadHex,
  kBadLength,
  kBadEncoding,
  kNotOnCurve,
  kNotInSubgroup,
  kInfinity,
  kTooLarge,
  kMissingContext,
};

// The names that the command prints.
PAIRSLICE_API std::string_view to_string(Status status);
PAIRSLICE_API std::string_view to_string(Reason reason);

inline constexpr std::size_t kMaxPairs = 65536;
inline constexpr std::size_t kMaxKeys = 131072;

struct Fault {
  Reason reason = Reason::kBadRecord;
  std::string field;     // empty when the whole record is at fault
  std::size_t pair = 0;  // inside `pairs`, counting from 1
  std::string detail;
};

// Carried from a record to its result.
struct Origin {
  std::uint64_t record = 0;  // counting from 1; the engine sets it, unless Job::numbered
  std::uint64_t line = 0;
  std::string file;
  std::optional<std::string> id;
  std::vector<std::optional<std::string>> kept = {};  // the command's --keep
};

// The shape of a kVerify record with a list of keys. Its fields are the keys, the messages and the signature.
struct Aggregate {
  std::size_t keys = 0;
  std::optional<std::size_t> messages;                // one for each key; without this, one for all
  std::optional<std::vector<std::uint32_t>> indices;  // into Job::keys, instead of keys
};

struct Record {
  Origin origin;
  std::vector<Bytes> fields;
  // Set by a reader that could not read past `fields`. A fault in one of those comes first.
  std::optional<Fault> fault;
  // On BLS12-381 alone.
  std::optional<Aggregate> aggregate = std::nullopt;
  bool precompile = false;  // for kCheck: the one field is the input of the curve's EIP-197 or EIP-2537
  bool borrows = false;     // The engine has taken a field that it lacked from the record before it.
};

// For a sample, `status` and `fault` are what the sampled record should get.
struct Result {
  Origin origin;
  Status status = Status::kMalformed;
  std::optional<Fault> fault;
  std::vector<Bytes> values;
  std::string detail = {};  // why it is invalid, where more is known than that an equation fails
  std::string field = {};   // what `detail` is about, if that is one field

  [[nodiscard]] bool failed() const { return status != Status::kOk && status != Status::kValid; }
};

}  // namespace pairslice
