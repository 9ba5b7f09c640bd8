// The beacon chain through the library, and its tables of keys.
#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "host/jobs/beacon_chain/context.hpp"
#include "host/util/text.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

Job beacon_job() {
  const auto path = [](const std::string& name) { return vector_path("beacon/" + name); };
  return {.operation = Operation::kBeaconChain,
          .beacon = {find_beacon_network("mainnet"),
                     load_beacon_context({{path("keys.txt")},
                                          {path("committees.json")},
                                          {path("sync-committees.jsonl"), path("sync-keys.json.gz")}})}};
}

Record object_record(const std::string& json) { return {.fields = {Bytes(json.begin(), json.end())}}; }

std::vector<std::string> object_lines(const std::string& name) {
  return split_lines(read_file(vector_path("beacon/" + name)));
}

Engine cpu_engine() { return Engine({.devices = {"cpu"}, .threads = 2}); }

TEST(BeaconChain, EnginesShareAContextWhileItsKeysAreDecoded) {
  const Job job = beacon_job();
  const auto check = [&](const std::string& name) {
    std::vector<Record> records;
    for (const std::string& line : object_lines(name))
      records.push_back(object_record(R"({"version":"x","data":)" + line + "}"));
    const std::vector<Flat> vectors = load_vectors("beacon/" + name);
    const std::vector<Result> results = cpu_engine().run(job, records);
    ASSERT_EQ(results.size(), vectors.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      expect_as_promised(vectors[i], printed(job.operation, results[i]));
  };
  const std::jthread other(check, "messages.jsonl");
  check("blocks.jsonl");
}

TEST(BeaconChain, OnlyKeysThatAreUsedAreDecoded) {
  const Job job = beacon_job();
  const auto decoded = [&] {
    int count = 0;
    for (host::KeyPlace place = 0; place < job.beacon.context->keys.size(); ++place)
      count += job.beacon.context->keys.is_decoded(place) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(decoded(), 0);
  EXPECT_EQ(cpu_engine().run(job, {object_record(object_lines("messages.jsonl").at(0))}).at(0).status,
            Status::kValid);
  EXPECT_EQ(decoded(), 1);
}

TEST(BeaconChain, TextThatIsNotOneObjectIsNeverValid) {
  const std::string good = object_lines("messages.jsonl").at(0);
  std::vector<Record> records{{}, {.fields = {object_record(good).fields[0], {}}}};
  for (const std::string& text :
       {std::string(), "[" + good + "]", good + good, good + "," + good, good + "],[" + good, good + "]",
        R"({"data":[)" + good + "]}", R"({"data":)" + good + R"(,"result":{}})", std::string(100000, '[')})
    records.push_back(object_record(text));
  for (const Result& result : cpu_engine().run(beacon_job(), records))
    EXPECT_EQ(result.status, Status::kMalformed) << result.origin.record;
  EXPECT_THROW(cpu_engine().validate({.operation = Operation::kBeaconChain}), UsageError);
}

// All of a block is signed, by its proposer at least.
TEST(BeaconChain, NoDigitOfABlockCanChange) {
  const std::vector<std::string> lines = object_lines("blocks.jsonl");
  const std::string good = *std::ranges::find_if(
      lines, [](const std::string& line) { return parse_json(line).at("id") == "fulu"; });
  std::vector<Record> records{object_record(good)};
  for (std::size_t at = good.find("\"message\""); at < good.find("\"expect\""); ++at) {
    const bool ends_value = good[at + 1] == '"' && good[at + 2] != ':' && std::isxdigit(good[at]) != 0;
    if (ends_value)
      records.push_back(object_record(std::string(good).replace(at, 1, good[at] == '1' ? "2" : "1")));
  }
  ASSERT_GT(records.size(), 100U);
  for (const Result& result : cpu_engine().run(beacon_job(), records))
    EXPECT_EQ(result.failed(), result.origin.record != 1) << result.origin.record;
}

TEST(BeaconChain, AConfigMustMakeSense) {
  const std::string genesis = "GENESIS_FORK_VERSION: 0x00000001\n";
  for (const std::string& text :
       {std::string(), genesis + "ALTAIR_FORK_EPOCH: 1", genesis + "NEXT_FORK_EPOCH: 1",
        genesis + "CAPELLA_FORK_EPOCH: 1\nCAPELLA_FORK_VERSION: 0x00000002",
        genesis + "ALTAIR_FORK_EPOCH: soon", genesis + "GENESIS_FORK_VERSION: 0x00000002"})
    EXPECT_THROW(parse_beacon_config(text, {}), UsageError) << text;
  EXPECT_EQ(
      parse_beacon_config("// ours\n{\"data\":{\"GENESIS_FORK_VERSION\":\"0x00000001\",}}", {}).forks.size(),
      1U);
  EXPECT_EQ(parse_beacon_config(genesis + "ALTAIR_FORK_VERSION: 0x00000002", {}).forks.size(), 1U);
}

TEST(KeyIndex, FindsWhatAMapWould) {
  std::mt19937 random(1);
  for (const std::uint64_t base : {std::uint64_t{0}, UINT64_MAX - 39}) {
    for (int round = 0; round < 50; ++round) {
      BeaconContext context;
      std::set<std::uint64_t> given;
      for (std::uint64_t i = 0, index = 0; i < 30; ++i) {
        index = random() % 3 == 0 ? random() % 60 : index + 1;
        context.validators.add(base + index, context.keys.add(Bytes(48, static_cast<std::uint8_t>(index))));
        given.insert(index);
      }
      EXPECT_FALSE(context.validators.seal(context.keys));
      EXPECT_EQ(context.validators.size(), given.size());
      for (std::uint64_t index = 0; index < 100; ++index) {
        const std::optional<host::KeyPlace> place = context.validators.find(base + index);
        EXPECT_EQ(place ? context.keys.encoding(*place)[0] : 255, given.contains(index) ? index : 255);
      }
      context.validators.add(base + *given.rbegin(), context.keys.add(Bytes(48, 255)));
      EXPECT_EQ(context.validators.seal(context.keys), base + *given.rbegin());
    }
  }
}

}  // namespace
}  // namespace pairslice::test
