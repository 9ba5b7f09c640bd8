// Results as arrays: what C and Python share.
#pragma once

#include <map>
#include <span>

#include "host/io/schema.hpp"
#include "pairslice/engine.hpp"
#include "pairslice/pairslice.h"

namespace pairslice::host {

pairslice_result to_c(const Result& result);

// Whether a byte string of this length could be good as the job's field number `field`.
bool length_fits(const Job& job, std::size_t field, std::size_t length);
// The length of the operation's output of this name, which must be of a fixed length.
std::size_t value_size(const Job& job, std::string_view output);

// Keeps all that the results say.
struct ResultColumns final : ResultSink {
  struct Note {
    std::string field;
    std::string detail;
  };

  // Value i is the bytes of `data` from offsets[i] up to offsets[i + 1].
  struct Output {
    FieldSpec spec;
    Bytes data = {};
    std::vector<std::uint64_t> offsets = {0};
    Bytes given = {};  // 1 for each record that has the value, and else 0
  };

  explicit ResultColumns(const Schema& schema);
  bool write(std::span<Result> batch) override;

  std::vector<pairslice_result> codes;
  std::map<std::size_t, Note> notes;  // for the records that have a field or a detail
  std::vector<Output> outputs;
};

}  // namespace pairslice::host
