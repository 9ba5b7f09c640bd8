// What goes into a job, and what comes out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
};

// The names that the command prints.
std::string_view to_string(Status status);
std::string_view to_string(Reason reason);

inline constexpr std::size_t kMaxPairs = 65536;

struct Fault {
  Reason reason = Reason::kBadRecord;
  std::string field;     // empty when the whole record is at fault
  std::size_t pair = 0;  // inside `pairs`, counting from 1
  std::string detail;
};

// Carried from a record to its result.
struct Origin {
  std::uint64_t record = 0;  // counting from 1; the engine sets it
  std::uint64_t line = 0;
  std::string file;
  std::optional<std::string> id;
};

struct Record {
  Origin origin;
  std::vector<Bytes> fields;
  // Set by a reader that could not read past `fields`. A fault in one of those comes first.
  std::optional<Fault> fault;
};

// For a sample, `status` and `fault` are what the sampled record should get.
struct Result {
  Origin origin;
  Status status = Status::kMalformed;
  std::optional<Fault> fault;
  std::vector<Bytes> values;

  [[nodiscard]] bool failed() const { return status != Status::kOk && status != Status::kValid; }
};

}  // namespace pairslice
