// Each command and flag, used as a script would.
#include <gmock/gmock.h>

#include <set>

#include "tests/cli/child.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::size_t distinct(const std::vector<Flat>& records, const std::string& field) {
  std::set<std::string> values;
  for (const Flat& record : records) values.insert(record.at(field));
  return values.size();
}

TEST_F(Cli, VectorsAreValidInput) {
  for (const std::string curve : {"ss2-1223", "ss3-509"}) {
    for (const std::string command : {"pair", "check", "verify", "hash"}) {
      for (const std::string flags : {"", "--latency --threads 3"}) {
        const std::string file = curve + "/" + command + ".jsonl";
        const Outcome outcome =
            sh("$PS " + command + " --curve " + curve + " " + flags + " \"$V/../" + file + "\"");
        expect_all_as_promised(load_vectors(file), outcome);
        EXPECT_EQ(outcome.code, command == "hash" ? 0 : 1);
        EXPECT_EQ(split_lines(outcome.err).size(), 1);
      }
    }
  }
}

TEST_F(Cli, TheTernaryCurveHasEveryCommand) {
  const std::string curve = "C='--curve ss3-509'; ";
  for (const std::string command : {"pair", "check", "verify"}) {
    const Outcome outcome =
        sh(curve + "$PS sample " + command + " $C --count 4 --invalid 0.5 | tee s | $PS " + command + " $C");
    EXPECT_EQ(outcome.results().size(), 4);
    expect_all_as_promised(parse_json_lines(get("s")), outcome);
  }
  const Outcome outcome =
      sh(curve + R"($PS keygen $C --count 2 | sed 's/}$/,"message":""}/' | $PS sign $C | $PS verify $C)");
  EXPECT_EQ(outcome.column("status"), "valid valid");
  EXPECT_THAT(outcome.err, HasSubstr("ss3-509 is not secure"));
  const Outcome lacking = sh(curve + "$PS hash $C --backend clmul \"$V/hash.jsonl\"");
  EXPECT_EQ(lacking.code, 3);
  EXPECT_THAT(lacking.err, HasSubstr("lacks"));
}

TEST_F(Cli, InputForTheOtherCurveSaysSo) {
  const auto detail = [&](const std::string& script) { return sh(script).results().at(0).at("detail"); };
  EXPECT_THAT(detail("head -n 1 \"$V/pair.jsonl\" | $PS pair --curve ss3-509"), HasSubstr("fits ss2-1223"));
  EXPECT_THAT(detail("head -n 1 \"$V/../ss3-509/verify.jsonl\" | $PS verify $C"), HasSubstr("fits ss3-509"));
  EXPECT_THAT(detail("head -n 1 \"$V/../ss3-509/verify.jsonl\" | $PS sign $C"),
              HasSubstr("not 101; that length fits ss3-509"));
  EXPECT_THAT(detail("printf 'p,q\\n0000,00' | $PS pair $C"), Not(HasSubstr("fits")));
}

TEST_F(Cli, SamplesGetWhatTheyExpect) {
  for (const std::string command : {"pair", "check", "verify"}) {
    const Outcome sample = sh("$PS sample " + command + " $C --count 4 --invalid 0.5 --output s.jsonl");
    EXPECT_EQ(sample.code, 0);
    const std::vector<Flat> records = parse_json_lines(get("s.jsonl"));
    EXPECT_EQ(distinct(records, command == "pair" ? "p" : command == "check" ? "pairs.0.p" : "signature"), 4);
    const Outcome outcome = sh("$PS " + command + " $C <s.jsonl");
    expect_all_as_promised(records, outcome);
    EXPECT_THAT(outcome.err, HasSubstr(command == "pair" ? "2 ok, 2 malformed" : "2 valid, 2 invalid"));
    EXPECT_EQ(
        sh("$PS sample " + command + " $C --count 4 --invalid 0.5 --format csv | $PS " + command + " $C -")
            .column("status"),
        outcome.column("status"));
  }
}

TEST_F(Cli, SamplesDependOnTheSeedAlone) {
  const std::string sample = "$PS sample verify $C --count 20 ";
  const std::string first = sh(sample + "--seed 7 --backend scalar --threads 3").out;
  EXPECT_EQ(sh(sample + "--seed 7 --backend portable --threads 1").out, first);
  EXPECT_NE(sh(sample + "--seed 8").out, first);
  const std::vector<Flat> one_key = sh(sample + "--same-key").results();
  EXPECT_EQ(distinct(one_key, "pubkey"), 1);
  EXPECT_EQ(distinct(one_key, "message"), 20);
  const std::vector<Flat> one_message = sh(sample + "--same-message").results();
  EXPECT_EQ(distinct(one_message, "pubkey"), 20);
  EXPECT_EQ(distinct(one_message, "message"), 1);
}

TEST_F(Cli, KeysSignAndVerify) {
  const Outcome keys = sh("$PS keygen $C --count 2 --output keys; stat -c %a keys");
  EXPECT_EQ(keys.out, "600\n");
  EXPECT_THAT(keys.err, HasSubstr("not secure"));
  const std::vector<Flat> pairs = parse_json_lines(get("keys"));
  EXPECT_EQ(distinct(pairs, "secret"), 2);

  const Outcome signing =
      sh(R"(sed 's/}$/,"message_text":" hi"}/' keys | $PS sign $C --dst MINE | tee signed)");
  EXPECT_THAT(signing.err, HasSubstr("not secure"));
  EXPECT_THAT(signing.out, Not(HasSubstr(pairs[0].at("secret"))));
  EXPECT_EQ(signing.column("pubkey"), pairs[0].at("pubkey") + " " + pairs[1].at("pubkey"));
  EXPECT_EQ(signing.column("message"), "206869 206869");
  const Outcome right = sh("$PS verify $C --dst MINE signed");
  EXPECT_EQ(right.column("status"), "valid valid");
  EXPECT_EQ(right.code, 0);
  EXPECT_EQ(sh("$PS verify $C --exact signed").column("status"), "invalid invalid");
}

TEST_F(Cli, FlagsShapeTheOutput) {
  put("in", vector_line("verify.jsonl", "good-0") + vector_line("verify.jsonl", "negated") + "junk\n");
  const Outcome failures = sh("$PS verify $C --failures-only --quiet in");
  EXPECT_EQ(failures.column("record"), "2 3");
  EXPECT_EQ(failures.err, "");
  EXPECT_EQ(failures.code, 1);
  const Outcome fast = sh("$PS verify $C --fail-fast --device cpu --device cpu in");
  EXPECT_EQ(fast.column("status"), "valid invalid");
  EXPECT_EQ(fast.code, 1);
  const Outcome csv = sh("$PS verify $C --format csv --backend scalar in");
  EXPECT_THAT(csv.out,
              testing::StartsWith("record,line,id,status,field,pair,reason,detail\n1,1,good-0,valid,,,,\n"));
  EXPECT_THAT(csv.err, testing::EndsWith("on scalar\n"));
}

TEST_F(Cli, InputFormatOverridesTheContent) {
  put("in", "{\n\"message\": \"61\"\n}\n");
  EXPECT_EQ(sh("$PS hash $C in").column("status"), "ok");
  EXPECT_EQ(sh("$PS hash $C --input-format json in").column("status"), "ok");
  EXPECT_EQ(sh("$PS hash $C --input-format jsonl in").column("status"), "malformed malformed malformed");
  EXPECT_EQ(sh("$PS hash $C --input-format csv in").code, 2);
}

TEST_F(Cli, SeveralFilesAreOneJob) {
  put("a.csv", "message\n61\n62\n");
  put("b.json", R"({"message": "61"})");
  const Outcome outcome = sh("$PS hash $C a.csv absent - <b.json");
  EXPECT_EQ(outcome.column("record"), "1 2 3");
  EXPECT_EQ(outcome.column("file"), "a.csv a.csv -");
  EXPECT_EQ(outcome.column("line"), "2 3 1");
  EXPECT_THAT(outcome.err, HasSubstr("absent: No such file"));
  EXPECT_EQ(outcome.code, 2);
}

TEST_F(Cli, DevicesAgreeWithWhatRuns) {
  const Flat report = sh("$PS devices --json").results().at(0);
  EXPECT_EQ(report.at("schema"), "1");
  for (int i = 0; i < 8; ++i) {
    const std::string entry = "devices." + std::to_string(i) + ".";
    const bool usable = report.at(entry + "usable") == "true";
    const Outcome outcome =
        sh("printf 'message\\n61' | $PS hash $C --backend " + report.at(entry + "backend"));
    EXPECT_EQ(outcome.code, usable ? 0 : 3);
    EXPECT_THAT(outcome.err, HasSubstr(report.at(entry + (usable ? "backend" : "reason"))));
  }
  EXPECT_THAT(sh("$PS devices").out,
              testing::ContainsRegex("portable +cpu +128 +ss2-1223,ss3-509,bls12-381,bn254 +usable"));
}

TEST_F(Cli, SelftestPasses) {
  const Outcome outcome = sh("$PS selftest");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("portable .* ok: 640 of 640"));
}

TEST_F(Cli, HelpWarnsAboutTheCurve) {
  for (const char* arguments : {"--help", "keygen --help", "sign --help"}) {
    const Outcome outcome = sh(std::string("$PS ") + arguments);
    EXPECT_THAT(outcome.out, HasSubstr("not secure"));
    EXPECT_EQ(outcome.code, 0);
  }
}

}  // namespace
}  // namespace pairslice::test
