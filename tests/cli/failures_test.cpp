// Bad usage, broken files and pipes, signals and memory.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

const std::string kRecord = "{\"message\":\"61\"}\n";

TEST_F(Cli, ErrorsHaveTheirCodeAndCause) {
  put("in", kRecord);
  put("empty", "# nothing\n");
  put("words", "a,b\n1,2\n");
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"", 2, "command"},
      {"frobnicate", 2, "frobnicate"},
      {"hash in", 2, "--curve"},
      {"hash --curve p256 in", 2, "p256"},
      {"hash $C --backend quantum in", 2, "quantum"},
      {"hash $C --threads 0 in", 2, "--threads"},
      {"hash $C --format xml in", 2, "xml"},
      {"hash $C --dst '' in", 2, "tag"},
      {"sample verify $C --count -1", 2, "--count"},
      {"sample verify $C --count 1 --invalid 2", 2, "fraction"},
      {"sample verify $C --count 1 --invalid nan", 2, "fraction"},
      {"hash $C", 2, "no record"},
      {"hash $C empty", 2, "no record"},
      {"hash $C words", 2, "message"},
      {"hash $C .", 2, "directory"},
      {"hash $C <&-", 2, "standard input"},
      {"hash $C in --output absent/out", 2, "absent/out"},
      {"hash $C in --output ./in", 2, "also an input"},
      {"hash $C in >>in", 2, "also an input"},
      {"hash $C --backend cuda in", 3, "cuda"},
      {"hash $C --device gpu7 in", 3, "gpu7"},
  };
  for (const auto& [arguments, code, cause] : cases) {
    const Outcome outcome = sh("$PS " + arguments);
    EXPECT_EQ(outcome.code, code) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }
  EXPECT_EQ(get("in"), kRecord);
}

TEST_F(Cli, BadUsageLeavesTheOutputFileAlone) {
  put("out", "precious");
  EXPECT_EQ(sh("$PS hash --curve p256 --output out").code, 2);
  EXPECT_EQ(get("out"), "precious");
}

TEST_F(Cli, AFullDiskIsAnError) {
  put("in", kRecord + "junk\n");
  for (const char* arguments :
       {"hash $C in --output /dev/full", "hash $C in >/dev/full", "hash $C in >&-", "keygen $C >/dev/full",
        "sample check $C --count 1 >/dev/full", "devices >/dev/full", "selftest --backend scalar >/dev/full",
        "bench >/dev/full", "--help >/dev/full"}) {
    const Outcome outcome = sh(std::string("$PS ") + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write")) << arguments;
  }
}

TEST_F(Cli, AClosedPipeIsAnErrorEvenWhileInputIsOpen) {
  Child child(script("exec $PS hash $C"));
  child.close_output();
  child.send(kRecord);
  EXPECT_EQ(child.wait(), 2);
}

TEST_F(Cli, ASlowPipeIsAnsweredRecordByRecord) {
  for (const auto& [header, record] :
       {std::pair<std::string, std::string>{"", kRecord}, {"[", kRecord + ","}, {"message\r\n", "61\r\n"}}) {
    Child child(script("exec $PS hash $C"));
    child.send(header);
    for (const char* number : {"1", "2"}) {
      child.send(record);
      EXPECT_EQ(parse_json_lines(child.read_line()).at(0).at("record"), number);
    }
    child.send(header == "[" ? "]" : "");
    child.close_input();
    EXPECT_EQ(child.wait(), 0);
  }
}

TEST_F(Cli, FailFastDoesNotWaitForMoreInput) {
  Child child(script("exec $PS hash $C --fail-fast"));
  child.send("{}\n");
  EXPECT_EQ(child.wait(), 1);
}

TEST_F(Cli, InterruptionExits130) {
  Child waiting(script("exec $PS hash $C"));
  waiting.send(kRecord);
  EXPECT_NE(waiting.read_line(), "");
  waiting.interrupt();
  EXPECT_EQ(waiting.wait(), 130);

  Child blocked(script("exec $PS sample verify $C --count 100000000"));  // on a pipe that nobody drains
  EXPECT_NE(blocked.read_line(), "");
  blocked.interrupt();
  EXPECT_EQ(blocked.wait(), 130);
}

TEST_F(Cli, MemoryDoesNotFollowTheInput) {
#ifdef PAIRSLICE_SANITIZED
  GTEST_SKIP() << "a sanitizer's own memory would be counted";
#endif
  constexpr long kLimit = (128L + 64) * 1024;
  for (const char* input :
       {"yes '{}' | head -n 1000000", R"(printf '{"message":"'; head -c 300000000 /dev/zero | tr '\0' a)",
        R"(echo message; head -c 300000000 /dev/zero | tr '\0' ,)"}) {
    Child child(script("(" + std::string(input) + ") | $PS hash $C --threads 1 --output /dev/null"));
    EXPECT_EQ(child.wait(), 1) << input;
    EXPECT_LT(child.peak_kilobytes(), kLimit) << input;
  }
}

}  // namespace
}  // namespace pairslice::test
