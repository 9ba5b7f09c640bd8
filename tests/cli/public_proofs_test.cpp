// Other projects' Groth16 and KZG files, as they were published, on each back end that the command can name.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

class PublicProofs : public Cli, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (!fs::exists(root_)) GTEST_SKIP() << "there is no public data";
    if (GetParam() == "auto" || use_emulator(GetParam())) return;
    if (sh("$PS devices | grep '^" + GetParam() + " .*bls12-381.* usable'").out.empty())
      GTEST_SKIP() << "this machine or build lacks the back end";
  }

  [[nodiscard]] Outcome kzg(const std::string& arguments) const {
    return sh("P='" + (root_ / "kzg").string() + "'; $PS kzg " + arguments + backend_);
  }

  const fs::path root_ = PAIRSLICE_PUBLIC_DATA;
  const std::string backend_ = " --backend " + GetParam();
};

TEST_P(PublicProofs, OfGroth16) {
  for (const fs::path& folder : fs::directory_iterator(root_ / "groth16"))
    EXPECT_GT(expect_as_listed(folder, backend_), 0);
}

TEST_P(PublicProofs, OfKzg) {
  const std::string batches = "reference/verify_blob_kzg_proof_batch.jsonl.zst";
  expect_all_as_promised(parse_json_lines(read_unpacked(root_ / "kzg" / batches)), kzg("$P/" + batches));
  for (const char* files : {"$P/beacon-api/*.gz", "$P/transactions/*.gz", "$P/precompile/*.json",
                            "--setup $P/setup/verifier_setup.json $P/beacon-api/*.gz",
                            "--recompute --setup $P/setup/trusted_setup_4096.json.gz $P/beacon-api/*.gz"}) {
    const Outcome outcome = kzg(files);
    EXPECT_EQ(outcome.code, 0) << files << outcome.err;
  }
  EXPECT_EQ(kzg("$P/engine-api/*Payload*").column("item"), "1 1");
  const Outcome bare = kzg("$P/engine-api/engine_getBlobsV2.json.gz");
  EXPECT_EQ(bare.code, 1);
  EXPECT_THAT(bare.column("detail"), testing::HasSubstr("block"));
}

INSTANTIATE_TEST_SUITE_P(Named, PublicProofs,
                         testing::Values("auto", "scalar", "portable", "avx2", "avx512", "cuda", "opencl"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace pairslice::test
