// Jobs and records on BLS12-381.
#pragma once

#include "tests/support/backends.hpp"

namespace pairslice::test {

inline const std::vector<std::string> kSchemes{"min-pk-pop",  "min-pk-nul",  "min-pk-aug",
                                               "min-sig-pop", "min-sig-nul", "min-sig-aug"};

inline Job bls_job(Operation operation, const std::string& scheme = "", bool exact = false) {
  return {.operation = operation, .curve = "bls12-381", .exact = exact, .scheme = scheme};
}

// On the fastest CPU back end.
inline std::vector<Result> run_bls(const Job& job, std::vector<Record> records) {
  return Engine({.devices = {"cpu"}, .threads = 1}).run(job, std::move(records));
}

inline std::vector<Record> bls_records(Operation operation, const std::string& text) {
  return read_records(host::schema_of(operation, true), text);
}

// As JSON Lines.
inline std::string bls_file(const std::string& name) { return read_file(vector_path("bls12-381/" + name)); }

inline Record bls_vector(const std::string& file, const std::string& id,
                         Operation operation = Operation::kVerify) {
  for (Record& record : bls_records(operation, bls_file(file))) {
    if (record.origin.id == id) return std::move(record);
  }
  throw std::runtime_error("no vector " + id);
}

// Valid `verify` records.
inline std::vector<Record> signed_records(std::size_t count, const std::string& scheme = "",
                                          const SampleOptions& options = {}) {
  Job job = bls_job(Operation::kSampleVerify, scheme);
  job.sample = options;
  std::vector<Record> records;
  for (Result& sample : run_bls(job, std::vector<Record>(count)))
    records.push_back({.fields = std::move(sample.values)});
  return records;
}

// A letter for each: o, v, i or m.
inline std::string verdicts(const std::vector<Result>& results) {
  std::string letters;
  for (const Result& result : results) letters += to_string(result.status).front();
  return letters;
}

// "valid", or for example "malformed pubkey infinity".
inline std::string outcome_of(const Result& result) {
  std::string text(to_string(result.status));
  if (result.fault)
    text.append(" ").append(result.fault->field).append(" ").append(to_string(result.fault->reason));
  return text;
}

}  // namespace pairslice::test
