#include "host/formats/schema.hpp"

#include <utility>

namespace pairslice::host {

Fault Schema::fault(std::size_t index, Reason reason, std::string detail) const {
  return {.reason = reason,
          .field = std::string(inputs[index % inputs.size()].name),
          .pair = listed ? index / inputs.size() + 1 : 0,
          .detail = std::move(detail)};
}

const Schema& schema_of(Operation operation) {
  constexpr FieldSpec kP{"p", FieldType::kG1Point};
  constexpr FieldSpec kQ{"q", FieldType::kG2Point};
  constexpr FieldSpec kMessage{"message", FieldType::kMessage};
  static const Schema pair{.inputs = {kP, kQ}, .outputs = {"gt"}};
  static const Schema check{.inputs = {kP, kQ}, .listed = true};
  static const Schema verify{
      .inputs = {{"pubkey", FieldType::kPublicKey}, kMessage, {"signature", FieldType::kG1Point}}};
  static const Schema hash{.inputs = {kMessage}, .outputs = {"point"}};
  static const Schema sign{.inputs = {{"secret", FieldType::kSecret}, kMessage},
                           .outputs = {"pubkey", "message", "signature"}};
  static const Schema keygen{.outputs = {"secret", "pubkey"}};
  static const Schema sample;
  switch (operation) {
    case Operation::kPair: return pair;
    case Operation::kCheck: return check;
    case Operation::kVerify: return verify;
    case Operation::kHash: return hash;
    case Operation::kSign: return sign;
    case Operation::kKeygen: return keygen;
    case Operation::kSamplePair:
    case Operation::kSampleCheck:
    case Operation::kSampleVerify: break;
  }
  return sample;
}

}  // namespace pairslice::host
