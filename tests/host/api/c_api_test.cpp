// The C interface.
#include <gmock/gmock.h>

#include <deque>
#include <future>
#include <thread>

#include "pairslice/pairslice.h"
#include "tests/support/data.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

using testing::HasSubstr;

class CApi : public testing::Test {
 protected:
  using Column = std::vector<pairslice_bytes>;

  CApi() {
    EXPECT_EQ(pairslice_engine_new(nullptr, &engine_, nullptr), PAIRSLICE_SUCCESS);
    job_.scheme = "ethereum";
  }
  ~CApi() override { pairslice_engine_free(engine_); }

  // Takes the vectors that have these fields, in hex.
  void load(const std::string& file, const std::string& first, const std::string& second) {
    vectors_ = load_vectors(file);
    std::erase_if(vectors_, [&](const Flat& vector) {
      return !vector.contains(first) || !vector.contains(second) ||
             (vector.contains("expect.reason") && vector.at("expect.reason") == "bad-hex");
    });
    ASSERT_FALSE(vectors_.empty());
    results_.assign(vectors_.size(), {.status = PAIRSLICE_VALID});
  }

  // With a # in `path`, each record has a list, and counts_ gets their lengths.
  Column column(const std::string& path) {
    const std::size_t mark = path.find('#');
    if (mark != std::string::npos) counts_.assign(vectors_.size(), 0);
    Column all;
    const auto add = [&](const std::string& hex) {
      const Bytes& bytes = kept_.emplace_back(from_hex(hex));
      all.push_back({bytes.data(), bytes.size()});
    };
    for (std::size_t i = 0; i < vectors_.size(); ++i) {
      if (mark == std::string::npos) add(vectors_[i].at(path));
      for (; mark != std::string::npos; ++counts_[i]) {
        const auto found = vectors_[i].find(std::string(path).replace(mark, 1, std::to_string(counts_[i])));
        if (found == vectors_[i].end()) break;
        add(found->second);
      }
    }
    return all;
  }

  void expect_promised(pairslice_code code, const char* value_name = "", const Bytes& values = {}) {
    ASSERT_EQ(code, PAIRSLICE_SUCCESS) << error_.message;
    EXPECT_STREQ(error_.message, "");
    const std::size_t size = values.size() / results_.size();
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const Bytes value(values.begin() + i * size, values.begin() + (i + 1) * size);
      if (results_[i].status == PAIRSLICE_MALFORMED) {
        EXPECT_EQ(value, Bytes(size));
      }
      expect_as_promised(vectors_[i], {{"status", pairslice_status_name(results_[i].status)},
                                       {"reason", pairslice_reason_name(results_[i].reason)},
                                       {"field", pairslice_field_name(results_[i].field)},
                                       {"pair", std::to_string(results_[i].pair)},
                                       {value_name, to_hex(value)}});
    }
  }

  void expect_failure(pairslice_code code, pairslice_code wanted, const char* words) {
    EXPECT_EQ(code, wanted);
    EXPECT_EQ(error_.code, wanted);
    EXPECT_THAT(error_.message, HasSubstr(words));
    for (pairslice_result& result : results_)
      EXPECT_EQ(std::exchange(result.status, PAIRSLICE_VALID), PAIRSLICE_UNCHECKED) << words;
  }

  pairslice_engine* engine_ = nullptr;
  pairslice_job job_ = PAIRSLICE_JOB_INIT;
  pairslice_error error_{PAIRSLICE_ERROR_SYSTEM, "stale"};
  std::vector<Flat> vectors_;
  std::vector<pairslice_result> results_;
  std::vector<std::size_t> counts_;
  std::deque<Bytes> kept_;
};

constexpr const char* kSignatures = "bls12-381/verify-min-pk-pop.jsonl";

TEST_F(CApi, VerifiesSignaturesAndAggregates) {
  load(kSignatures, "pubkey", "message");
  for (const int exact : {0, 1}) {
    job_.exact = exact;
    expect_promised(pairslice_verify(engine_, &job_, results_.size(), column("pubkey").data(),
                                     column("message").data(), column("signature").data(), results_.data(),
                                     &error_));
  }
  load(kSignatures, "pubkeys.0", "messages.0");
  Column keys = column("pubkeys.#");
  const Column messages = column("messages.#");
  expect_promised(pairslice_aggregate_verify(engine_, &job_, results_.size(), counts_.data(), keys.data(),
                                             messages.data(), column("signature").data(), results_.data(),
                                             &error_));
  load(kSignatures, "pubkeys.0", "message");
  keys = column("pubkeys.#");
  expect_promised(pairslice_fast_aggregate_verify(engine_, &job_, results_.size(), counts_.data(),
                                                  keys.data(), column("message").data(),
                                                  column("signature").data(), results_.data(), &error_));
  load("bls12-381/more/possession-min-pk-pop.jsonl", "pubkey", "signature");
  expect_promised(pairslice_verify_possession(engine_, &job_, results_.size(), column("pubkey").data(),
                                              column("signature").data(), results_.data(), &error_));
}

TEST_F(CApi, PairsChecksAndHashes) {
  job_.scheme = nullptr;
  job_.curve = "ss2-1223";
  std::size_t gt = 0;
  std::size_t point = 0;
  ASSERT_EQ(pairslice_value_sizes(&job_, &gt, &point, nullptr), PAIRSLICE_SUCCESS);
  load("pair.jsonl", "p", "q");
  Bytes values(gt * results_.size(), 1);
  expect_promised(pairslice_pair(engine_, &job_, results_.size(), column("p").data(), column("q").data(),
                                 values.data(), values.size(), results_.data(), &error_),
                  "gt", values);
  load("hash.jsonl", "message", "message");
  values.resize(point * results_.size());
  expect_promised(pairslice_hash(engine_, &job_, results_.size(), column("message").data(), values.data(),
                                 values.size(), results_.data(), &error_),
                  "point", values);
  load("check.jsonl", "pairs.0.p", "pairs.0.q");
  const Column p = column("pairs.#.p");
  const Column q = column("pairs.#.q");
  expect_promised(pairslice_check(engine_, &job_, results_.size(), counts_.data(), p.data(), q.data(),
                                  results_.data(), &error_));
}

TEST_F(CApi, EachPrecompileIsForItsOwnCurve) {
  results_.resize(3);
  const Bytes zeros(384);
  const Column inputs{{zeros.data(), 384}, {nullptr, 0}, {zeros.data(), 100}};
  EXPECT_EQ(pairslice_check_eip197(engine_, &job_, 3, inputs.data(), results_.data(), nullptr),
            PAIRSLICE_ERROR_USAGE);
  job_.scheme = nullptr;
  job_.curve = "bn254";
  EXPECT_EQ(pairslice_check_eip2537(engine_, &job_, 3, inputs.data(), results_.data(), nullptr),
            PAIRSLICE_ERROR_USAGE);
  ASSERT_EQ(pairslice_check_eip197(engine_, &job_, 3, inputs.data(), results_.data(), nullptr), 0);
  EXPECT_EQ(results_[0].status, PAIRSLICE_VALID);
  EXPECT_EQ(results_[1].status, PAIRSLICE_VALID);
  EXPECT_EQ(results_[2].reason, PAIRSLICE_REASON_BAD_LENGTH);
}

TEST_F(CApi, TheEncodingIsReadOnlyFromAJobThatHasOne) {
  job_.scheme = nullptr;
  job_.curve = "bn254";
  job_.encoding = "arkworks";
  std::size_t point = 0;
  ASSERT_EQ(pairslice_value_sizes(&job_, nullptr, &point, nullptr), 0);
  EXPECT_EQ(point, 32);
  job_.size = offsetof(pairslice_job, encoding);
  ASSERT_EQ(pairslice_value_sizes(&job_, nullptr, &point, nullptr), 0);
  EXPECT_EQ(point, 64);
}

TEST_F(CApi, AnEmptyListIsMalformedAndNoRecordsAreFine) {
  results_.resize(2);
  const std::size_t none = 0;
  ASSERT_EQ(pairslice_check(engine_, &job_, 1, &none, nullptr, nullptr, results_.data(), nullptr), 0);
  EXPECT_EQ(results_[0].status, PAIRSLICE_MALFORMED);
  const Bytes zeros(384);
  const Column inputs{{zeros.data(), 384}, {nullptr, 0}};
  ASSERT_EQ(pairslice_check_eip2537(engine_, &job_, 2, inputs.data(), results_.data(), nullptr), 0);
  EXPECT_EQ(results_[0].status, PAIRSLICE_VALID);
  EXPECT_EQ(results_[1].reason, PAIRSLICE_REASON_BAD_LENGTH);
  EXPECT_EQ(pairslice_verify(engine_, &job_, 0, nullptr, nullptr, nullptr, nullptr, nullptr),
            PAIRSLICE_SUCCESS);
  EXPECT_STREQ(pairslice_status_name(5), "unknown");
  EXPECT_STREQ(pairslice_reason_name(-1), "unknown");
}

TEST_F(CApi, AFailedCallLeavesNoVerdict) {
  results_.assign(2, {.status = PAIRSLICE_VALID});
  pairslice_result* const out = results_.data();
  const Column empty(2, {nullptr, 0});
  const pairslice_bytes* const in = empty.data();
  const auto usage = [&](pairslice_code code, const char* words) {
    expect_failure(code, PAIRSLICE_ERROR_USAGE, words);
  };
  usage(pairslice_verify(nullptr, &job_, 2, in, in, in, out, &error_), "engine is NULL");
  usage(pairslice_verify(engine_, nullptr, 2, in, in, in, out, &error_), "job is NULL");
  usage(pairslice_verify(engine_, &job_, 2, in, nullptr, in, out, &error_), "messages is NULL");
  usage(pairslice_verify(engine_, &job_, 2, in, in, Column{in[0], {nullptr, 1}}.data(), out, &error_),
        "signatures[1].data is NULL");
  Bytes points(2 * 96 - 1);
  usage(pairslice_hash(engine_, &job_, 2, in, points.data(), points.size(), out, &error_), "do not fit");
  counts_ = {2, SIZE_MAX};
  usage(pairslice_check(engine_, &job_, 2, counts_.data(), in, in, out, &error_), "counts add up");
  usage(pairslice_check(engine_, &job_, 2, nullptr, in, in, out, &error_), "counts is NULL");

  const std::string long_name(1000, 'x');
  job_.scheme = long_name.c_str();
  usage(pairslice_verify(engine_, &job_, 2, in, in, in, out, &error_), "unknown scheme");
  EXPECT_EQ(std::string(error_.message).size(), sizeof error_.message - 1);
  job_.scheme = nullptr;
  usage(pairslice_verify(engine_, &job_, 2, in, in, in, out, &error_), "a curve or a scheme");
  job_.curve = "ss2-1223";
  usage(pairslice_check_eip2537(engine_, &job_, 2, in, out, &error_), "EIP-2537 is not for");
  job_.size = 0;
  usage(pairslice_verify(engine_, &job_, 2, in, in, in, out, &error_), "PAIRSLICE_JOB_INIT");
}

TEST_F(CApi, OptionsAreChecked) {
  pairslice_options options = PAIRSLICE_OPTIONS_INIT;
  pairslice_engine* other = engine_;
  options.backend = "sse9";
  expect_failure(pairslice_engine_new(&options, &other, &error_), PAIRSLICE_ERROR_USAGE, "sse9");
  EXPECT_EQ(other, nullptr);
  options.backend = "scalar";
  options.threads = ~0U;
  expect_failure(pairslice_engine_new(&options, &other, &error_), PAIRSLICE_ERROR_USAGE, "threads");
  expect_failure(pairslice_engine_new(nullptr, nullptr, &error_), PAIRSLICE_ERROR_USAGE, "engine is NULL");
}

TEST_F(CApi, AFaultyDeviceIsAWarningOnAutoAndElseAnError) {
  if (kStandIn.empty() || !real_device().empty()) GTEST_SKIP() << "this needs the stand-in driver";
  const Setting devices("STANDIN_DEVICES", "fault=valid;units=1");
  load("verify.jsonl", "secret", "message");
  job_.scheme = nullptr;
  job_.curve = "ss2-1223";
  const auto verify_with = [&](const pairslice_options& options) {
    pairslice_engine_free(engine_);
    EXPECT_EQ(pairslice_engine_new(&options, &engine_, &error_), PAIRSLICE_SUCCESS) << error_.message;
    return pairslice_verify(engine_, &job_, results_.size(), column("pubkey").data(),
                            column("message").data(), column("signature").data(), results_.data(), &error_);
  };
  const std::vector<const char*> names{"cuda0", "cuda1"};
  std::string warnings;
  pairslice_options options = PAIRSLICE_OPTIONS_INIT;
  options.devices = names.data();
  options.device_count = names.size();
  options.warn = [](void* context, const char* message) { *static_cast<std::string*>(context) += message; };
  options.warn_context = &warnings;
  expect_promised(verify_with(options));
  EXPECT_THAT(warnings, HasSubstr("cuda0"));
  options.backend = "cuda";
  expect_failure(verify_with(options), PAIRSLICE_ERROR_BACKEND, "cuda0");
}

TEST_F(CApi, AnInterruptStopsOneCall) {
  constexpr std::size_t kMany = 1 << 18;
  const Column messages(kMany, {nullptr, 0});
  Bytes points(96 * kMany);
  results_.resize(kMany);
  const auto hash = [&](std::size_t count) {
    return pairslice_hash(engine_, &job_, count, messages.data(), points.data(), points.size(),
                          results_.data(), &error_);
  };
  std::future<pairslice_code> running = std::async(std::launch::async, hash, kMany);
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  pairslice_engine_interrupt(engine_);
  expect_failure(running.get(), PAIRSLICE_ERROR_INTERRUPTED, "interrupted");
  EXPECT_EQ(hash(1), PAIRSLICE_SUCCESS);
}

TEST_F(CApi, ThreadsMayShareAnEngine) {
  load("bls12-381/more/hash-min-pk-pop.jsonl", "message", "message");
  const Column messages = column("message");
  const auto hash = [&](std::size_t i) {
    Bytes point(96);
    pairslice_result result{};
    pairslice_hash(engine_, &job_, 1, &messages[i], point.data(), point.size(), &result, nullptr);
    return to_hex(point);
  };
  std::vector<std::future<std::string>> calls;
  calls.reserve(12);
  for (std::size_t i = 0; i < 12; ++i) calls.push_back(std::async(std::launch::async, hash, i % 3));
  for (std::size_t i = 0; i < 12; ++i) EXPECT_EQ(calls[i].get(), vectors_[i % 3].at("expect.point"));
}

}  // namespace
}  // namespace pairslice::test
