// `beacon` and `sample beacon`. $B is the folder of their vectors.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Beacon : public Cli {
 protected:
  // `beacon` runs on mainnet with the vectors' context, and `sampled` with that of `sample`.
  [[nodiscard]] Outcome run(const std::string& text) const {
    return sh(R"(B="$V/../beacon"
      beacon() { $PS beacon --network mainnet --keys "$B/keys.txt" --committees "$B/committees.json" \
        --sync-committees "$B/sync-committees.jsonl" --sync-committees "$B/sync-keys.json.gz" "$@"; }
      sampled() { $PS beacon --keys c/keys.txt --committees c/committees.json --sync-committees c/sync-committees.json "$@"; }
      )" + text);
  }

  static std::string line_of(const std::string& file, const std::string& id) {
    return split_lines(vector_line("beacon/" + file, id)).at(0);
  }
};

TEST_F(Beacon, VectorsGiveWhatTheyExpect) { EXPECT_GT(expect_as_listed(vector_path("beacon/")), 25); }
TEST_F(Beacon, VectorsGiveTheSameOneByOne) {
  EXPECT_GT(expect_as_listed(vector_path("beacon/"), " --exact"), 25);
}

TEST_F(Beacon, PublicData) {
  const fs::path root = fs::path(PAIRSLICE_PUBLIC_DATA) / "beacon";
  if (!fs::exists(root)) GTEST_SKIP() << "there is no public data";
  for (const fs::path& folder : fs::directory_iterator(root)) EXPECT_GT(expect_as_listed(folder), 0);
}

TEST_F(Beacon, EveryKindOfSampleGivesWhatItExpects) {
  for (const std::string kind :
       {"header", "block", "attestation", "single-attestation", "indexed-attestation", "exit", "bls-change",
        "light-client-update", "registration", "bid-trace", "builder-bid"}) {
    const Outcome outcome =
        run("$PS sample beacon --count 4 --invalid 0.5 --network hoodi --kind " + kind +
            (kind == "header" ? " --context-output c" : "") + " > s && sampled --network hoodi s");
    EXPECT_EQ(outcome.code, 1) << outcome.err;
    expect_all_as_promised(parse_json_lines(get("s")), outcome);
    EXPECT_THAT(outcome.err, HasSubstr(kind == "block" ? "2 valid, 2 invalid" : "; 4 signatures"));
  }
  EXPECT_EQ(
      run("$PS sample beacon --count 2 --network hoodi --kind block --format csv | sampled --network hoodi")
          .column("signatures"),
      "11 11");
  EXPECT_THAT(run("sampled --network sepolia s").err, HasSubstr("on the network hoodi"));
}

TEST_F(Beacon, ASampleReplacesOnlyItsOwnContext) {
  const std::string sample = "$PS sample beacon --kind exit --count 1 --context-output c";
  EXPECT_EQ(run(sample + " && " + sample + " --seed 2 --network hoodi").code, 0);
  put("c/keys.txt", "mine\n");
  EXPECT_EQ(run(sample).code, 2);
  EXPECT_EQ(get("c/keys.txt"), "mine\n");
  for (const char* flags : {"beacon", "beacon --kind deposit", "verify --scheme chia --kind exit"})
    EXPECT_EQ(run(std::string("$PS sample --count 1 ") + flags).code, 2) << flags;
}

TEST_F(Beacon, ResultsNameTheKindAndThePart) {
  put("in", line_of("blocks.jsonl", "attestation") + "\n" + line_of("blocks.jsonl", "no-committee") + "\n");
  const std::vector<std::string> rows =
      split_lines(run("beacon --format csv --keep message.proposer_index in").out);
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_THAT(rows[0], testing::EndsWith(",detail,kind,signatures,part,keep.message.proposer_index"));
  EXPECT_THAT(rows[1], HasSubstr("invalid,,,,,block,5,attestations[1],"));
  EXPECT_THAT(rows[2], testing::ContainsRegex("missing-context,.* not in --committees,block,,attestations"));
  EXPECT_EQ(run("beacon --output out in; beacon --output out --only deposits,randao in").code, 2);
  EXPECT_EQ(run("beacon --output out --only voluntary_exits in; beacon --output out in").code, 1);
}

TEST_F(Beacon, RepliesAreReadAsNodesGiveThem) {
  const std::string header = line_of("messages.jsonl", "header-fulu");
  put("in", R"({"execution_optimistic":false,"data":[{"root":"0x00","canonical":true,"header":)" + header +
                "}]}\n" + R"({"data":[]})" + "\n" + R"({"code":404,"message":"NOT_FOUND"})" + "\n" +
                R"({"slot":"1","builder_pubkey":"0x00","value":"1"})" + "\n" + R"({"slot":"1","entry":)" +
                header + "}");
  const Outcome outcome = run("beacon in");
  EXPECT_EQ(outcome.column("reason"), "- bad-record bad-record bad-record");
  EXPECT_THAT(outcome.out, HasSubstr("carry no signature"));
  EXPECT_THAT(outcome.out, HasSubstr("try --records entry"));
  EXPECT_THAT(outcome.err, HasSubstr("1 empty wrapper"));
  EXPECT_EQ(run("tail -n 1 in | beacon --records entry").code, 0);
  EXPECT_THAT(run("$PS beacon --help").out, HasSubstr("valid is about signatures only"));
}

TEST_F(Beacon, AnUnknownForkIsNamedAndNeverValid) {
  put("in", line_of("sepolia.jsonl", "unknown-fork-block"));
  EXPECT_THAT(run("$PS beacon --network sepolia in").out, HasSubstr("the fork gloas"));
  EXPECT_EQ(run("$PS beacon --network sepolia --at-epoch 353024 in").code, 2);
}

TEST_F(Beacon, TheSummaryKnowsAnExitUnderAnOlderVersion) {
  put("in", line_of("messages.jsonl", "exit-altair-under-own"));
  const Outcome outcome = run("beacon in");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("older version"));
  EXPECT_EQ(run("beacon --at-epoch 74240 in").code, 0);
}

TEST_F(Beacon, ContextIsReadAsPeopleSaveIt) {
  const Outcome outcome = run(R"(
    saved() { sed 's/},{/},\n{/g; s/$/\r/' "$B/$1" | iconv -t UTF-16 > "$1"; }
    for name in validators.json committees.json sync-committees.jsonl devnet.yaml; do saved $name; done
    $PS beacon --config devnet.yaml --keys validators.json --keys "$B/keys.txt" --committees committees.json \
      --genesis-validators-root 39ff9ed4e0331740ff3037984799b6cedd7c5795b35ec0a3df43f2611a032740 \
      --sync-committees sync-committees.jsonl "$B/devnet.jsonl")");
  expect_all_as_promised(load_vectors("beacon/devnet.jsonl"), outcome);
}

TEST_F(Beacon, ABrokenContextIsRefusedWithItsLine) {
  for (const auto& [flag, text, words] :
       {std::tuple{"--committees", R"({"slot":"1294","index":"0","validators":["1"]})", "other members"},
        {"--committees", "\n{\"slot\":\"1\",\"validators\":[]}", "line 2: index is missing"},
        {"--committees", R"({"data":[{"slot":"1","index":"0","validators":[]})", "ends before"},
        {"--committees", R"({"code":404,"message":"no"})", "expected an object with"},
        {"--sync-committees", R"({"data":{"validators":["1"]}})", "period is missing"},
        {"--keys", R"({"data":[{"index":"-1","validator":{"pubkey":"00"}}]})",
         "index: expected a whole number"}}) {
    put("context", text);
    const Outcome outcome = run(std::string("beacon ") + flag + R"( context "$B/cancel.jsonl")");
    EXPECT_EQ(outcome.code, 2) << text;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(Beacon, ShardsAndAResumedRunGiveTheWhole) {
  const std::string whole = run(R"(beacon "$B/blocks.jsonl")").out;
  EXPECT_EQ(run(R"(for i in 1 2 3; do beacon --shard $i/3 "$B/blocks.jsonl"; done | sort -t: -k2n)").out,
            whole);
  const Outcome again = run(R"(for i in 1 2; do beacon --resume --output out "$B/blocks.jsonl"; done)");
  EXPECT_EQ(get("out"), whole);
  EXPECT_THAT(again.err, HasSubstr("324 signatures; finished earlier"));
  for (const char* flags :
       {"--only randao", "--at-epoch 0", "--keep id", R"(--committees "$B/committees.json")"})
    EXPECT_THAT(run(std::string(R"(beacon --resume --output out "$B/blocks.jsonl" )") + flags).err,
                HasSubstr("options have changed"))
        << flags;
}

TEST_F(Beacon, VerifyTakesTheApisValidatorsToo) {
  const Flat committee = find_vector("bls12-381/verify-min-pk-pop.jsonl", "committee");
  std::string validators;
  for (const auto& [index, key] :
       {std::pair{"4000000000", "0"}, {"8", "1"}, {"7", "2"}, {"100", "3"}, {"7", "2"}})
    validators += std::string(R"({"index":")") + index + R"(","validator":{"pubkey":")" +
                  committee.at(std::string("pubkeys.") + key) + "\"}},";
  put("keys", R"({"data":[)" + validators + "]}");
  const std::string rest = R"(],"message":")" + committee.at("message") + R"(","signature":")" +
                           committee.at("signature") + "\"}\n";
  put("in", R"({"indices":[7,8,100,4000000000)" + rest + R"({"indices":[7,8,100)" + rest +
                R"({"indices":[9)" + rest);
  EXPECT_EQ(sh("$PS verify --scheme ethereum --keys keys in").column("status"), "valid invalid malformed");
}

}  // namespace
}  // namespace pairslice::test
