// `groth16` and `kzg` on whole files. tests/python has their options and the comparisons with peers.
#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

class ProofFiles : public Cli {};

TEST_F(ProofFiles, Groth16VectorsGiveWhatTheyExpect) {
  for (const char* flags : {"", " --exact"}) {
    EXPECT_EQ(expect_as_listed(vector_path("groth16/bn254"), flags), 13);
    EXPECT_EQ(expect_as_listed(vector_path("groth16/bls12-381"), flags), 13);
  }
}

TEST_F(ProofFiles, KzgVectorsGiveTheSameOneByOne) {
  for (const fs::path& file : fs::directory_iterator(vector_path("kzg/"))) {
    SCOPED_TRACE(file);
    expect_all_as_promised(parse_json_lines(read_unpacked(file)),
                           sh("$PS kzg --exact '" + file.string() + "'"));
  }
}

}  // namespace
}  // namespace pairslice::test
