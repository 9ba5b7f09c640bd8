// Groth16 and KZG on every back end.
#include <gmock/gmock.h>

#include <filesystem>

#include "host/jobs/kzg/polynomials.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

class ProofTest : public BackendTest {
 protected:
  void expect_lines(const Job& job, const std::string& lines) {
    const std::vector<Flat> vectors = parse_json_lines(lines);
    const std::vector<Result> results =
        make_engine({backend_}).run(job, read_records(host::schema_of(job), lines));
    ASSERT_EQ(results.size(), vectors.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      expect_as_promised(vectors[i], printed(job.operation, results[i]));
  }

  // The vectors whose names start with `bad`, among more valid records than fill a slice.
  void expect_among_valid(const Job& job, const std::string& lines, const std::string& bad,
                          std::size_t valid) {
    std::string batch;
    for (const std::string& line : split_lines(lines)) {
      if (parse_json(line).at("id").starts_with(bad)) batch += line + "\n";
    }
    ASSERT_NE(batch, "");
    const std::string good = split_lines(lines).at(0) + "\n";
    for (std::size_t i = 0; i < valid; ++i) batch.insert(i % 2 == 0 ? 0 : batch.size(), good);
    expect_lines(job, batch);
  }
};

class Groth16Proofs : public ProofTest {
 protected:
  [[nodiscard]] Job job(const std::string& key, const std::string& encoding = "") const {
    return {.operation = Operation::kGroth16,
            .groth16 = {load_groth16_key(folder_ + key, {std::string(curve_.name), encoding})}};
  }

  std::string folder_ = vector_path("groth16/" + path(""));
};

TEST_P(Groth16Proofs, GiveWhatTheyExpect) {
  expect_lines(job("key.json"), read_file(folder_ + "proofs.jsonl"));
  expect_lines(job("key-gnark.bin", "gnark"), read_file(folder_ + "proofs-gnark.jsonl"));
  expect_lines(job("key-arkworks.bin", "arkworks"), read_file(folder_ + "proofs-arkworks.jsonl"));
}

// A large batch tests B at the end of its Miller loop, and a small one beforehand.
TEST_P(Groth16Proofs, HoldInLargeBatches) {
  for (const char* bad : {"cancel-in-a", "cancel-in-c", "cancel-in-inputs", "b-"})
    expect_among_valid(job("key.json"), read_file(folder_ + "proofs.jsonl"), bad, width() + 140);
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(Groth16Proofs);
PAIRSLICE_ON_EVERY_BN_BACKEND(Groth16Proofs);

class KzgProofs : public ProofTest {
 protected:
  const Job job_{.operation = Operation::kKzg};
};

TEST_P(KzgProofs, OfPoints) { expect_lines(job_, read_unpacked(vector_path("kzg/point.jsonl"))); }
TEST_P(KzgProofs, OfCells) { expect_lines(job_, read_unpacked(vector_path("kzg/cell.jsonl"))); }
TEST_P(KzgProofs, OfBlobs) { expect_lines(job_, read_unpacked(vector_path("kzg/blob.jsonl.gz"))); }

TEST_P(KzgProofs, ThatCancelAreInvalidAmongValidOnes) {
  for (const char* file : {"kzg/point.jsonl", "kzg/cell.jsonl"})
    expect_among_valid(job_, read_unpacked(vector_path(file)), "cancel-", width() + 40);
  expect_among_valid(job_, read_unpacked(vector_path("kzg/blob.jsonl.gz")), "cancel-", 20);
}

TEST_P(KzgProofs, OfTheReference) {
  const fs::path root = fs::path(PAIRSLICE_PUBLIC_DATA) / "kzg";
  if (!fs::exists(root)) GTEST_SKIP() << "there is no public data";
  for (const char* file : {"reference/verify_kzg_proof.jsonl", "reference/verify_blob_kzg_proof.jsonl.gz",
                           "reference/verify_cell_kzg_proof_batch.jsonl.gz", "precompile/besu.jsonl",
                           "precompile/mainnet.jsonl", "precompile/reference.jsonl"})
    expect_lines(job_, read_unpacked(root / file));
}

PAIRSLICE_ON_EVERY_BLS_BACKEND(KzgProofs);

TEST(Kzg, TheBuiltInSetupIsMainnets) {
  EXPECT_EQ(host::kzg::mainnet_setup(false).digest,
            "215aa16eb4eed21cf00701c06f66aab8e873af212ee3d79907c33278fa990d8a");
}

TEST(Kzg, ChallengesAreTheReferences) {
  const fs::path file = fs::path(PAIRSLICE_PUBLIC_DATA) / "kzg/reference/compute_challenge.jsonl.zst";
  if (!fs::exists(file)) GTEST_SKIP() << "there is no public data";
  for (const Flat& known : parse_json_lines(read_unpacked(file))) {
    const Bytes blob = from_hex(known.at("blob"));
    const Bytes commitment = from_hex(known.at("commitment"));
    const host::ScalarField field(host::kzg::kzg_curve());
    EXPECT_EQ(host::bytes_of(host::kzg::challenges(field, {{blob, commitment}}).at(0)),
              from_hex(known.at("output")));
  }
}

TEST(Kzg, PartsThatDoNotFitTheirFormAreMalformed) {
  Bytes infinity(48);
  infinity[0] = 0xc0;
  const KzgRecord cell{.form = KzgForm::kCell,
                       .commitments = infinity,
                       .cell_indices = {5},
                       .cells = Bytes(2048),
                       .proofs = infinity};
  std::vector<KzgRecord> parts(6, cell);
  parts[1].cells.pop_back();
  parts[2].cell_indices = {128};
  parts[3].proofs.clear();
  parts[4].form = KzgForm::kBlob;
  parts[5] = {.form = KzgForm::kCells};
  std::vector<Record> records(1);
  for (const KzgRecord& one : parts) records.push_back(to_record(one));
  EXPECT_EQ(verdicts(run_bls({.operation = Operation::kKzg}, records)), "mvmmmmm");
}

}  // namespace
}  // namespace pairslice::test
