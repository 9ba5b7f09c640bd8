// Records as people have them. $I is the folder of such files.
#include <gmock/gmock.h>

#include <random>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Inputs : public Cli {
 protected:
  [[nodiscard]] Outcome run(const std::string& text) const { return sh(R"(I="$V/../inputs"; )" + text); }
};

TEST_F(Inputs, EachFileGetsItsRightResult) {
  const std::string mainnet = "deposits --network mainnet";
  const std::string other_tag =
      "deposits --fork-version 04000000 --dst BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";
  struct Case {
    std::string file, arguments, statuses, words = {};
  };
  for (const Case& one : std::vector<Case>{
           {"wrapped-list.json", mainnet, "valid invalid valid"},
           {"nested-record.json", mainnet, "valid valid"},
           {"ethdo-value.json", mainnet, "valid"},
           {"zero-signature.csv", mainnet, "valid malformed", "all zeros, as top-ups"},
           {"other-fork.json", mainnet, "invalid invalid", "signed for 00000064"},
           {"amount-unit.csv", mainnet, "invalid invalid", "taken as ETH"},
           {"field-spelling.json", "deposits --network hoodi", "valid invalid", "deposit_data_root"},
           {"base64.jsonl", "verify --scheme filecoin", "malformed malformed", "--bytes base64"},
           {"base64.jsonl", "verify --scheme filecoin --bytes base64", "valid valid"},
           {"other-scheme.jsonl", "verify --scheme ethereum", "invalid invalid invalid",
            "min-pk-nul (filecoin)"},
           {"bare-bad-encoding.jsonl", "verify --scheme filecoin", "malformed", "compression flag"},
           {"deposit-other-tag.jsonl", other_tag, "valid valid invalid"},
           {"deposit-other-tag.jsonl", "deposits --fork-version 04000000", "invalid invalid invalid",
            "2 of the first 3 failures verify under the tag of min-pk-nul"},
           {"deposit-other-root.jsonl",
            other_tag +
                " --genesis-validators-root 85bd899d594b37cb3a68d7aa906a122c015bcba39aefb7ad3d4468e07f9f3dc0",
            "valid invalid"},
           {"shared-fields.jsonl",
            "deposits --network hoodi --set amount=32000000000 --set "
            "withdrawal_credentials=01000000000000000000000075a4c1ae486b02b119f58fc828c10e8a314ac5f9",
            "valid invalid valid"},
           {"deposit-logs.jsonl", mainnet, "valid invalid valid"},
           {"no-previous.jsonl", R"(drand --chain "$I/no-previous-info.json")", "valid valid valid valid"},
           {"byte-lists.jsonl", "verify --scheme min-sig-nul", "valid invalid valid"},
           {"empty-tag.jsonl", "verify --scheme min-sig-nul --empty-dst", "valid valid invalid"},
           {"empty-tag.jsonl", "verify --scheme min-sig-nul --dst ''", "", "--empty-dst"},
           {"foreign-points.jsonl", "verify --scheme min-sig-nul", "malformed malformed", "DER"},
           {"foreign-points.jsonl", "verify --scheme min-sig-nul", "malformed malformed", "little-endian"},
           {"swapped-halves.jsonl", "check --curve bls12-381", "valid malformed", "swapped"}}) {
    const Outcome outcome = run("$PS " + one.arguments + " \"$I/" + one.file + "\"");
    EXPECT_EQ(outcome.column("status"), one.statuses) << one.file;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(one.words));
  }
}

TEST_F(Inputs, PublicData) {
  if (!std::filesystem::exists(PAIRSLICE_PUBLIC_DATA "/ethdo")) GTEST_SKIP() << "there is no public data";
  for (const auto& [arguments, words] :
       {std::pair{"deposits --fork-version 01020304 $P/ethdo/v3.json", "2 records: 2 valid"},
        {"deposits --fork-version 01020304 $P/ethdo/launchpad.json", "2 records: 2 valid"},
        {"deposits --fork-version 01020304 $P/ethdo/v2.json", "1 record: 1 valid"},
        {"deposits --network hoodi $P/eth-staking-smith/deposit_data-1755071454.json", "3 records: 3 valid"},
        {"deposits --network sepolia $P/eth-staking-smith/deposit_data-1755013393.json",
         "3 records: 3 valid"},
        {"verify --scheme filecoin $P/filecoin/signatures.jsonl", "104 records: 104 valid"},
        {"verify --scheme ethereum --possession $P/avalanche/possession.jsonl", "5 records: 5 valid"},
        {"drand --chain $P/drand-v2/info.json $P/drand-v2/round-42.json", "1 record: 1 valid"},
        {"drand --chain 52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971 "
         "$P/drand-v2/round-42.json",
         "1 record: 1 valid"},
        {"drand --chain fastnet $P/drand-v2/round-42.json", "on the chain quicknet"},
        {"drand --chain default $P/drand-v2/round-42.json", "on the chain quicknet"}})
    EXPECT_THAT(run("ln -sfn '" PAIRSLICE_PUBLIC_DATA "' p; P=p; $PS " + std::string(arguments)).err,
                HasSubstr(words));
}

TEST_F(Inputs, ADepositLogMustBeWhole) {
  const std::string data =
      parse_json_lines(read_file(vector_path("inputs/deposit-logs.jsonl"))).at(0).at("data");
  std::string shifted = data;
  shifted[2 + 63] = '1';
  put("in", "block,data\n1," + data + "\n2," + shifted + "\n3," + data + "00\n4,0x22895118" + data.substr(2) +
                "\n");
  const Outcome outcome = run("$PS deposits --network mainnet in");
  EXPECT_EQ(outcome.column("reason"), "- bad-record bad-record bad-record");
  EXPECT_THAT(outcome.results().at(3).at("detail"), HasSubstr("holds no amount"));
  for (const auto& [gwei, reason] : {std::pair{"32000000000", "-"}, {"1", "bad-record"}})
    EXPECT_EQ(run(std::string("head -n 2 in | $PS deposits --network mainnet --set amount=") + gwei)
                  .column("reason"),
              reason);
}

TEST_F(Inputs, AnAmountInWeiIsNamed) {
  const Outcome outcome = run(R"(for wei in 1000000000000000000 32000000000000000000; do
    sed "s/\"amount\":\"1000000000\"/\"amount\":$wei/" "$I/wrapped-list.json"; done | $PS deposits --network mainnet)");
  EXPECT_THAT(outcome.results().at(2).at("detail"), HasSubstr("taken as wei"));
  EXPECT_THAT(outcome.results().at(5).at("detail"), HasSubstr("may be in wei"));
}

TEST_F(Inputs, ABeaconTakesTheSignatureBeforeIt) {
  const std::string drand =
      R"(drand() { $PS drand --chain "$I/no-previous-info.json" "$@"; }; F="$I/no-previous.jsonl"; )";
  EXPECT_EQ(run(drand + R"(for i in 1 2 3; do drand --shard $i/3 "$F"; done)").column("status"),
            "valid valid valid valid");
  EXPECT_EQ(run(drand + R"(split -l 1 "$F" part; drand part*)").code, 0);
  const Outcome gap = run(drand + R"(sed 2d "$F" | drand)");
  EXPECT_EQ(gap.column("reason"), "- missing-field -");
  EXPECT_THAT(gap.out, HasSubstr("round 2"));
  const Outcome wrong = run(drand + R"(sed '2d; 1s/"round": 1/"round": 2/' "$F" | drand)");
  EXPECT_EQ(wrong.column("status"), "malformed invalid valid");
  EXPECT_THAT(wrong.results().at(1).at("detail"), HasSubstr("taken from the record before"));
}

TEST_F(Inputs, AChainsFileIsSavedAsRecordsAre) {
  const Flat info = parse_json(read_file(vector_path("inputs/no-previous-info.json")));
  const std::string key = info.at("public_key");
  const std::string hash = info.at("groupHash");
  for (const std::string& text : {"```json\n// ours\n{\"result\": {\n\"publicKey\": \"\\\\x" + key +
                                      "\",\n\"group_hash\": \"" + hash + "\",\n}}\n```\n",
                                  "Public Key;Period;Group Hash\r\n" + key + ";30;" + hash + "\r\n"}) {
    put("info", text);
    EXPECT_EQ(run(R"($PS drand --chain info "$I/no-previous.jsonl")").code, 0) << text;
  }
}

TEST_F(Inputs, ABinaryFileGetsOneMessage) {
  std::mt19937 random(1);
  std::string noise(100000, 0);
  for (char& byte : noise) byte = static_cast<char>(random());
  for (const auto& [head, words] : {std::pair{std::string("d\0\0\0", 4), "SSZ"},
                                    {"{", "binary"},
                                    {"PAR1", "Parquet"},
                                    {"SQLite format 3", "SQLite"}}) {
    put("in", head + noise);
    const Outcome outcome = run("$PS beacon --network mainnet in");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(split_lines(outcome.err).size(), 1U);
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(Inputs, EmptyWrappersAloneAreNoSuccess) {
  put("empty", R"({"data":[]})");
  put("in", R"({"message":"00"})");
  for (const char* flags : {"", " --resume --output out"})
    EXPECT_EQ(run(std::string("$PS hash --scheme chia empty empty") + flags).code, 2) << flags;
  const Outcome outcome = run("$PS hash --scheme chia empty in");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("1 empty wrapper"));
}

TEST_F(Inputs, KeptTextStaysText) {
  put("in", R"({"message":"00","a":{"b":"=1+1\u001b"},"n":[{"x":1},{"x":"2"}]})"
            "\n"
            R"({"message":"0"})");
  const std::string hash = "$PS hash --scheme chia --keep a.b --keep n.x --keep absent --output out in";
  EXPECT_EQ(run(hash + " --format csv").code, 1);
  EXPECT_THAT(get("out"), HasSubstr(",point,keep.a.b,keep.n.x,keep.absent\n"));
  EXPECT_THAT(get("out"), HasSubstr(R"(,'=1+1\u001b,"[1,""2""]",)"));
  EXPECT_EQ(run(hash + "; " + hash).code, 1);
  EXPECT_THAT(get("out"), HasSubstr(R"("keep":{"a.b":"=1+1\u001b","n.x":"[1,\"2\"]"}})"));

  const std::string secret(64, '1');
  put("in", "secret,note,message\nnote," + secret + ",00\n");
  EXPECT_THAT(run("$PS sign --scheme chia --keep note in").out, Not(HasSubstr(secret)));
}

TEST_F(Inputs, BadReadingOptionsAreRefused) {
  put("in", R"({"message":"00"})");
  for (const char* flags :
       {"--field other=a", "--field message", "--field message=a..b", "--field message=a --field Message=b",
        "--set message=", "--records a --records b", "--keep .", "--bytes base58", "--dst a --empty-dst"}) {
    const Outcome outcome = run(std::string("$PS hash --scheme chia in ") + flags);
    EXPECT_EQ(outcome.code, 2) << flags;
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace
}  // namespace pairslice::test
