// Replays the fuzzers' seeds and finds.
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

void replay(const std::string& name, void (*target)(std::string_view)) {
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(PAIRSLICE_TESTS_DIR "/fuzz/corpus/" + name)) {
    EXPECT_NO_THROW(target(read_file(file.path()))) << file.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(FuzzCorpus, Reader) { replay("reader", fuzz_reader); }
TEST(FuzzCorpus, Point) { replay("point", fuzz_point); }
TEST(FuzzCorpus, TernaryPoint) { replay("ternary_point", fuzz_ternary_point); }
TEST(FuzzCorpus, BlsPoint) { replay("bls_point", fuzz_bls_point); }
TEST(FuzzCorpus, BnPoint) { replay("bn_point", fuzz_bn_point); }
TEST(FuzzCorpus, Beacon) { replay("beacon", fuzz_beacon); }
TEST(FuzzCorpus, Groth16) { replay("groth16", fuzz_groth16); }
TEST(FuzzCorpus, Kzg) { replay("kzg", fuzz_kzg); }
TEST(FuzzCorpus, Challenge) { replay("challenge", fuzz_challenge); }

}  // namespace
}  // namespace pairslice::test
