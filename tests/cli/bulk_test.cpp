// Archives, shards and the outline of --resume, which tests/python has in depth.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"
#include "tests/support/damage.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

const std::string kMessages =
    R"(seq 11 17 | sed 's/.*/{"message":"&"}/' > in; hash() { $PS hash $C "$@"; }; )";

TEST_F(Cli, ArchivesReadAsTheirContent) {
  const std::string plain = sh(kMessages + "hash in").out;
  for (const std::string pack : {"gzip", "zstd -q"}) {
    EXPECT_EQ(sh(kMessages + pack + " < in > packed; hash packed").out, plain) << pack;
    EXPECT_EQ(sh(kMessages + "cat packed | hash").out, plain) << pack;
    const Outcome cut = sh(kMessages + "head -c -1 packed | hash");
    EXPECT_EQ(cut.code, 2);
    EXPECT_THAT(cut.err, HasSubstr("archive is truncated"));
    EXPECT_THAT(sh(kMessages + pack + " < packed | hash").err, HasSubstr("holds another"));
  }
}

// Any failed result, or an error, keeps a file's exit code from 0.
TEST_F(Cli, DamageAroundAnInvalidRecordNeverGivesExit0) {
  Damage damage(sh("$PS sample verify --scheme ethereum --count 3").results(), 16);
  constexpr int kFiles = 150;
  for (int i = 0; i < kFiles; ++i) put("f" + std::to_string(i), damage.next());
  const Outcome outcome = sh("$PS verify --scheme ethereum --failures-only f*");
  const std::string failed = " " + outcome.column("file") + " ";
  for (int i = 0; i < kFiles; ++i) {
    const std::string name = "f" + std::to_string(i);
    EXPECT_TRUE(failed.find(" " + name + " ") != std::string::npos ||
                outcome.err.find(" " + name + ": ") != std::string::npos)
        << get(name);
  }
}

TEST_F(Cli, TheSummaryCountsRecordsThatAreCommentedOut) {
  const std::string command = kMessages + "sed -i '1s/^/# /; 5s,^,//,' in; hash in in";
  for (const char* flags : {"", " --output out --resume", " --output out --resume"})
    EXPECT_THAT(sh(command + flags).err,
                testing::ContainsRegex("10 records: 10 ok.*; 4 records commented out"));
}

TEST_F(Cli, ShardsShareOutTheRecords) {
  const std::string whole = sh(kMessages + "echo '{' >> in; hash in in").out;
  const std::string merged = "for i in 1 2 3; do hash --shard $i/3 in in; done | sort -t: -k2,2n";
  EXPECT_EQ(sh(kMessages + "echo '{' >> in; " + merged).out, whole);
  const Outcome second = sh(kMessages + "(echo '{}'; cat in) | hash --shard 2/3");
  EXPECT_EQ(second.column("record"), "2 5 8");
  EXPECT_EQ(second.code, 0);
}

TEST_F(Cli, AnEmptyShardIsNoErrorButAnEmptyInputIs) {
  const Outcome empty = sh(kMessages + "hash --shard 8/9 --format csv in");
  EXPECT_EQ(empty.code, 0);
  EXPECT_EQ(empty.out, "record,line,id,status,field,pair,reason,detail,point\n");
  EXPECT_EQ(sh(kMessages + "hash --shard 8/9 --output out --resume in && test -f out").code, 0);
  EXPECT_EQ(sh(kMessages + "hash --shard 1/2 /dev/null").code, 2);
  for (const char* shard : {"0/2", "3/2", "1/0", "1", "1/2/3", "-1/2", "a/b", "''"})
    EXPECT_EQ(sh(kMessages + "hash in --shard " + shard).code, 2) << shard;
}

TEST_F(Cli, AShardChecksTheLinkToAnotherShardsBeacon) {
  const Outcome outcome = sh(R"(M="$V/../bls12-381/more"; D="$M/pedersen-bls-chained"
      (head -n 2 "$D.jsonl"; head -n 1 "$M/forked.jsonl") | $PS drand --chain "$D.json" --shard 1/2)");
  EXPECT_EQ(outcome.column("record"), "1 3");
  EXPECT_EQ(outcome.column("status"), "valid invalid");
}

TEST_F(Cli, ARunGoesOnAfterAFullDisk) {
  const std::string command = "hash --latency --output out --resume in";
  EXPECT_EQ(sh(kMessages + "ulimit -f 2; " + command).code, 2);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
  const Outcome resumed = sh(kMessages + command);
  EXPECT_EQ(resumed.code, 0);
  EXPECT_THAT(resumed.err, testing::ContainsRegex("7 records: 7 ok.*resumed after [12]"));
  EXPECT_EQ(get("out"), sh(kMessages + "hash in").out);
  EXPECT_THAT(sh(kMessages + "echo >> in; " + command).err, HasSubstr("\"in\" has changed"));
}

}  // namespace
}  // namespace pairslice::test
