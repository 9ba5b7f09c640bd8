// Reads a record's proof and inputs, in any of their forms. It does no arithmetic.
#pragma once

#include "host/io/schema.hpp"
#include "host/jobs/groth16/integers.hpp"

namespace pairslice::host::groth16 {

// The members of a record, each of which is JSON.
std::vector<FieldSpec> record_members();
inline constexpr std::size_t kProofMember = 0, kInputsMember = 1;

struct Inputs {
  Table values{kScalarWords};  // plain integers below r
  std::optional<Fault> fault = {};
};

// Each thread needs its own.
class ProofReader {
 public:
  struct Rules {
    const core::Curve& curve;
    const core::Codec& g1_codec;
    std::size_t inputs;
    bool base64;
    const Inputs* shared = nullptr;  // those of every record
  };

  explicit ProofReader(const Rules& rules) : rules_(rules), scalars_(rules.curve) {}

  // Gives a record of the points a, b and c, as far as they could be read, and with any later fault. It fills
  // `inputs` unless the rules have shared ones.
  Record read(std::string_view json, Table& inputs);
  // Throws UsageError unless the text is a JSON list.
  Inputs read_shared(std::string_view json);

 private:
  std::optional<Fault> read_proof(const JsonNode& root, Record& points) const;
  std::optional<Fault> read_snarkjs(const JsonNode& object, Record& points) const;
  std::optional<Fault> read_solidity(const JsonNode& list, Record& points) const;
  std::optional<Fault> read_packed(const JsonNode& text, Record& points) const;
  std::optional<Fault> find_inputs(const JsonNode& root, Table& inputs) const;
  std::optional<Fault> read_inputs(const JsonNode& node, Table& inputs) const;
  std::optional<Fault> read_packed_inputs(const JsonNode& text, Table& inputs) const;
  std::optional<Fault> add_input(const Integer& n, Table& inputs) const;

  Rules rules_;
  ScalarField scalars_;
  JsonTree tree_;
};

}  // namespace pairslice::host::groth16
