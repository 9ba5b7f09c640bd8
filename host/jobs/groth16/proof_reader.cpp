#include "host/jobs/groth16/proof_reader.hpp"

#include <fmt/format.h>

#include "core/curve/integer.hpp"
#include "host/io/missing_field.hpp"
#include "host/util/number.hpp"
#include "pairslice/errors.hpp"

namespace pairslice::host::groth16 {
namespace {

constexpr std::array<std::string_view, 3> kPointNames{"a", "b", "c"};
constexpr std::array<std::string_view, 3> kSnarkjsNames{"pi_a", "pi_b", "pi_c"};
constexpr std::array<std::string_view, 3> kInputNames{"inputs", "public_signals", "pub_signals"};

Fault in_proof(Reason reason, std::string detail = {}) { return {reason, "proof", 0, std::move(detail)}; }
Fault in_inputs(Reason reason, std::string detail = {}) { return {reason, "inputs", 0, std::move(detail)}; }

struct Members {
  Members(const JsonNode& object, const std::array<std::string_view, 3>& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      nodes[i] = object.find(names[i], &repeated);
      count += nodes[i] != nullptr ? 1 : 0;
    }
  }

  std::array<const JsonNode*, 3> nodes{};
  std::size_t count = 0;
  bool repeated = false;
};

std::optional<Fault> add_point(PointOrFault point, Record& points) {
  points.precompile = true;
  if (Fault* const fault = std::get_if<Fault>(&point)) {
    fault->field = kPointNames.at(points.fields.size());
    return std::move(*fault);
  }
  points.fields.push_back(std::get<Bytes>(std::move(point)));
  return std::nullopt;
}

// The nodes of a tree follow one another, each before its members. So a shape is the size of each list in
// that order, with 0 for any other value.
bool has_shape(const JsonNode& list, std::initializer_list<std::uint32_t> sizes) {
  return std::ranges::equal(std::span(&list, list.span), sizes, [](const JsonNode& node, std::uint32_t size) {
    return size == 0 ? !node.value.is_nested() : node.value.kind == RawKind::kList && node.size == size;
  });
}

}  // namespace

std::vector<FieldSpec> record_members() {
  std::vector<FieldSpec> members{{"proof", FieldType::kJson}};
  for (const auto& names : {kInputNames, kSnarkjsNames}) {
    for (const std::string_view name : names) members.push_back({name, FieldType::kJson});
  }
  return members;
}

Record ProofReader::read(std::string_view json, Table& inputs) {
  Record points{.fault = tree_.parse(json)};
  if (!points.fault && tree_.root().value.kind != RawKind::kObject)
    points.fault = Fault{.detail = "expected a JSON object"};
  if (!points.fault) points.fault = read_proof(tree_.root(), points);
  if (!points.fault) points.fault = find_inputs(tree_.root(), inputs);
  return points;
}

Inputs ProofReader::read_shared(std::string_view json) {
  if (const std::optional<Fault> fault = tree_.parse(trim(json)))
    throw UsageError("the public inputs: " + fault->detail);
  if (tree_.root().value.kind != RawKind::kList) throw UsageError("the public inputs must be a JSON list");
  Inputs inputs;
  inputs.fault = read_inputs(tree_.root(), inputs.values);
  return inputs;
}

std::optional<Fault> ProofReader::read_proof(const JsonNode& root, Record& points) const {
  bool repeated = false;
  const JsonNode* const proof = root.find("proof", &repeated);
  const bool is_spread = Members(root, kSnarkjsNames).count != 0;
  if (repeated) return in_proof(Reason::kBadRecord, "the field is given more than once");
  if (proof == nullptr) return is_spread ? read_snarkjs(root, points) : in_proof(Reason::kMissingField);
  if (is_spread) return in_proof(Reason::kBadRecord, "give proof, or pi_a, pi_b and pi_c, not both");
  if (proof->value.kind == RawKind::kObject) return read_snarkjs(*proof, points);
  return proof->value.kind == RawKind::kList ? read_solidity(*proof, points) : read_packed(*proof, points);
}

std::optional<Fault> ProofReader::read_snarkjs(const JsonNode& object, Record& points) const {
  const Members members(object, kSnarkjsNames);
  if (members.repeated) return in_proof(Reason::kBadRecord, "one of its points is given more than once");
  if (members.count != 3)
    return in_proof(Reason::kBadRecord, "expected pi_a, pi_b and pi_c; " + describe_members(object));
  for (std::size_t i = 0; i < 3; ++i) {
    const core::Group& group = i == 1 ? rules_.curve.g2 : rules_.curve.g1;
    if (auto fault = add_point(read_snarkjs_point(group, i == 1 ? 2 : 1, *members.nodes[i]), points))
      return fault;
  }
  return std::nullopt;
}

std::optional<Fault> ProofReader::read_solidity(const JsonNode& list, Record& points) const {
  if (!has_shape(list, {8, 0, 0, 0, 0, 0, 0, 0, 0}) &&
      !has_shape(list, {3, 2, 0, 0, 2, 2, 0, 0, 2, 0, 0, 2, 0, 0})) {
    if (list.span == list.size + 1)
      return in_proof(Reason::kBadLength, fmt::format("expected 8 integers, not {}", list.size));
    return in_proof(Reason::kBadRecord, "expected 8 integers, flat or as [[2], [[2], [2]], [2]]");
  }
  std::vector<const JsonNode*> words;
  for (const JsonNode& node : std::span(&list, list.span)) {
    if (!node.value.is_nested()) words.push_back(&node);
  }
  const std::span<const JsonNode* const> all(words);
  for (const std::span<const JsonNode* const> own : {all.first(2), all.subspan(2, 4), all.last(2)}) {
    const core::Group& group = own.size() == 4 ? rules_.curve.g2 : rules_.curve.g1;
    if (auto fault = add_point(read_solidity_point(group, own), points)) return fault;
  }
  return std::nullopt;
}

// gnark goes on with a count of commitments, and the point that proves them.
std::optional<Fault> ProofReader::read_packed(const JsonNode& text, Record& points) const {
  Bytes bytes;
  if (const std::optional<Fault> fault = read_bytes(text, rules_.base64, bytes))
    return in_proof(fault->reason, fault->detail);
  const core::Codec& codec = rules_.g1_codec;
  const bool compresses = codec.lengths != std::to_string(codec.bytes);
  for (const std::size_t g1 : {codec.bytes, compresses ? 2 * codec.bytes : codec.bytes}) {
    const bool has_ending = codec.name == "gnark" && bytes.size() == 5 * g1 + 4;
    if (bytes.size() != 4 * g1 && !has_ending) continue;
    const core::ByteView all(bytes);
    if (has_ending && (from_big_endian(all.subspan(4 * g1, 4)) != 0 ||
                       codec.parse(all.last(g1), Table(rules_.curve.g1.decode.input_words.at(0), 1)[0]) !=
                           core::PointStatus::kInfinity))
      return in_proof(Reason::kBadEncoding, "it ends in gnark's commitments, which are not supported");
    for (const core::ByteView point : {all.first(g1), all.subspan(g1, 2 * g1), all.subspan(3 * g1, g1)})
      points.fields.emplace_back(point.begin(), point.end());
    return std::nullopt;
  }
  const bool is_on_chain = bytes.size() == 260 || bytes.size() == 356;
  return in_proof(
      Reason::kBadLength,
      fmt::format(
          "under --encoding {}, a proof has {}{} bytes, not {}{}", codec.name, 4 * codec.bytes,
          compresses ? fmt::format(" or {}", 8 * codec.bytes) : "", bytes.size(),
          is_on_chain ? "; in RISC Zero's and SP1's on-chain form, the proof is the last 256 bytes" : ""));
}

std::optional<Fault> ProofReader::find_inputs(const JsonNode& root, Table& inputs) const {
  const Members members(root, kInputNames);
  if (rules_.shared != nullptr)
    return members.count == 0
               ? rules_.shared->fault
               : in_inputs(Reason::kBadRecord, "the record has inputs, and --public gives others");
  if (members.count == 0)
    return in_inputs(Reason::kMissingField, "give them in the record, or with --public");
  if (members.count > 1 || members.repeated)
    return in_inputs(Reason::kBadRecord, "the inputs are given more than once");
  return read_inputs(**std::ranges::find_if(members.nodes, std::identity()), inputs);
}

std::optional<Fault> ProofReader::add_input(const Integer& n, Table& inputs) const {
  if (!core::prime::is_below(n, scalars_.p))
    return in_inputs(Reason::kBadEncoding,
                     fmt::format("input {} is not below the group's order r", inputs.size() + 1));
  put_integer(n, inputs.append());
  return std::nullopt;
}

std::optional<Fault> ProofReader::read_inputs(const JsonNode& node, Table& inputs) const {
  if (node.value.kind == RawKind::kText) return read_packed_inputs(node, inputs);
  if (node.value.kind != RawKind::kList) return in_inputs(Reason::kBadRecord, "expected a list of integers");
  if (node.size != rules_.inputs)
    return in_inputs(Reason::kBadLength,
                     fmt::format("the key takes {}, not {}", counted(rules_.inputs, "input"), node.size));
  inputs.reserve(node.size);
  for (const JsonNode& element : node) {
    const std::optional<Integer> n = read_integer(element);
    if (!n) return in_inputs(Reason::kBadRecord, fmt::format("input {}: {}", inputs.size() + 1, kNoInteger));
    if (std::optional<Fault> fault = add_input(*n, inputs)) return fault;
  }
  return std::nullopt;
}

// gnark's witness starts with the counts of its public values, of its secret ones, and of all.
std::optional<Fault> ProofReader::read_packed_inputs(const JsonNode& text, Table& inputs) const {
  const bool is_gnark = rules_.g1_codec.name == "gnark";
  if (!is_gnark && rules_.g1_codec.name != "arkworks")
    return in_inputs(Reason::kBadRecord,
                     "expected a list of integers; hex needs --encoding gnark or arkworks");
  Bytes bytes;
  if (const std::optional<Fault> fault = read_bytes(text, rules_.base64, bytes))
    return in_inputs(fault->reason, fault->detail);
  const std::size_t head = is_gnark ? 12 : 0;
  const std::size_t size = head + kScalarBytes * rules_.inputs;
  const auto count = [&](std::size_t i) { return from_big_endian(std::span(bytes).subspan(4 * i, 4)); };
  if (bytes.size() != size) {
    return in_inputs(Reason::kBadLength, fmt::format("the key takes {}, which is {} bytes, not {}",
                                                     counted(rules_.inputs, "input"), size, bytes.size()));
  }
  if (is_gnark && (count(0) != rules_.inputs || count(1) != 0 || count(2) != rules_.inputs)) {
    return in_inputs(Reason::kBadLength,
                     fmt::format("its counts must be {0}, 0 and {0}, not {1}, {2} and {3}", rules_.inputs,
                                 count(0), count(1), count(2)));
  }
  for (std::size_t at = head; at < size; at += kScalarBytes) {
    const std::span word = std::span(bytes).subspan(at, kScalarBytes);
    if (!is_gnark) std::ranges::reverse(word);
    if (std::optional<Fault> fault = add_input(core::to_integer(word), inputs)) return fault;
  }
  return std::nullopt;
}

}  // namespace pairslice::host::groth16
