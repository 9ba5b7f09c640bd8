// The C interface's objects, which free themselves.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "pairslice/pairslice.h"
#include "tests/support/data.hpp"

namespace pairslice::test {

template <class Object>
using Held = std::unique_ptr<Object, void (*)(Object*)>;

inline Held<pairslice_engine> c_engine(unsigned threads) {
  pairslice_options options = PAIRSLICE_OPTIONS_INIT;
  options.threads = threads;
  pairslice_engine* engine = nullptr;
  EXPECT_EQ(pairslice_engine_new(&options, &engine, nullptr), PAIRSLICE_SUCCESS);
  return {engine, pairslice_engine_free};
}

inline Held<pairslice_keys> c_keys(const char* scheme = "ethereum") {
  pairslice_keys* keys = nullptr;
  EXPECT_EQ(pairslice_keys_new(scheme, &keys, nullptr), PAIRSLICE_SUCCESS);
  return {keys, pairslice_keys_free};
}

using CallOptions = std::vector<std::pair<std::string, std::string>>;

inline Held<pairslice_settings> c_settings(const CallOptions& options, const pairslice_keys* keys = nullptr) {
  pairslice_settings* settings = nullptr;
  pairslice_settings_new(&settings, nullptr);
  for (const auto& [option, value] : options)
    pairslice_settings_set(settings, option.c_str(), value.c_str(), nullptr);
  if (keys != nullptr) pairslice_settings_use_keys(settings, keys, nullptr);
  return {settings, pairslice_settings_free};
}

class FlatCall {
 public:
  FlatCall() { pairslice_call_new(&raw, nullptr); }
  FlatCall(const FlatCall&) = delete;
  FlatCall& operator=(const FlatCall&) = delete;
  ~FlatCall() { pairslice_call_free(raw); }

  template <class Strings = std::vector<Bytes>>
  FlatCall& bytes(const char* field, const Strings& values) {
    Bytes data;
    std::vector<std::uint64_t> offsets{0};
    for (const auto& value : values) {
      data.insert(data.end(), value.begin(), value.end());
      offsets.push_back(data.size());
    }
    pairslice_call_spans(raw, field, data.data(), data.size(), offsets.data(), offsets.size(), &error);
    return *this;
  }
  FlatCall& numbers(const char* field, const std::vector<std::uint64_t>& values) {
    pairslice_call_numbers(raw, field, values.data(), values.size(), &error);
    return *this;
  }
  FlatCall& lists(const char* field, const std::vector<std::uint64_t>& offsets) {
    pairslice_call_lists(raw, field, offsets.data(), offsets.size(), &error);
    return *this;
  }

  // A letter for each result, as verdicts() gives; or u for unchecked.
  std::string run(pairslice_engine* engine, const char* job, const pairslice_settings* settings,
                  std::size_t count) {
    results.assign(count, {.status = PAIRSLICE_VALID});
    pairslice_run(engine, job, settings, raw, count, results.data(), &error);
    std::string letters;
    for (const pairslice_result& result : results) letters += *pairslice_status_name(result.status);
    return letters;
  }

  [[nodiscard]] Bytes value(std::size_t record, const char* output) const {
    pairslice_bytes found{};
    EXPECT_EQ(pairslice_call_value(raw, record, output, &found, nullptr), PAIRSLICE_SUCCESS);
    return {found.data, found.data + found.size};
  }

  pairslice_call* raw = nullptr;
  pairslice_error error{};
  std::vector<pairslice_result> results;
};

}  // namespace pairslice::test
