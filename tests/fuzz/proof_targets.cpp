#include "host/io/reader.hpp"
#include "host/jobs/groth16/key.hpp"
#include "host/jobs/groth16/proof_reader.hpp"
#include "host/jobs/kzg/forms.hpp"
#include "host/jobs/kzg/setup_file.hpp"
#include "host/jobs/table.hpp"
#include "tests/fuzz/demand.hpp"
#include "tests/fuzz/targets.hpp"

namespace pairslice::test {
namespace {

namespace groth16 = host::groth16;
namespace kzg = host::kzg;

template <class Read>
void read_or_refuse(const Read& read) {
  try {
    read();
  } catch (const UsageError& error) {
    demand(*error.what() != 0, "a refusal says why");
  } catch (const IoError& error) {
    demand(*error.what() != 0, "a refusal says why");
  }
}

void read_as_proof(std::string_view input, const core::Curve& curve, const core::Codec& codec) {
  constexpr std::size_t kInputs = 4;
  const auto demand_canonical = [&](const host::Table& inputs) {
    demand(inputs.size() == kInputs, "there are as many inputs as the key has");
    for (std::size_t i = 0; i < inputs.size(); ++i)
      demand(core::prime::is_below(host::integer_in(inputs[i]), host::ScalarField(curve).p),
             "an input is below r");
  };
  groth16::ProofReader reader({curve, codec, kInputs, false});
  host::Table inputs(host::kScalarWords);
  if (const Record points = reader.read(input, inputs); !points.fault) {
    demand(points.fields.size() == 3, "a proof has three points");
    demand_canonical(inputs);
  }
  read_or_refuse([&] {
    if (const groth16::Inputs shared = reader.read_shared(input); !shared.fault)
      demand_canonical(shared.values);
  });
}

void read_as_openings(std::string_view input) {
  host::MemorySource bytes(input, 7);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, host::schema_of(Operation::kKzg), host::InputFormat::kAuto);
  while (std::optional<Record> record = reader->next()) {
    if (record->fault) continue;
    const KzgRecord parts = kzg::take_parts(*record).value_or(KzgRecord());
    const std::size_t count = parts.commitments.size() / kzg::kPointBytes;
    demand(count != 0, "a record has a commitment");
    demand(parts.proofs.size() == parts.commitments.size() * (parts.cell_proofs ? kzg::kCellsOfBlob : 1),
           "each commitment has its proofs");
  }
}

}  // namespace

void fuzz_groth16(std::string_view input) {
  for (const char* name : {"bn254", "bls12-381"}) {
    const core::Curve& curve = host::find_curve(name);
    for (const char* encoding : {"", "gnark", "arkworks", "bellman"}) {
      read_or_refuse([&] {
        const groth16::KeyParts parts = groth16::read_key_parts(input, {name, encoding});
        demand(parts.g1.size() >= 2 && parts.g2.size() == 3, "a key has all its parts");
        demand(parts.g1.size() < input.size(), "no count is believed");
      });
    }
    for (const core::Codec& codec : curve.g1.codecs) read_as_proof(input, curve, codec);
  }
}

void fuzz_kzg(std::string_view input) {
  for (const bool with_lagrange : {false, true}) {
    read_or_refuse([&] {
      const kzg::SetupFile file = kzg::read_setup_file(input, with_lagrange);
      demand(file.monomials.size() == 64 && file.g2.size() == 3, "a setup has all its points");
    });
  }
  read_or_refuse([&] { read_as_openings(input); });
}

}  // namespace pairslice::test
