#include "host/formats/schema.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/formats/number.hpp"

namespace pairslice::host {

const FieldSpec& Schema::input(std::size_t index, const std::optional<Aggregate>& aggregate) const {
  if (!aggregate) return inputs[index % inputs.size()];
  return inputs.at(index < aggregate->keys                                     ? 0
                   : index - aggregate->keys < aggregate->messages.value_or(1) ? 1
                                                                               : 2);
}

Fault Schema::fault(std::size_t index, Reason reason, std::string detail,
                    const std::optional<Aggregate>& aggregate) const {
  const FieldSpec& field = input(index, aggregate);
  if (aggregate && field.type == FieldType::kPublicKey) return list_fault(kKeysField, index, reason, detail);
  if (aggregate && aggregate->messages && field.type == FieldType::kMessage)
    return list_fault(kMessagesField, index - aggregate->keys, reason, detail);
  if (field.type == FieldType::kCoordinate)
    return {reason, std::string(kStartField), 0,
            fmt::format("{}{}{}", field.name, detail.empty() ? "" : ": ", detail)};
  return {.reason = reason,
          .field = std::string(field.name),
          .pair = listed ? index / inputs.size() + 1 : 0,
          .detail = std::move(detail)};
}

Fault list_fault(std::string_view list, std::size_t index, Reason reason, const std::string& detail) {
  return {reason, std::string(list), 0,
          fmt::format("element {} of the list{}{}", index + 1, detail.empty() ? "" : ": ", detail)};
}

const Schema& schema_of(Operation operation, bool bls) {
  constexpr FieldSpec kP{"p", FieldType::kG1Point};
  constexpr FieldSpec kQ{"q", FieldType::kG2Point};
  constexpr FieldSpec kKey{"pubkey", FieldType::kPublicKey};
  constexpr FieldSpec kMessage{"message", FieldType::kMessage};
  constexpr FieldSpec kSignature{"signature", FieldType::kSignature};
  constexpr FieldSpec kSecret{"secret", FieldType::kSecret};
  static const Schema pair{.inputs = {kP, kQ}, .outputs = {"gt"}};
  static const Schema check{.inputs = {kP, kQ}, .listed = true};
  static const Schema bls_check{.inputs = {kP, kQ}, .listed = true, .precompile = true};
  static const Schema verify{.inputs = {kKey, kMessage, kSignature}};
  static const Schema bls_verify{.inputs = verify.inputs, .aggregates = true};
  static const Schema hash{.inputs = {kMessage}, .outputs = {"point"}};
  static const Schema sign{.inputs = {kSecret, kMessage}, .outputs = {"pubkey", "message", "signature"}};
  static const Schema keygen{.outputs = {"secret", "pubkey"}};
  static const Schema prove{.inputs = {kSecret}, .outputs = {"pubkey", "signature"}};
  static const Schema proof{.inputs = {kKey, kSignature}};
  static const Schema deposit{.inputs = {kKey,
                                         {"withdrawal_credentials", FieldType::kBytes, 32},
                                         {"amount", FieldType::kNumber, kNumberBytes},
                                         kSignature,
                                         {"deposit_message_root", FieldType::kBytes, 32, true},
                                         {"deposit_data_root", FieldType::kBytes, 32, true}},
                              .compressed_only = true,
                              .outputs = {"pubkey"}};
  static const Schema beacon{.inputs = {{kRoundField, FieldType::kNumber, kNumberBytes},
                                        kSignature,
                                        {"previous_signature", FieldType::kBytes, 0, true},
                                        {"randomness", FieldType::kBytes, 32, true}},
                             .compressed_only = true,
                             .outputs = {kRoundField, "randomness"}};
  static const Schema key{.inputs = {kKey}};
  static const Schema sample;
  switch (operation) {
    case Operation::kPair: return pair;
    case Operation::kCheck: return bls ? bls_check : check;
    case Operation::kVerify: return bls ? bls_verify : verify;
    case Operation::kHash: return hash;
    case Operation::kSign: return sign;
    case Operation::kKeygen: return keygen;
    case Operation::kProvePossession: return prove;
    case Operation::kVerifyPossession: return proof;
    case Operation::kDeposit: return deposit;
    case Operation::kBeacon: return beacon;
    case Operation::kDecodeKey: return key;
    case Operation::kSamplePair:
    case Operation::kSampleCheck:
    case Operation::kSampleVerify: break;
  }
  return sample;
}

const Schema& walk_schema() {
  static const Schema walk{.inputs = {{"start.x", FieldType::kCoordinate},
                                      {"start.y", FieldType::kCoordinate},
                                      {"steps", FieldType::kNumber, kNumberBytes}},
                           .walks = true,
                           .outputs = {kEndField, kWeightField}};
  return walk;
}

}  // namespace pairslice::host
