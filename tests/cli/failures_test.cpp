// Bad usage, broken files and pipes, signals and memory.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/cli/child.hpp"
#include "tests/cli/report.hpp"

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

TEST_F(Cli, AnInterruptedRunDiesOfItsSignal) {
  Child waiting(script("exec $PS hash $C"));
  waiting.send(kRecord);
  EXPECT_NE(waiting.read_line(), "");
  waiting.interrupt();
  EXPECT_EQ(waiting.wait(), -SIGINT);

  Child blocked(script("exec $PS sample verify $C --count 100000000"));  // on a pipe that nobody drains
  EXPECT_NE(blocked.read_line(), "");
  blocked.interrupt(SIGTERM);
  EXPECT_EQ(blocked.wait(), -SIGTERM);
  EXPECT_THAT(get("stderr"), HasSubstr("interrupted"));
}

TEST_F(Cli, AnIgnoredInterruptStaysIgnored) {
  Child child(script("trap '' INT; exec $PS hash $C"));
  for (int i = 0; i < 2; ++i) {
    child.send(kRecord);
    EXPECT_NE(child.read_line(), "");
    child.interrupt();
  }
  child.close_input();
  EXPECT_EQ(child.wait(), 0);
}

TEST_F(Cli, AShortageIsNamed) {
#ifdef PAIRSLICE_SANITIZED
  GTEST_SKIP() << "a sanitizer needs more address space";
#endif
  if (std::getenv("PAIRSLICE_EMULATOR") != nullptr) GTEST_SKIP() << "the limits would be the emulator's";
  put("in", kRecord);
  const Outcome threads = sh("ulimit -s 4000000; ulimit -v 2000000; $PS hash $C in");
  EXPECT_THAT(threads.err, HasSubstr("cannot start a thread"));
  EXPECT_EQ(threads.code, 3);
  // NOLINTNEXTLINE(bugprone-string-constructor): the record is meant to be too large.
  put("big", R"({"message":")" + std::string(30'000'000, 'a') + "\"}");
  const Outcome memory = sh("ulimit -s 1000; ulimit -v 100000; $PS hash $C --threads 1 big");
  EXPECT_THAT(memory.err, HasSubstr("out of memory"));
  EXPECT_EQ(memory.code, 3);
}

TEST_F(Cli, OpenSslsReasonIsPassedOn) {
  put("in", kRecord);
  put("fips.cnf",
      "openssl_conf = init\n[init]\nalg_section = algorithms\n[algorithms]\ndefault_properties = fips=yes\n");
  const Outcome outcome = sh("OPENSSL_CONF=fips.cnf $PS hash $C in");
  EXPECT_THAT(outcome.err, testing::ContainsRegex("SHA-256: .*unsupported"));
  EXPECT_EQ(outcome.code, 3);
}

TEST_F(Cli, ControlCharactersNeverReachTheTerminal) {
  put("in", R"({"id":"\u001b[1A\u009b\u007f\r"})");
  put("chain", R"({"public_key":"00","schemeID":"\u001b[2J\u009b"})");
  put("report",
      report_with(
          R"("cpu":"\u001b\u009b","jobs":[{"curve":"\u001b","backend":"\u009b","device":"cpu","operation":"pair",)"
          R"("lanes":1,"threads":1,"records":1,"seconds":1}])"));
  for (const char* arguments :
       {"hash $C in", "hash $C --format csv in", "hash $C \"$N\"", "hash $C in \"$N.\"", "\"$N\"",
        "hash --curve \"$N\"", "drand --chain chain in", "bench --from report",
        "bench --compare report report"}) {
    const Outcome outcome =
        sh(R"sh(N=$(printf 'a\033\302\233'); cp in "$N."; $PS )sh" + std::string(arguments));
    const std::string shown = outcome.out + outcome.err;
    EXPECT_THAT(shown, HasSubstr("\\u001b")) << arguments;
    EXPECT_EQ(shown.find_first_of("\x1b\x7f\r\x9b"), std::string::npos) << arguments;
  }
  EXPECT_EQ(sh(R"sh($PS hash $C "$(printf '\233')")sh").err.find('\x9b'), std::string::npos);
}

TEST_F(Cli, AnArchiveThatIsNotReadIsNamed) {
  put("in", kRecord);
  put("small.bz2", "BZh11AY&SY");
  for (const auto& [input, name] : {std::pair{"tar cf - in", "tar archive"},
                                    {"tar czf - in", "tar archive"},
                                    {"cat small.bz2", "bzip2"}}) {
    const Outcome outcome = sh(std::string(input) + " | $PS hash $C");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(name));
  }
}

// Hygon's chips are AMD's under another name, and a system may turn AVX off on a chip that has it.
TEST_F(Cli, InstructionSetsGoByCpuidAndTheSystem) {
  const char* const emulator = std::getenv("PAIRSLICE_EMULATOR");
  if (emulator == nullptr || !std::string_view(emulator).starts_with("qemu-x86_64"))
    GTEST_SKIP() << "this needs qemu";
  put("in", kRecord);
  for (const std::string vendor : {"HygonGenuine", "CentaurHauls"}) {
    EXPECT_THAT(
        sh("qemu-x86_64 -cpu Haswell,vendor=" + vendor + " ./pairslice devices | grep -E '^(avx2|clmul) '")
            .out,
        testing::ContainsRegex(" usable: .*\n.* usable: "));
  }
  EXPECT_EQ(sh("qemu-x86_64 -cpu Haswell,-xsave ./pairslice hash $C in").code, 0);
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
