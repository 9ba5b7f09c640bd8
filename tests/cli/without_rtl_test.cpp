// A build without the simulated processor.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

TEST_F(Cli, ABuildWithoutRtlSaysHowToGetIt) {
  for (const std::string command : {"pair $C \"$V/pair.jsonl\"", "bench", "selftest"}) {
    const Outcome outcome = sh("$PS " + command + " --backend rtl");
    EXPECT_EQ(outcome.code, 3) << command;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr("`make rtl`"));
  }
}

}  // namespace
}  // namespace pairslice::test
