// Weighted batches on BLS12-381: their verdicts, their weights, and the work that grouping saves.
#include <bitset>
#include <map>
#include <random>
#include <set>

#include "core/curve/bls12_381/curve.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

// `portable`, noting what it is given.
class Watcher final : public host::Backend {
 public:
  [[nodiscard]] const Description& description() const override { return inner_->description(); }
  [[nodiscard]] std::size_t lanes(core::FieldId field) const override { return inner_->lanes(field); }
  [[nodiscard]] host::Rate typical_rate(core::FieldId field) const override {
    return inner_->typical_rate(field);
  }

  void run(const core::Program& program, const core::Slice& slice) override {
    items[&program] += slice.count;
    if (program.output_words[0] == curve_.pairing.miller_loop.output_words[0] &&
        &program != &curve_.pairing.multiply)
      pairs += slice.count * program.input_words.size() / 2;
    for (std::size_t i = 0; &program == &curve_.g1.weight_mul && i < slice.count; ++i) {
      const std::uint64_t* digits = slice.inputs[1].words + slice.inputs[1].stride * (slice.first + i);
      weights.emplace_back(std::bitset<68>(digits[0] | digits[1] << 17) |
                           std::bitset<68>(digits[2] | digits[3] << 17) << 34);
    }
    inner_->run(program, slice);
  }

  std::map<const core::Program*, std::size_t> items;
  std::size_t pairs = 0;
  std::vector<std::bitset<68>> weights;

 private:
  const core::Curve& curve_ = core::bls12_381::curve();
  std::shared_ptr<host::Backend> inner_ = make_backend("portable");
};

class BlsBatch : public testing::Test {
 protected:
  std::string verify(const std::vector<Record>& records, const std::string& scheme = "", bool exact = false) {
    watcher_ = std::make_shared<Watcher>();
    return verdicts(make_engine({watcher_}).run(bls_job(Operation::kVerify, scheme, exact), records));
  }

  const core::Curve& curve_ = core::bls12_381::curve();
  std::shared_ptr<Watcher> watcher_;
};

TEST_F(BlsBatch, GroupsByKeyAndByMessageInAnyOrder) {
  for (const char* scheme : {"min-pk-pop", "min-sig-nul"}) {
    std::vector<Record> records = signed_records(40, scheme, {.seed = "a", .same_key = true});
    std::ranges::copy(signed_records(40, scheme, {.seed = "b", .same_message = true}),
                      std::back_inserter(records));
    std::ranges::copy(signed_records(8, scheme), std::back_inserter(records));
    std::ranges::shuffle(records, std::mt19937(1));
    EXPECT_EQ(verify(records, scheme), std::string(88, 'v'));
    EXPECT_EQ(watcher_->pairs, 8 + 3 + 2);  // lone records, groups as two ranges cut them, signatures
    EXPECT_EQ(watcher_->items[&curve_.pairing.final_exponentiation], 2);
    EXPECT_EQ(watcher_->items[&curve_.g1.decode] + watcher_->items[&curve_.g2.decode], 88 + 1 + 40 + 8);
  }
}

TEST_F(BlsBatch, AugmentedMessagesDifferByKey) {
  std::vector<Record> records = signed_records(20, "chia", {.same_message = true});
  EXPECT_EQ(verify(records, "chia"), std::string(20, 'v'));
  EXPECT_EQ(watcher_->items[&curve_.g2.map_to_curve], 20);
}

TEST_F(BlsBatch, WeightsAreFreshAndReachTheMultiplier) {
  const std::vector<Record> records = signed_records(48);
  std::set<std::string> seen;
  std::bitset<68> ones;
  std::bitset<68> zeros;
  for (int run = 0; run < 2; ++run) {
    ASSERT_EQ(verify(records), std::string(48, 'v'));
    for (const std::bitset<68>& k : watcher_->weights) {
      seen.insert(k.to_string());
      ones |= k;
      zeros |= ~k;
    }
  }
  EXPECT_EQ(seen.size(), 96);
  EXPECT_TRUE((ones & zeros).all());
  EXPECT_EQ(verify(records, "", true), std::string(48, 'v'));
  EXPECT_TRUE(watcher_->weights.empty());
  EXPECT_EQ(watcher_->items[&curve_.pairing.final_exponentiation], 48);
}

TEST_F(BlsBatch, LongBatchesShareTheirTestsAndClearNoHashes) {
  std::vector<Record> records = signed_records(700);
  std::ranges::copy(signed_records(30, "", {.seed = "k", .same_key = true}), std::back_inserter(records));
  std::ranges::copy(signed_records(30, "", {.seed = "m", .same_message = true}), std::back_inserter(records));
  EXPECT_EQ(verify(records), std::string(760, 'v'));
  EXPECT_EQ(watcher_->items[&curve_.pairing.final_exponentiation], 2);
  EXPECT_EQ(watcher_->items[&curve_.pairing.tate.loops.front()], 700 / 16);
  EXPECT_EQ(watcher_->items[&curve_.g2.clear_cofactor], 0);
  for (const core::Group* group : {&curve_.g1, &curve_.g2})
    EXPECT_LT(watcher_->items[&group->in_subgroup], 200);
}

TEST_F(BlsBatch, ExactTestsEachPointAlone) {
  EXPECT_EQ(verify(signed_records(130, "", {.same_message = true}), "", true), std::string(130, 'v'));
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) EXPECT_EQ(watcher_->items[&group->decode], 130);
}

TEST_F(BlsBatch, OneBadRecordCostsFewChecks) {
  std::vector<Record> records = signed_records(200, "min-sig-nul", {.same_key = true});
  records[77].fields[1].push_back(0);
  EXPECT_EQ(verify(records, "min-sig-nul"), std::string(77, 'v') + 'i' + std::string(122, 'v'));
  EXPECT_LE(watcher_->items[&curve_.pairing.final_exponentiation], 20);
}

TEST_F(BlsBatch, FindsEveryBadRecordAtAnyRate) {
  std::mt19937 random(2);
  for (const char* scheme : {"min-pk-nul", "min-sig-aug"}) {
    std::vector<Record> good = signed_records(30, scheme);
    std::ranges::copy(signed_records(25, scheme, {.seed = "k", .same_key = true}), std::back_inserter(good));
    std::ranges::copy(signed_records(24, scheme, {.seed = "m", .same_message = true}),
                      std::back_inserter(good));
    for (const unsigned one_in : {1, 3, 30}) {
      std::ranges::shuffle(good, random);
      std::vector<Record> records = good;
      std::string wanted;
      for (Record& record : records) {
        wanted += random() % one_in == 0 ? 'i' : 'v';
        if (wanted.back() == 'i') record.fields[2][0] ^= 0x20;
      }
      EXPECT_EQ(verdicts(run_bls(bls_job(Operation::kVerify, scheme), records)), wanted)
          << scheme << " " << one_in;
    }
  }
}

TEST_F(BlsBatch, ATableDecodesEachKeyOnce) {
  const Record committee = bls_vector("verify-min-pk-pop.jsonl", "committee");
  std::vector<Bytes> keys(committee.fields.begin(), committee.fields.begin() + 4);
  keys.insert(keys.begin(), {curve_.g1.codec().outside_subgroup(), from_hex("c0" + std::string(94, '0'))});
  watcher_ = std::make_shared<Watcher>();
  Engine engine = make_engine({watcher_});
  Job job = bls_job(Operation::kVerify, "ethereum");
  job.keys = engine.load_keys(job, keys);
  EXPECT_EQ(count_keys(*job.keys).bad, 2);
  const std::size_t decoded = watcher_->items[&curve_.g1.decode];
  EXPECT_GE(decoded, 5);

  std::vector<Record> records;
  for (const std::vector<std::uint32_t>& indices :
       {std::vector<std::uint32_t>{5, 3, 2, 4}, {2, 3, 4}, {2, 3, 4, 5, 0}, {1, 2, 3, 4, 5}, {6}, {}})
    records.push_back(
        {.fields = {committee.fields[4], committee.fields[5]}, .aggregate = Aggregate{.indices = indices}});
  std::vector<std::string> outcomes;
  for (const Result& result : engine.run(job, records)) outcomes.push_back(outcome_of(result));
  EXPECT_EQ(outcomes, (std::vector<std::string>{"valid", "invalid", "malformed indices not-in-subgroup",
                                                "malformed indices infinity", "malformed indices bad-record",
                                                "malformed indices bad-length"}));
  EXPECT_EQ(watcher_->items[&curve_.g1.decode], decoded);
  job.scheme = "min-sig-pop";
  EXPECT_THROW(engine.validate(job), UsageError);
}

}  // namespace
}  // namespace pairslice::test
