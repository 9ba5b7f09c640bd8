// The C interface's jobs by name, on flat columns.
#include "tests/support/calls.hpp"

#include <gmock/gmock.h>

#include "host/util/number.hpp"
#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

class Calls : public testing::Test {
 protected:
  std::string run(const char* job, std::size_t count, const CallOptions& options = {{"scheme", "ethereum"}},
                  const pairslice_keys* keys = nullptr) {
    return call_.run(engine_.get(), job, c_settings(options, keys).get(), count);
  }

  void expect_refusal(const std::string& letters, const char* words,
                      pairslice_code code = PAIRSLICE_ERROR_USAGE) const {
    EXPECT_EQ(letters, std::string(letters.size(), 'u'));
    EXPECT_EQ(call_.error.code, code);
    EXPECT_THAT(call_.error.message, HasSubstr(words));
  }

  // Returns the vectors, each of which has had its result checked.
  std::vector<Flat> expect_vectors(const char* job, const std::string& file, const CallOptions& options,
                                   const char* output = nullptr) {
    const std::vector<std::string> lines = split_lines(read_file(vector_path(file)));
    call_.bytes("json", lines);
    run(job, lines.size(), options);
    EXPECT_STREQ(call_.error.message, "") << file;
    std::vector<Flat> vectors = load_vectors(file);
    for (std::size_t i = 0; i < vectors.size() && call_.error.code == PAIRSLICE_SUCCESS; ++i) {
      const pairslice_result& result = call_.results[i];
      Flat given{{"status", pairslice_status_name(result.status)},
                 {"reason", pairslice_reason_name(result.reason)},
                 {"field", pairslice_call_field(call_.raw, i)},
                 {"pair", std::to_string(result.pair)}};
      if (output != nullptr) given[output] = to_hex(call_.value(i, output));
      std::erase_if(vectors[i], [&](const auto& entry) {
        return entry.first.starts_with("expect.") && !given.contains(entry.first.substr(7));
      });
      expect_as_promised(vectors[i], given);
    }
    return vectors;
  }

  void sign(std::size_t count) {
    std::vector<Bytes> secrets;
    while (secrets.size() < count) secrets.push_back(host::big_endian(secrets.size() + 1, 32));
    call_.bytes("secret", secrets).bytes("message", std::vector(count, message_));
    ASSERT_EQ(run("sign", count), std::string(count, 'o'));
    for (std::size_t i = 0; i < count; ++i) {
      keys_.push_back(call_.value(i, "pubkey"));
      signatures_.push_back(call_.value(i, "signature"));
    }
  }

  Held<pairslice_engine> engine_ = c_engine(2);
  FlatCall call_;
  Bytes message_{1, 2};
  std::vector<Bytes> keys_, signatures_;
};

TEST_F(Calls, ReachEveryJob) {
  const std::string beacon = vector_path("beacon/");
  expect_vectors("pair", "bn254/pair-gnark.jsonl", {{"curve", "bn254"}, {"encoding", "gnark"}}, "gt");
  expect_vectors("check", "bls12-381/check.jsonl", {{"--curve", "bls12-381"}, {"exact", "true"}});
  expect_vectors("verify", "bls12-381/verify-min-sig-nul.jsonl", {{"scheme", "min-sig-nul"}});
  expect_vectors("hash", "bls12-381/more/hash-min-pk-pop.jsonl", {{"scheme", "ethereum"}}, "point");
  expect_vectors("beacon", "beacon/only-proposer.jsonl",
                 {{"network", "mainnet"}, {"keys", beacon + "keys.txt"}, {"only", "proposer,randao"}});
  EXPECT_EQ(host::as_text(call_.value(0, "kind")), "block");

  const CallOptions possession{{"scheme", "ethereum"}, {"possession", "true"}};
  ASSERT_EQ(run("keygen", 2), "oo");
  call_.bytes("secret", {call_.value(0, "secret"), call_.value(1, "secret")});
  ASSERT_EQ(run("sign", 2, possession), "oo");
  call_.bytes("pubkey", std::vector(2, call_.value(0, "pubkey")))
      .bytes("signature", {call_.value(0, "signature"), call_.value(1, "signature")});
  EXPECT_EQ(run("verify", 2, possession), "vi");
}

TEST_F(Calls, DepositsAndBeaconsTakeNumbers) {
  const Flat deposit = find_vector("bls12-381/more/deposits.jsonl", "mainnet");
  const std::uint64_t amount = std::stoull(deposit.at("amount"));
  for (const char* field : {"pubkey", "withdrawal_credentials", "signature"})
    call_.bytes(field, std::vector(2, from_hex(deposit.at(field))));
  call_.numbers("amount", {amount, amount + 1});
  EXPECT_EQ(run("deposits", 2, {{"fork_version", "0x00000000"}}), "vi");

  const CallOptions chain{{"chain", vector_path("bls12-381/more/pedersen-bls-unchained.json")}};
  const Flat round = load_vectors("bls12-381/more/pedersen-bls-unchained.jsonl").at(0);
  const std::uint64_t number = std::stoull(round.at("round"));
  call_.numbers("round", {number, number + 1})
      .bytes("signature", std::vector(2, from_hex(round.at("signature"))));
  EXPECT_EQ(run("drand", 2, chain), "vi");
  EXPECT_EQ(call_.value(0, "round"), host::big_endian(number));
  EXPECT_EQ(call_.value(0, "randomness").size(), 32);
  EXPECT_EQ(call_.value(1, "randomness").size(), 0);
}

TEST_F(Calls, ProofsAreVerifiedByName) {
  const std::string key = vector_path("groth16/bn254/key.json");
  expect_vectors("groth16", "groth16/bn254/proofs.jsonl", {{"key", key}});
  const Flat proof = find_vector("groth16/bn254/proofs.jsonl", "good-bytes");
  std::string inputs;
  for (const auto& [path, value] : proof) {
    if (path.starts_with("inputs.")) inputs += (inputs.empty() ? "[" : ",") + value;
  }
  call_.bytes("proof", {from_hex(proof.at("proof")), Bytes(256)});
  EXPECT_EQ(run("groth16", 2, {{"key", read_file(key)}, {"public", inputs + "]"}}), "vi");

  const Flat point = find_vector("kzg/point.jsonl", "good-0");
  for (const char* field : {"commitment", "z", "proof"})
    call_.bytes(field, std::vector(2, from_hex(point.at(field))));
  call_.bytes("y", {from_hex(point.at("y")), Bytes(32)});
  EXPECT_EQ(run("kzg", 2, {}), "vi");
  EXPECT_EQ(call_.value(0, "versioned_hash").size(), 32);
}

TEST_F(Calls, ATableServesTheKeysThatItHasByThen) {
  sign(3);
  const Held<pairslice_keys> table = c_keys();
  const auto settings = c_settings({{"scheme", "ethereum"}}, table.get());
  const auto verify = [&] {
    call_.numbers("indices", {0, 0, 1, 2, 3}).lists("indices", {0, 1, 3, 4, 5});
    call_.bytes("message", std::vector(4, message_));
    call_.bytes("signature", {signatures_[0], signatures_[2], signatures_[2], signatures_[2]});
    return call_.run(engine_.get(), "verify", settings.get(), 4);
  };
  const auto add = [&](const Bytes& key) {
    std::size_t first = SIZE_MAX;
    pairslice_keys_add(engine_.get(), table.get(), key.data(), key.size(), 48, &first, &call_.error);
    return first;
  };
  EXPECT_EQ(verify(), "mmmm");
  EXPECT_EQ(add(keys_[0]), 0);
  EXPECT_EQ(verify(), "vmmm");
  EXPECT_STREQ(pairslice_call_field(call_.raw, 1), "indices");
  EXPECT_THAT(pairslice_call_detail(call_.raw, 1), HasSubstr("the table has 1 keys, and none of index 1"));
  EXPECT_STREQ(pairslice_call_detail(call_.raw, 0), "");
  EXPECT_EQ(add(Bytes(49)), SIZE_MAX);
  EXPECT_EQ(add(keys_[1]), 1);
  EXPECT_EQ(add(Bytes(48)), 2);
  EXPECT_EQ(add(keys_[2]), 3);
  EXPECT_EQ(verify(), "vvmv");
  EXPECT_EQ(pairslice_keys_count(table.get()), 4);
  EXPECT_EQ(pairslice_keys_reason(table.get(), 1), PAIRSLICE_REASON_NONE);
  EXPECT_EQ(pairslice_keys_reason(table.get(), 2), PAIRSLICE_REASON_BAD_ENCODING);
  EXPECT_EQ(pairslice_keys_reason(table.get(), 4), PAIRSLICE_REASON_BAD_RECORD);

  // An index must not be cut to 32 bits.
  call_.numbers("indices", {std::uint64_t{1} << 32}).lists("indices", {0, 1});
  call_.bytes("message", {message_}).bytes("signature", {signatures_[0]});
  EXPECT_EQ(call_.run(engine_.get(), "verify", settings.get(), 1), "m");
  expect_refusal(run("verify", 1, {{"scheme", "min-sig-pop"}}, table.get()), "not of this scheme");
}

TEST_F(Calls, ColumnsThatDoNotFitAreRefused) {
  sign(2);
  const auto with_rest = [&] {
    call_.bytes("message", {message_, message_}).bytes("signature", signatures_);
    return run("verify", 2);
  };
  call_.bytes("pubkey", keys_);
  ASSERT_EQ(with_rest(), "vv");
  expect_refusal(run("verify", 2), "no column gives pubkey; there are no columns");
  call_.bytes("pubkey", {keys_[0]});
  expect_refusal(with_rest(), "pubkey has 1 records, but the count is 2");
  call_.numbers("pubkey", {1, 2});
  expect_refusal(with_rest(), "the column 'pubkey' holds integers, but pubkey takes binary or text");
  call_.bytes("pubkeys", keys_);
  expect_refusal(with_rest(), "pubkeys takes lists of binary");
  call_.bytes("pubkey", keys_).bytes("pubkey_", keys_);
  expect_refusal(with_rest(), "both give pubkey");
  call_.bytes("pubkey", keys_).bytes("json", keys_);
  expect_refusal(with_rest(), "goes with no other column");
  call_.bytes("key", keys_);
  expect_refusal(with_rest(), "the job has no field 'key'");

  // Each of these fails at once. The run after it fails too, though its columns would do.
  const std::uint8_t* const data = keys_[0].data();
  const auto spans = [&](std::vector<std::uint64_t> offsets) {
    return pairslice_call_spans(call_.raw, "x", data, 48, offsets.data(), offsets.size(), nullptr);
  };
  const std::vector<std::function<pairslice_code()>> mistakes{
      [&] { return pairslice_call_bytes(call_.raw, "x", nullptr, 48, 48, nullptr); },
      [&] { return pairslice_call_bytes(call_.raw, nullptr, data, 48, 48, nullptr); },
      [&] { return pairslice_call_bytes(call_.raw, "x", data, 47, 48, nullptr); },
      [&] { return pairslice_call_bytes(call_.raw, "x", data, 48, 0, nullptr); },
      [&] { return pairslice_call_numbers(call_.raw, "x", nullptr, 1, nullptr); },
      [&] {
        return spans({0, 49});
      },
      [&] {
        return spans({8, 4});
      },
      [&] { return spans({}); },
      [&] { return call_.bytes("pubkey", keys_).error.code; },
      [&] { return call_.lists("x", {0}).error.code; },
      [&] {
        return call_.lists("pubkey", {0, 1}).error.code;
      },
      [&] {
        return call_.lists("pubkey", {0, 1, 3}).error.code;
      }};
  for (const auto& mistake : mistakes) {
    call_.bytes("pubkey", keys_);
    EXPECT_EQ(mistake(), PAIRSLICE_ERROR_USAGE) << &mistake - mistakes.data();
    expect_refusal(with_rest(), "an earlier change to this call failed");
  }
}

TEST_F(Calls, NamesAndPointersAreChecked) {
  expect_refusal(run("sample", 1), "unknown job 'sample'; choose from pair, check, verify");
  expect_refusal(run("keygen", 1, {}), "needs a curve or a scheme");
  expect_refusal(run("keygen", 1, {{"scheme", "chia"}, {"exact", "true"}}), "keygen has no option 'exact'");
  expect_refusal(run("hash", 1, {{"scheme", "chia"}, {"exact", "no"}}), "exact is true or false");
  expect_refusal(run("deposits", 1, {}), "give either network or fork-version");
  expect_refusal(run("verify", 1, {{"scheme", "ethereum"}, {"keys", "/no/such"}}), "/no/such",
                 PAIRSLICE_ERROR_IO);
  expect_refusal(run("hash", 1, {{"scheme", "chia"}}, c_keys().get()), "a table of keys is for verify");

  const auto settings = c_settings({{"scheme", "chia"}});
  expect_refusal(call_.run(nullptr, "keygen", settings.get(), 1), "engine is NULL");
  expect_refusal(call_.run(engine_.get(), nullptr, settings.get(), 1), "job is NULL");
  expect_refusal(call_.run(engine_.get(), "keygen", nullptr, 1), "settings is NULL");
  pairslice_result result{.status = PAIRSLICE_VALID};
  EXPECT_EQ(pairslice_run(engine_.get(), "keygen", settings.get(), nullptr, 1, &result, nullptr),
            PAIRSLICE_ERROR_USAGE);
  EXPECT_EQ(result.status, PAIRSLICE_UNCHECKED);
  EXPECT_EQ(pairslice_run(engine_.get(), "keygen", settings.get(), call_.raw, 1, nullptr, nullptr),
            PAIRSLICE_ERROR_USAGE);
  EXPECT_STREQ(pairslice_call_detail(nullptr, 0), "");

  pairslice_bytes value{};
  EXPECT_EQ(pairslice_call_value(call_.raw, 0, "secret", &value, nullptr), PAIRSLICE_ERROR_USAGE);
  ASSERT_EQ(call_.run(engine_.get(), "keygen", settings.get(), 1), "o");
  EXPECT_EQ(pairslice_call_value(call_.raw, 1, "secret", &value, nullptr), PAIRSLICE_ERROR_USAGE);
  EXPECT_EQ(pairslice_call_value(call_.raw, 0, "gt", &value, nullptr), PAIRSLICE_ERROR_USAGE);
  EXPECT_EQ(pairslice_settings_set(settings.get(), "dst", nullptr, nullptr), PAIRSLICE_ERROR_USAGE);
  expect_refusal(call_.run(engine_.get(), "keygen", settings.get(), 1),
                 "an earlier change to these settings");
}

}  // namespace
}  // namespace pairslice::test
