// Other projects' test data, read where it lies. Without it, these tests are skipped.
#include <filesystem>

#include "core/curve/weierstrass/layout.hpp"
#include "core/field/prime/table.hpp"
#include "host/util/crypto.hpp"

#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

// A member of a JSON list, or of each, by its path's start.
Flat part(const Flat& all, const std::string& prefix) {
  Flat members;
  for (auto at = all.lower_bound(prefix); at != all.end() && at->first.starts_with(prefix); ++at)
    members[at->first.substr(prefix.size())] = at->second;
  return members;
}

std::vector<Bytes> hex_list(const Flat& all, const std::string& name) {
  std::vector<Bytes> values;
  while (all.contains(name + "." + std::to_string(values.size())))
    values.push_back(from_hex(all.at(name + "." + std::to_string(values.size()))));
  return values;
}

std::vector<Bytes> coordinates(const std::string& text) {
  std::vector<Bytes> values;
  for (std::size_t at = 0; at < text.size(); at += 99) values.push_back(from_hex(text.substr(at, 98)));
  return values;
}

// "0xre,0xim" for each coordinate.
Bytes uncompressed(const std::string& x, const std::string& y) {
  Bytes bytes;
  for (const std::string& text : {x, y}) {
    const std::vector<Bytes> values = coordinates(text);
    for (auto value = values.rbegin(); value != values.rend(); ++value)
      bytes.insert(bytes.end(), value->begin(), value->end());
  }
  return bytes;
}

class PublicData : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::is_directory(root_)) GTEST_SKIP() << root_ << " is absent";
  }

  [[nodiscard]] Flat json(const fs::path& path) const { return parse_json(read_file(root_ / path)); }

  [[nodiscard]] std::vector<fs::path> files(const std::string& folder) const {
    std::vector<fs::path> paths;
    for (const auto& entry : fs::recursive_directory_iterator(root_ / folder)) {
      if (entry.path().extension() == ".json") paths.push_back(entry.path());
    }
    EXPECT_FALSE(paths.empty()) << folder;
    return paths;
  }

  // Decoded, if it is in the subgroup.
  std::optional<host::Table> decode(const core::Group& group, const Bytes& bytes) {
    host::Table parsed(group.decode.input_words[0], 1);
    if (group.codec().parse(bytes, parsed[0]) > core::PointStatus::kInfinity) return std::nullopt;
    host::Table point = runner_.run(group.decode, {parsed.all()});
    return group.status(point[0]) > core::PointStatus::kInfinity ? std::nullopt : std::optional(point);
  }

  void expect_point(const core::Group& group, const host::Table& projective, const Flat& xy) {
    EXPECT_EQ(group.codec().encode(runner_.run(group.normalize, {projective.all()})[0]),
              group.codec().encode(decode(group, uncompressed(xy.at("x"), xy.at("y"))).value()[0]));
  }

  void expect_hash(const core::Group& group, const std::string& tag, const std::string& message,
                   const Flat& xy) {
    Job job = bls_job(Operation::kHash, &group == &curve_.g1 ? "min-sig-nul" : "min-pk-nul");
    job.dst = tag;
    const Result result = run_bls(job, {{.fields = {Bytes(message.begin(), message.end())}}}).at(0);
    expect_point(group, decode(group, result.values.at(0)).value(), xy);
  }

  fs::path root_ = PAIRSLICE_PUBLIC_DATA;
  const core::Curve& curve_ = host::find_curve("bls12-381");
  host::Planner planner_{{make_backend("portable")}, curve_, ""};
  host::ThreadPool pool_{1};
  host::Runner runner_{planner_, pool_};
};

// The draft's value is cubed.
TEST_F(PublicData, CfrgPairing) {
  const Flat draft = json("cfrg-pairing/bls12_381_pairing.json");
  const auto element = [&](const std::string& name) {
    const std::string hex = draft.at(name).substr(2);
    return "0x" + std::string(96 - hex.size(), '0') + hex;
  };
  host::Table value(curve_.pairing.miller_loop.output_words[0], 1);
  for (std::size_t i = 0; i < 12; ++i) {
    const auto& field = core::prime::field_of(curve_.field);
    const auto n = core::prime::from_hex(element("e_" + std::to_string(i)).substr(2));
    core::weierstrass::set_element(field, value[0], i, field.residue(n));
  }
  const Record record{.fields = {uncompressed(element("x"), element("y")),
                                 uncompressed(element("x'_0") + "," + element("x'_1"),
                                              element("y'_0") + "," + element("y'_1"))}};
  EXPECT_EQ(run_bls(bls_job(Operation::kPair), {record}).at(0).values.at(0),
            curve_.pairing.serialize(runner_.reduce(curve_.pairing.multiply, value, {0, 0, 0}, {3})[0]));
}

TEST_F(PublicData, Rfc9380Hashes) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    const Flat suite = json(std::string("rfc9380/BLS12381G") + (group == &curve_.g1 ? "1" : "2") +
                            "_XMD_SHA-256_SSWU_RO_.json");
    for (int i = 0; i < 5; ++i) {
      const Flat vector = part(suite, "vectors." + std::to_string(i) + ".");
      expect_hash(*group, suite.at("dst"), vector.at("msg"), part(vector, "P."));
    }
  }
}

// No command offers the encoding that maps one element. But hashing an element twice gives twice its point.
TEST_F(PublicData, Rfc9380Encodings) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    const Flat suite = json(std::string("rfc9380/BLS12381G") + (group == &curve_.g1 ? "1" : "2") +
                            "_XMD_SHA-256_SSWU_NU_.json");
    for (int i = 0; i < 5; ++i) {
      const Flat vector = part(suite, "vectors." + std::to_string(i) + ".");
      const Bytes once = host::expand_message(Bytes(vector.at("msg").begin(), vector.at("msg").end()),
                                              suite.at("dst"), group->uniform_bytes / 2);
      Bytes twice = once;
      twice.insert(twice.end(), once.begin(), once.end());
      host::Table mapped(group->map_to_curve.input_words[0], 1);
      group->prepare_hash(twice, mapped[0]);
      host::Table ours =
          runner_.run(group->clear_cofactor, {runner_.run(group->map_to_curve, {mapped.all()}).all()});
      host::Table theirs = decode(*group, uncompressed(vector.at("P.x"), vector.at("P.y"))).value();
      group->negate(theirs[0]);
      expect_point(*group, runner_.run(group->add, {ours.all(), theirs.all()}), part(vector, "P."));
    }
  }
}

TEST_F(PublicData, Rfc9380Expansion) {
  for (const std::string size : {"38", "256"}) {
    const Flat suite = json("rfc9380/expand_message_xmd_SHA256_" + size + ".json");
    for (int i = 0; i < 10; ++i) {
      const Flat test = part(suite, "tests." + std::to_string(i) + ".");
      const Bytes wanted = from_hex(test.at("uniform_bytes"));
      EXPECT_EQ(host::expand_message(Bytes(test.at("msg").begin(), test.at("msg").end()), suite.at("DST"),
                                     wanted.size()),
                wanted);
    }
  }
}

TEST_F(PublicData, Eip2537) {
  for (const fs::path& path : files("eip2537")) {
    const Flat all = json(path);
    const std::vector<Result> results =
        run_bls(bls_job(Operation::kCheck), bls_records(Operation::kCheck, read_file(path)));
    ASSERT_TRUE(part(all, std::to_string(results.size()) + ".").empty());
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Flat test = part(all, std::to_string(i) + ".");
      const std::string error = test.contains("Expected") ? "" : test.at("ExpectedError");
      const char* const wanted = error.empty() ? (test.at("Expected").ends_with('1') ? "valid" : "invalid")
                                 : error.ends_with("length")   ? "bad-length"
                                 : error.ends_with("curve")    ? "not-on-curve"
                                 : error.ends_with("subgroup") ? "not-in-subgroup"
                                                               : "bad-encoding";
      EXPECT_EQ(results[i].fault ? to_string(results[i].fault->reason) : to_string(results[i].status), wanted)
          << test.at("Name");
    }
  }
}

TEST_F(PublicData, EthereumSignatures) {
  for (const std::string kind : {"verify", "fast_aggregate_verify", "aggregate_verify", "batch_verify"}) {
    for (const fs::path& path : files("eth-bls-tests/" + kind)) {
      const Flat test = json(path);
      const Flat input = part(test, "input.");
      const std::vector<Bytes> keys = hex_list(input, "pubkeys");
      const std::vector<Bytes> messages = hex_list(input, "messages");
      std::vector<Record> records;
      for (std::size_t i = 0; const Bytes& signature : hex_list(input, "signatures")) {
        records.push_back({.fields = {keys.at(i), messages.at(i), signature}});
        ++i;
      }
      if (records.empty()) {
        const std::string text = read_file(path);
        const std::size_t start = text.find('{', 1);
        records = bls_records(Operation::kVerify, text.substr(start, text.find('}') + 1 - start));
      }
      ASSERT_FALSE(records.empty()) << path;
      const std::string found = verdicts(run_bls(bls_job(Operation::kVerify, "ethereum"), records));
      EXPECT_EQ(found == std::string(found.size(), 'v'), test.at("output") == "true") << path;
    }
  }
}

TEST_F(PublicData, EthereumPoints) {
  for (const core::Group* group : {&curve_.g1, &curve_.g2}) {
    for (const fs::path& path : files(group == &curve_.g1 ? "eth-bls-tests/deserialization_G1"
                                                          : "eth-bls-tests/deserialization_G2")) {
      const Flat test = json(path);
      EXPECT_EQ(decode(*group, from_hex(part(test, "input.").begin()->second)).has_value(),
                test.at("output") == "true")
          << path;
    }
  }
  for (const fs::path& path : files("eth-bls-tests/hash_to_G2"))
    expect_hash(curve_.g2, "QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_", json(path).at("input.msg"),
                part(json(path), "output."));
  for (const fs::path& path : files("eth-bls-tests/aggregate")) {
    host::Table points(curve_.g2.generator.size());
    for (const Bytes& signature : hex_list(json(path), "input"))
      points.append(decode(curve_.g2, signature).value());
    if (points.size() == 0) continue;  // an empty list has no aggregate
    const host::Table sum = runner_.reduce(curve_.g2.add, points, {points.size()});
    EXPECT_EQ(curve_.g2.codec().encode(runner_.run(curve_.g2.normalize, {sum.all()})[0]),
              from_hex(json(path).at("output")));
  }
}

TEST_F(PublicData, LighthouseDeposits) {
  for (const fs::path& path : files("deposits-lighthouse")) {
    const std::vector<Record> records = bls_records(Operation::kDeposit, read_file(path));
    ASSERT_FALSE(records.empty());
    for (const Network& network : {networks()[0], networks()[2]}) {
      const bool fits = path.parent_path().filename().string().starts_with(network.name);
      EXPECT_EQ(
          verdicts(run_bls({.operation = Operation::kDeposit, .fork_version = network.genesis_fork_version},
                           records)),
          std::string(records.size(), fits ? 'v' : 'i'))
          << path;
    }
  }
}

TEST_F(PublicData, DrandChains) {
  for (const fs::path& path : files("drand")) {
    const Chain chain = parse_chain(read_file(path));
    const std::string id = json(path).at("metadata.beaconID");
    ASSERT_EQ(std::ranges::count(chains(), id, &NamedChain::name), 1);
    const Chain& named = std::ranges::find(chains(), id, &NamedChain::name)->chain;
    const std::string text = read_file(path.parent_path() / "beacons.jsonl");
    for (const Chain& either : {chain, named}) {
      EXPECT_EQ(verdicts(run_bls({.operation = Operation::kBeacon, .chain = either},
                                 bls_records(Operation::kBeacon, text))),
                std::string(split_lines(text).size(), 'v'))
          << path;
    }
  }
}

}  // namespace
}  // namespace pairslice::test
