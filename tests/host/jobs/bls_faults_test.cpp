// Faults that other verifiers have shipped. Weights are tested in bls_batch_test.cpp, and run-time dispatch
// by Isa.NothingLeaks and by the command's tests on emulated older CPUs.
#include <gmock/gmock.h>

#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

constexpr const char* kFile = "verify-min-pk-pop.jsonl";

// The outcomes of `odd` records, spread among enough good ones to be weighted. Those must stay valid.
std::vector<std::string> among_good(const std::vector<Record>& odd, const std::string& scheme = "ethereum") {
  std::vector<Record> records = signed_records(20, scheme);
  records.insert(records.begin() + 9, odd.begin(), odd.end());
  const std::vector<Result> results = run_bls(bls_job(Operation::kVerify, scheme), records);
  EXPECT_EQ(verdicts(results).erase(9, odd.size()), std::string(20, 'v'));
  std::vector<std::string> outcomes;
  for (std::size_t i = 0; i < odd.size(); ++i) outcomes.push_back(outcome_of(results.at(9 + i)));
  return outcomes;
}

std::string infinity(std::size_t bytes) { return "c0" + std::string(2 * bytes - 2, '0'); }

using testing::Each;
using testing::ElementsAre;

TEST(BlsFaults, AKeyAtInfinity) {
  Record committee = bls_vector(kFile, "committee");
  committee.fields.insert(committee.fields.begin() + 2, from_hex(infinity(48)));
  ++committee.aggregate->keys;
  Record aggregate = bls_vector(kFile, "aggregate");
  aggregate.fields[3] = from_hex("40" + std::string(190, '0'));
  EXPECT_THAT(
      among_good({bls_vector(kFile, "both-infinity"), committee, aggregate}),
      ElementsAre("malformed pubkey infinity", "malformed pubkeys infinity", "malformed pubkeys infinity"));
}

// A point of order 3 vanishes from a third of all weighted sums, and changes no pairing.
TEST(BlsFaults, TheSubgroupIsCheckedBeforeWeighting) {
  EXPECT_THAT(among_good(std::vector(12, bls_vector(kFile, "key-plus-order-3"))),
              Each("malformed pubkey not-in-subgroup"));
  EXPECT_THAT(among_good({bls_vector(kFile, "signature-plus-torsion")}),
              Each("malformed signature not-in-subgroup"));
  const char* const other = "verify-min-sig-nul.jsonl";
  EXPECT_THAT(among_good({bls_vector(other, "key-plus-torsion"), bls_vector(other, "signature-plus-torsion")},
                         "min-sig-nul"),
              ElementsAre("malformed pubkey not-in-subgroup", "malformed signature not-in-subgroup"));
}

TEST(BlsFaults, WrongSignaturesThatCancel) {
  for (const std::string scheme : {"min-pk-pop", "min-pk-aug", "min-sig-nul"}) {
    for (const std::string kind : {"distinct", "same-key", "same-message"}) {
      const auto half = [&](const char* which) {
        return bls_vector("verify-" + scheme + ".jsonl", "cancelling-" + kind + which);
      };
      EXPECT_THAT(among_good({half("-a"), half("-b")}, scheme), Each("invalid")) << scheme << " " << kind;
    }
  }
}

TEST(BlsFaults, AFailedBatchNamesItsRecords) {
  EXPECT_THAT(among_good({bls_vector(kFile, "negated"), bls_vector(kFile, "aggregate"),
                          bls_vector(kFile, "committee-extra-key"), bls_vector(kFile, "committee"),
                          bls_vector(kFile, "aggregate-short")}),
              ElementsAre("invalid", "valid", "invalid", "valid", "invalid"));
}

TEST(BlsFaults, AnOddRecordStopsNothing) {
  const Record good = bls_vector(kFile, "good-0");
  const auto shaped = [&](const Aggregate& aggregate) {
    return Record{.fields = good.fields, .aggregate = aggregate};
  };
  EXPECT_THAT(
      among_good({{},
                  {.fields = {{}, {}, {}}},
                  {.fields = good.fields, .precompile = true},
                  shaped({}),
                  shaped({.keys = SIZE_MAX}),
                  shaped({.keys = 1, .messages = 2}),
                  shaped({.keys = 1, .messages = SIZE_MAX}),
                  shaped({.keys = 1, .indices = {{0}}}),
                  shaped({.keys = 1}),
                  shaped({.keys = 1, .messages = 1})}),
      ElementsAre("malformed pubkey missing-field", "malformed pubkey bad-length",
                  "malformed input bad-record", "malformed pubkeys bad-length", "malformed pubkeys too-large",
                  "malformed messages bad-length", testing::StartsWith("malformed"),
                  "malformed indices bad-record", "valid", "valid"));
}

TEST(BlsFaults, RepeatedMessagesUnderNul) {
  const std::vector<Record> two = signed_records(2, "filecoin", {.same_message = true});
  Record record{.fields = {two[0].fields[0], two[0].fields[0], two[1].fields[0], two[0].fields[1],
                           two[0].fields[1], two[0].fields[1], two[1].fields[2]},
                .aggregate = Aggregate{.keys = 3, .messages = 3}};
  record.fields[1][0] ^= 0x20;  // the first two keys cancel, so the equation holds
  EXPECT_THAT(among_good({record}, "filecoin"), Each("invalid"));
  Job job = bls_job(Operation::kVerify, "min-pk-pop");
  job.dst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";
  EXPECT_EQ(verdicts(run_bls(job, {record})), "v");
}

TEST(BlsFaults, APairAtInfinityIsCheckedAndSkippedAlone) {
  const Bytes torsion = bls_vector("pair.jsonl", "q-plus-torsion", Operation::kPair).fields[1];
  std::vector<Record> records;
  for (const char* id : {"2-pairs-valid", "2-pairs-invalid"}) {
    const Record plain = bls_vector("check.jsonl", id, Operation::kCheck);
    for (const int at : {0, 2, 4}) {
      std::vector<Bytes>& fields = records.emplace_back(plain).fields;
      fields.insert(fields.begin() + at,
                    {from_hex(infinity(48)), plain.fields[1], plain.fields[0], from_hex(infinity(96))});
    }
  }
  records.emplace_back(records[0]).fields[1] = torsion;
  EXPECT_EQ(verdicts(run_bls(bls_job(Operation::kCheck), records)), "vvviiim");
}

TEST(BlsFaults, PrecompileCoordinatesHaveNoFlags) {
  const auto with = [](std::size_t at, std::uint8_t byte) {
    Record record{.fields = {Bytes(2 * 384)}, .precompile = true};
    record.fields[0][at] = byte;
    const Result result = run_bls(bls_job(Operation::kCheck), {record}).at(0);
    return outcome_of(result) + (result.fault ? " " + std::to_string(result.fault->pair) : "");
  };
  EXPECT_EQ(with(0, 0), "valid");
  for (const std::uint8_t flag : {0x20, 0x40, 0x80, 0xC0}) {
    EXPECT_EQ(with(16, flag), "malformed p bad-encoding 1");
    EXPECT_EQ(with(384 + 128 + 64 + 16, flag), "malformed q bad-encoding 2");
  }
  EXPECT_EQ(with(15, 1), "malformed p bad-encoding 1");
  EXPECT_EQ(with(127, 1), "malformed p not-on-curve 1");
  EXPECT_EQ(with(127, 2), "malformed p not-in-subgroup 1");
}

Job deposits_on(const ForkVersion& version) {
  return {.operation = Operation::kDeposit, .fork_version = version};
}

TEST(BlsFaults, ADepositForAnotherNetwork) {
  const std::vector<Record> records = bls_records(Operation::kDeposit, bls_file("more/deposits.jsonl"));
  for (const Network& network : networks()) {
    for (const Result& result : run_bls(deposits_on(network.genesis_fork_version), records)) {
      const bool here = result.origin.id == network.name;
      EXPECT_EQ(result.status, here ? Status::kValid : Status::kInvalid);
      const std::string signed_for =
          result.origin.id == "other" ? "00000064, its own fork_version" : *result.origin.id;
      EXPECT_EQ(result.detail, here ? "" : "it is signed for " + signed_for);
    }
  }
  EXPECT_EQ(verdicts(run_bls(deposits_on({0, 0, 0, 0x64}), records)), "iiiiv");
}

TEST(BlsFaults, ADepositNeedsOnlyItsSignedFields) {
  const Flat deposit = find_vector("bls12-381/more/deposits.jsonl", "mainnet");
  const auto with = [&](const std::string& rest) {
    std::string text = "{";
    for (const std::string name : {"pubkey", "withdrawal_credentials", "signature"})
      text += '"' + name + "\":\"0x" + deposit.at(name) + "\",";
    return outcome_of(run_bls(deposits_on({}), bls_records(Operation::kDeposit, text + rest + "}")).at(0));
  };
  const std::string amount = R"("amount":32000000000)";
  EXPECT_EQ(with(amount), "valid");
  EXPECT_EQ(
      with(R"("amount":"32000000000","network_name":"holesky","fork_version":7,"deposit_data_root":null)"),
      "valid");
  EXPECT_EQ(with(R"("amount":32000000001)"), "invalid");
  for (const std::string root : {"deposit_message_root", "deposit_data_root"}) {
    EXPECT_EQ(with(amount + ",\"" + root + "\":\"" + deposit.at(root) + '"'), "valid");
    EXPECT_EQ(with(amount + ",\"" + root + "\":\"" + std::string(64, '0') + '"'), "invalid");
    EXPECT_EQ(with(amount + ",\"" + root + "\":\"00\""), "malformed " + root + " bad-length");
  }
  for (const std::string bad : {"3.2e10", "-1", "18446744105709551616", "\"773594a00\"", "true", "[1]"})
    EXPECT_EQ(with("\"amount\":" + bad), "malformed amount bad-record") << bad;
}

}  // namespace
}  // namespace pairslice::test
