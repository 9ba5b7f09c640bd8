// `groth16` and `kzg` on whole files. tests/python has their options and the comparisons with peers.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

class ProofFiles : public Cli {
 protected:
  void expect_kzg_file(const fs::path& path, const std::string& flags = "") {
    SCOPED_TRACE(path);
    expect_all_as_promised(parse_json_lines(read_unpacked(path)),
                           sh("$PS kzg '" + path.string() + "' " + flags));
  }
};

TEST_F(ProofFiles, Groth16VectorsGiveWhatTheyExpect) {
  for (const char* flags : {"", " --exact"}) {
    EXPECT_EQ(expect_as_listed(vector_path("groth16/bn254"), flags), 13);
    EXPECT_EQ(expect_as_listed(vector_path("groth16/bls12-381"), flags), 13);
  }
}

TEST_F(ProofFiles, KzgVectorsGiveTheSameOneByOne) {
  for (const fs::path& file : fs::directory_iterator(vector_path("kzg/"))) expect_kzg_file(file, "--exact");
}

TEST_F(ProofFiles, PublicGroth16Data) {
  const fs::path root = fs::path(PAIRSLICE_PUBLIC_DATA) / "groth16";
  if (!fs::exists(root)) GTEST_SKIP() << "there is no public data";
  for (const fs::path& folder : fs::directory_iterator(root)) EXPECT_GT(expect_as_listed(folder), 0);
}

TEST_F(ProofFiles, PublicKzgData) {
  const fs::path root = fs::path(PAIRSLICE_PUBLIC_DATA) / "kzg";
  if (!fs::exists(root)) GTEST_SKIP() << "there is no public data";
  expect_kzg_file(root / "reference/verify_blob_kzg_proof_batch.jsonl.zst");
  const std::string kzg = "P='" + root.string() + "'; $PS kzg ";
  for (const char* files : {"$P/beacon-api/*.gz", "$P/transactions/*.gz", "$P/precompile/*.json",
                            "--setup $P/setup/verifier_setup.json $P/beacon-api/*.gz",
                            "--recompute --setup $P/setup/trusted_setup_4096.json.gz $P/beacon-api/*.gz"}) {
    const Outcome outcome = sh(kzg + files);
    EXPECT_EQ(outcome.code, 0) << files << outcome.err;
  }
  EXPECT_EQ(sh(kzg + "$P/engine-api/*Payload*").column("item"), "1 1");
  const Outcome bare = sh(kzg + "$P/engine-api/engine_getBlobsV2.json.gz");
  EXPECT_EQ(bare.code, 1);
  EXPECT_THAT(bare.column("detail"), testing::HasSubstr("block"));
}

}  // namespace
}  // namespace pairslice::test
