// Stores of distinguished points, and `rho merge`.
#include <gmock/gmock.h>
#include <zlib.h>

#include "tests/cli/rho.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t kHeader = 64;
constexpr std::size_t kRecord = 32;

// tests/stored/rho-1 has two stores of planted-41.json. Each alone has no collision, and both together do.
class CliRhoStore : public CliRho {
 protected:
  CliRhoStore() {
    std::filesystem::copy(PAIRSLICE_TESTS_DIR "/stored/rho-1", folder_,
                          std::filesystem::copy_options::recursive);
  }

  static std::string points(const std::string& file) {
    return std::to_string((file.size() - kHeader) / kRecord) + " points";
  }

  static void seal(std::string& file, std::size_t at, std::size_t size) {
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&file[at]), size - 4);
    for (std::size_t i = 0; i < 4; ++i) file[at + size - 1 - i] = static_cast<char>(sum >> 8 * i);
  }

  const std::string first_ = read_file(PAIRSLICE_TESTS_DIR "/stored/rho-1/first/points");
  const std::string second_ = read_file(PAIRSLICE_TESTS_DIR "/stored/rho-1/second/points");
};

TEST_F(CliRhoStore, MergeFindsWhatNeitherStoreHas) {
  const Outcome alone = run("$PS rho merge $P41 first first");
  EXPECT_EQ(alone.out, "");
  EXPECT_EQ(alone.code, 0);
  EXPECT_THAT(alone.err, HasSubstr("unsolved: " + points(first_)));
  EXPECT_EQ(run("$PS rho merge $P41 second").out, "");

  EXPECT_EQ(run("$PS rho merge $P41 first second --store new/all").out, kPlanted41);
  EXPECT_EQ(get("new/all/points"), first_ + second_.substr(kHeader));
  EXPECT_THAT(run("$PS rho merge $P41 second new/all --store new/all").err, HasSubstr("0 of them new"));
  EXPECT_EQ(run("$PS rho solve $P41 --store new/all").out, kPlanted41);
  EXPECT_EQ(get("new/all/points"), first_ + second_.substr(kHeader));
  EXPECT_EQ(get("first/points"), first_);
}

TEST_F(CliRhoStore, ARerunGoesOnFromATornWrite) {
  const std::string whole = first_.substr(0, first_.size() - kRecord);
  put("first/points", first_.substr(0, first_.size() - 9));
  const Outcome outcome = run("$PS rho solve $P41 --store first --seed first");
  EXPECT_EQ(outcome.out, kPlanted41);
  EXPECT_THAT(outcome.err, HasSubstr("going on from " + points(whole)));
  EXPECT_TRUE(get("first/points").starts_with(whole));
  const Outcome after = run("$PS rho merge $P41 first");
  EXPECT_THAT(split_lines(after.err),
              testing::ElementsAre(HasSubstr("solved: " + points(get("first/points")))));
}

TEST_F(CliRhoStore, ATornHeaderIsWrittenAgain) {
  for (const std::size_t size : {0, 7, 63}) {
    put("first/points", first_.substr(0, size));
    EXPECT_EQ(run("$PS rho merge $P41 second --store first").code, 0);
    EXPECT_EQ(get("first/points"), second_);
  }
}

TEST_F(CliRhoStore, DamagedRecordsAreSkipped) {
  std::string damaged = first_;
  damaged[kHeader + 3] ^= 1;
  damaged.replace(kHeader + kRecord, kRecord, kRecord, '\0');
  damaged[kHeader + 2 * kRecord + 8] = 1;  // an end of more than 41 bits
  seal(damaged, kHeader + 2 * kRecord, kRecord);
  put("first/points", damaged);
  EXPECT_THAT(run("$PS rho merge $P41 first --store all").err, HasSubstr("skipped damaged records: 3"));
  EXPECT_EQ(get("all/points"), first_.substr(0, kHeader) + first_.substr(kHeader + 3 * kRecord));
}

TEST_F(CliRhoStore, MergeBelievesNoForgedCollision) {
  std::string forged = first_.substr(0, kHeader + kRecord);
  forged[kHeader + 7] ^= 1;
  seal(forged, kHeader, kRecord);
  put("second/points", forged);
  const Outcome outcome = run("$PS rho merge $P41 first second --store all");
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("their seeds do not lead to: 1"));
  EXPECT_EQ(get("all/points"), first_);
}

TEST_F(CliRhoStore, OneOfAnotherChallengeIsLeftUntouched) {
  put("first/points", first_ + "torn");
  for (const std::string command :
       {"solve --store first", "merge first --store all", "merge first --store second"}) {
    const Outcome outcome = run("$PS rho " + command + " $P83");
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("first/points was made for another challenge"));
  }
  EXPECT_EQ(get("first/points"), first_ + "torn");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "all"));
  EXPECT_EQ(run("sed s/planted/renamed/ planted-41.json | $PS rho merge --challenge - first").code, 0);
}

TEST_F(CliRhoStore, OtherFilesAreLeftUntouched) {
  const auto changed = [&](std::size_t at, bool sealed) {
    std::string file = first_;
    ++file[at];
    if (sealed) seal(file, 0, kHeader);
    return file;
  };
  for (const auto& [file, why] : {std::pair{std::string("notes"), "not a store"},
                                  {changed(23, true), "does not know"},
                                  {changed(30, false), "damaged header"},
                                  {changed(59, true), "another weight"}}) {
    put("first/points", file);
    const Outcome outcome = run("$PS rho solve $P41 --store first");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(why));
    EXPECT_EQ(get("first/points"), file);
  }
  EXPECT_EQ(run("$PS rho merge $P41 absent").code, 2);
  EXPECT_EQ(run("$PS rho solve $P41 --store walk.jsonl").code, 2);
  EXPECT_EQ(run("mkdir pipe; mkfifo pipe/points; $PS rho merge $P41 pipe").code, 2);
}

// a1-83.json has short walks, and a search that is kept from ending by `scalar`'s pace.
TEST_F(CliRhoStore, ItHasOneWriterAndSurvivesSigkill) {
  const Outcome outcome = run(R"sh(A='--challenge a1-83.json'
      $PS rho solve $A --store live --backend scalar --threads 1 --quiet & pid=$!
      until [ "$(cat live/points 2>/dev/null | wc -c)" -gt 64 ] || ! kill -0 $pid; do sleep 0.05; done
      kill -STOP $pid
      $PS rho solve $A --store live; echo $?
      $PS rho merge $A live --quiet; echo $?
      kill -KILL $pid; wait $pid; cp live/points before
      $PS rho solve $A --store live --seconds 0.5 >/dev/null)sh");
  EXPECT_EQ(outcome.out, "2\n0\n");
  EXPECT_THAT(outcome.err, HasSubstr("going on from " + points(get("before"))));
  EXPECT_TRUE(get("live/points").starts_with(get("before")));
}

TEST_F(CliRhoStore, AFullDiskEndsTheRun) {
  const Outcome outcome =
      run("trap '' XFSZ; ulimit -f 1; $PS rho solve $P41 --store all --seed 1 --threads 1 2>&1");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.out, HasSubstr("cannot write all/points"));
}

}  // namespace
}  // namespace pairslice::test
