// BLS12-381 from the command line. $B is its folder of vectors.
#include <gmock/gmock.h>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

const std::string kB = R"(B="$V/../bls12-381"; )";
const std::string kChained =
    kB + R"(D="$B/more/pedersen-bls-chained"; drand() { $PS drand --chain "$D.json" "$@"; }; )";

TEST_F(Cli, BlsVectorsAreValidInput) {
  for (const auto& [flags, file] :
       {std::pair{"pair --curve bls12-381", "pair"},
        {"check --curve bls12-381 --latency --threads 3", "check"},
        {"verify --curve bls12-381 --scheme min-pk-pop", "verify-min-pk-pop"},
        {"verify --scheme ethereum --latency", "verify-min-pk-pop"},
        {"verify --scheme filecoin --threads 3", "verify-min-pk-nul"},
        {"verify --scheme chia --exact", "verify-min-pk-aug"},
        {"verify --scheme min-sig-nul", "verify-min-sig-nul"},
        {"verify --scheme min-sig-pop --possession", "more/possession-min-sig-pop"}}) {
    const Outcome outcome = sh(kB + "$PS " + flags + " \"$B/" + file + ".jsonl\"");
    expect_all_as_promised(load_vectors(std::string("bls12-381/") + file + ".jsonl"), outcome);
    EXPECT_EQ(outcome.code, 1);
  }
}

TEST_F(Cli, BlsHasEveryCommand) {
  const std::string scheme = "C='--scheme min-sig-pop'; ";
  for (const std::string command : {"pair", "check", "verify"}) {
    const Outcome outcome =
        sh(scheme + "$PS sample " + command + " $C --count 4 --invalid 0.5 | tee s | $PS " + command + " $C");
    EXPECT_EQ(outcome.results().size(), 4);
    expect_all_as_promised(parse_json_lines(get("s")), outcome);
  }
  const Outcome keys = sh(scheme + "$PS keygen $C --count 2 --output keys");
  EXPECT_THAT(keys.err, HasSubstr("not for real keys"));
  const Outcome signing =
      sh(scheme + R"(sed 's/}$/,"message":""}/' keys | $PS sign $C --dst T | tee s | $PS verify $C --dst T)");
  EXPECT_EQ(signing.column("status"), "valid valid");
  EXPECT_THAT(signing.err, HasSubstr("not for real keys"));
  EXPECT_EQ(sh(scheme + "$PS verify $C s").column("status"), "invalid invalid");
  EXPECT_THAT(sh("$PS verify --scheme ethereum s").results().at(0).at("detail"),
              HasSubstr("check the scheme"));
  EXPECT_EQ(sh(scheme + "$PS sign $C --possession keys | $PS verify $C --possession").column("status"),
            "valid valid");
  EXPECT_THAT(sh("$PS verify --help").out, HasSubstr("sound only for keys whose possession was proven"));
}

TEST_F(Cli, BlsUsageErrors) {
  put("empty", "");
  put("info", R"({"public_key":"00"})");
  for (const char* arguments :
       {"verify", "verify --scheme min-pk", "verify --scheme chia $C", "verify --scheme chia --possession",
        "verify $C --possession", "verify $C --keys \"$V/pair.jsonl\"", "verify --scheme chia --keys empty",
        "verify --scheme chia --keys absent", "deposits", "deposits --network nowhere",
        "deposits --fork-version 0102", "deposits --network hoodi --fork-version 00000000",
        "deposits --network hoodi $C", "drand", "drand --chain nowhere", "drand --chain empty",
        "drand --chain info"}) {
    const Outcome outcome = sh(std::string("$PS ") + arguments + " \"$V/verify.jsonl\"");
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }
}

TEST_F(Cli, IndicesStandForKeys) {
  const Flat committee = find_vector("bls12-381/more/verify-min-sig-pop.jsonl", "committee");
  const std::string table =
      committee.at("pubkeys.0") + "\n" + std::string(192, '0') + "\n" + committee.at("pubkeys.1");
  put("keys", table);
  const std::string signature = R"(,"signature":")" + committee.at("signature") + "\"}\n";
  put("in", R"({"indices":[2,0],"message":"6d")" + signature + R"({"indices":[0,2],"messages":["6d","6d"])" +
                signature + R"({"indices":[0],"message":"6d")" + signature +
                R"({"indices":[0,1,2],"message":"6d")" + signature);
  const Outcome outcome = sh("$PS verify --scheme min-sig-pop --keys keys in");
  EXPECT_EQ(outcome.column("status"), "valid valid invalid malformed");
  EXPECT_THAT(outcome.out, HasSubstr("the table's key 1 is bad"));
  EXPECT_EQ(sh("$PS verify --scheme min-sig-pop in").column("field"), "indices indices indices indices");
  EXPECT_EQ(sh("$PS verify --scheme min-sig-pop --keys keys --output keys in").code, 2);
  EXPECT_EQ(get("keys"), table);
}

// The default scheme would trust that each key's possession was proven.
TEST_F(Cli, AListOfKeysNeedsANamedScheme) {
  const std::string file = "bls12-381/verify-min-pk-pop.jsonl";
  const std::vector<Flat> vectors = load_vectors(file);
  const std::vector<Flat> results = sh("$PS verify --curve bls12-381 \"$V/../" + file + "\"").results();
  ASSERT_EQ(results.size(), vectors.size());
  int lists = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (vectors[i].contains("pubkey")) expect_as_promised(vectors[i], results[i]);
    if (!vectors[i].contains("pubkeys.0")) continue;
    ++lists;
    EXPECT_EQ(results[i].at("reason"), "bad-record");
    EXPECT_THAT(results[i].at("detail"), HasSubstr("--scheme"));
  }
  EXPECT_GT(lists, 3);
}

TEST_F(Cli, NoTableShiftsAnIndex) {
  const Flat committee = find_vector("bls12-381/more/verify-min-sig-pop.jsonl", "committee");
  put("in", R"({"indices":[0,1],"message":"6d","signature":")" + committee.at("signature") + "\"}");
  const auto with = [&](const std::string& above, const std::string& between) {
    put("keys", above + committee.at("pubkeys.0") + between + committee.at("pubkeys.1"));
    return sh("$PS verify --scheme min-sig-pop --quiet --keys keys in");
  };
  EXPECT_EQ(with("Validators\n\n\"public_key\"\n", "\n").column("status"), "valid");
  const Outcome gap = with("", "\n\n");
  EXPECT_EQ(gap.code, 2);
  EXPECT_EQ(gap.out, "");
  EXPECT_THAT(gap.err, HasSubstr("keys: line 2 is empty"));
  EXPECT_THAT(sh("yes x | $PS verify --scheme ethereum --keys - in").err,
              HasSubstr("has no key in its first"));
}

TEST_F(Cli, AnAmountAsTheContractLogsIt) {
  const std::string deposits = R"(I="$V/../inputs"; $PS deposits --network mainnet )";
  const Outcome unsettled = sh(deposits + R"("$I/event-amount-bare.csv")");
  EXPECT_EQ(unsettled.column("reason"), "bad-record bad-record bad-record");
  EXPECT_THAT(unsettled.out, HasSubstr("--amounts log or --amounts decimal"));
  EXPECT_EQ(sh(deposits + R"(--amounts log "$I/event-amount-bare.csv")").column("status"),
            "valid valid valid");
  EXPECT_EQ(sh(deposits + R"(--amounts decimal "$I/event-amount-bare.csv")").column("status"),
            "invalid invalid invalid");
  EXPECT_EQ(sh(deposits + R"("$I/event-amount-0x.csv")").column("status"), "valid valid valid");
}

TEST_F(Cli, SignEchoesNothingOfADamagedRow) {
  const std::string secret(64, '1');
  const std::string other(64, '2');
  for (const std::string& rows : std::vector<std::string>{
           "id,secret,message\n" + secret + ",00\n", "id,secret,message\n" + secret + ",00,00\n",
           "id,secret,message\n" + secret + "," + other + ",zz\n",
           "id,secret,message,note\n" + secret + "," + other + ",\n",
           "secret,message\n" + other + "," + secret + ",\n",
           "secret,message_text\n" + other + ",\"hello\n" + secret + ",bye\"\n",
           "message_text,secret\n\"hello, " + secret + "\nbye\"," + other + "\n"}) {
    put("in", rows);
    const Outcome outcome = sh("$PS sign --scheme ethereum in");
    EXPECT_EQ(outcome.code, 1) << rows;
    EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::ContainsRegex("1{16}|(31){16}"))) << rows;
  }
}

TEST_F(Cli, Deposits) {
  const Outcome outcome = sh(
      kB + R"(F="$B/more/deposits.jsonl"; { cat "$F"; head -n 1 "$F"; } | $PS deposits --network Mainnet)");
  EXPECT_EQ(outcome.column("status"), "valid invalid invalid invalid invalid valid");
  EXPECT_THAT(outcome.results().at(3).at("detail"), HasSubstr("hoodi"));
  EXPECT_EQ(outcome.results()[0].at("pubkey"),
            find_vector("bls12-381/more/deposits.jsonl", "mainnet").at("pubkey"));
  EXPECT_THAT(outcome.err, HasSubstr("1 repeated key"));
  EXPECT_EQ(sh(kB + R"(tail -n 1 "$B/more/deposits.jsonl" | $PS deposits --fork-version 0x00000064)").code,
            0);
}

TEST_F(Cli, DrandHasFourSchemes) {
  for (const std::string id : {"pedersen-bls-chained", "pedersen-bls-unchained", "bls-unchained-on-g1",
                               "bls-unchained-g1-rfc9380"}) {
    const Outcome outcome = sh(kB + "D=\"$B/more/" + id + R"("; $PS drand --chain "$D.json" "$D.jsonl")");
    EXPECT_EQ(outcome.column("round"), "1 2 3 4");
    EXPECT_EQ(outcome.code, 0) << id;
    EXPECT_EQ(outcome.results().at(1).at("randomness"),
              find_vector("bls12-381/more/" + id + ".jsonl", "2").at("randomness"));
    EXPECT_THAT(outcome.err, HasSubstr("rounds 1 to 4, with 0 gaps"));
  }
  EXPECT_EQ(sh(kChained + R"($PS drand --chain mainnet "$D.jsonl")").column("status"),
            "invalid invalid invalid invalid");
}

TEST_F(Cli, DrandChecksLinksAndRandomness) {
  const auto statuses = [&](const std::string& input, const char* flags = "") {
    return sh(kChained +
              R"(round() { sed -n "$1p" "$D.jsonl"; }; fork() { sed -n "$1p" "$B/more/forked.jsonl"; }; { )" +
              input + "; } | drand " + flags);
  };
  EXPECT_EQ(statuses("round 1; fork 1").column("status"), "valid valid");
  EXPECT_EQ(statuses("round 2; fork 1; round 3").column("status"), "valid invalid valid");
  EXPECT_EQ(statuses("fork 1; round 2", "--latency").column("status"), "valid invalid");
  EXPECT_EQ(statuses("round 2; round 1; fork 1").column("status"), "valid valid invalid");
  EXPECT_EQ(statuses("fork 1; round 1; round 4; round 2").column("status"), "valid valid invalid invalid");
  const Outcome twice = statuses("round 3; round 1; fork 1; round 3");
  EXPECT_EQ(twice.column("status"), "valid valid invalid valid");
  EXPECT_THAT(twice.out, HasSubstr("another signature for round 3"));
  const Outcome shard = statuses("round 3; round 1; fork 1; round 4", "--shard 1/2");
  EXPECT_EQ(shard.column("status"), "valid invalid");
  EXPECT_THAT(shard.err, testing::EndsWith("; conflicts were sought within this shard only\n"));
  EXPECT_THAT(shard.err, testing::Not(HasSubstr("gap")));
  EXPECT_EQ(statuses("fork 2").column("status"), "invalid");
  EXPECT_EQ(statuses("round 2 | sed 's/\"round\": 2/\"round\": 3/'; round 4").column("status"),
            "invalid valid");
  EXPECT_EQ(statuses("(round 1; round 3) | sed 's/previous_signature/other/'").column("reason"),
            "- missing-field");
  const Outcome wrong = statuses(R"(round 1 | sed 's/"randomness": "../"randomness": "00/')");
  EXPECT_EQ(wrong.column("status") + " " + wrong.column("randomness"), "invalid -");
  EXPECT_THAT(statuses("round 4; round 1; round 1").err, HasSubstr("with 1 gap of 2 rounds"));
  EXPECT_THAT(statuses("round 3; round 1; round 2").err, HasSubstr("with 0 gaps"));
}

TEST_F(Cli, DrandChecksTheChainsHash) {
  const auto code = [&](const std::string& edit) {
    return sh(kChained + "sed '" + edit + R"(' "$D.json" > info; $PS drand --chain info "$D.jsonl")").code;
  };
  EXPECT_EQ(code("s/schemeID/absent/"), 0);
  EXPECT_EQ(
      code(
          R"(s/"hash"/"chain_hash"/; s/groupHash/genesis_seed/; s/schemeID/scheme/; s/"metadata": {"beaconID": "test"}/"beacon_id": "test"/)"),
      0);
  EXPECT_EQ(code(R"(s/"period": 3/"period": 4/)"), 2);
  EXPECT_EQ(code(R"(s/"period": 3/"period": 3.5/)"), 2);
  EXPECT_EQ(code("s/test/default/"), 2);
  EXPECT_EQ(code("s/pedersen-bls-chained/bls-bn254-unchained-on-g1/"), 2);
}

// A second encoding of a beacon would verify with other randomness.
TEST_F(Cli, DepositsAndDrandRefuseUncompressedPoints) {
  put("in", R"({"round":1,"pubkey":"40)" + std::string(190, '0') + R"(","signature":"40)" +
                std::string(190, '0') + "\"}");
  EXPECT_EQ(sh("$PS drand --chain quicknet in").column("reason"), "bad-length");
  EXPECT_EQ(sh("$PS deposits --network mainnet in").column("reason"), "bad-length");
}

}  // namespace
}  // namespace pairslice::test
