// A job in pieces: workers make rows without their numbers, and whoever joins them numbers them.
#pragma once

#include <array>

#include "host/io/file_piece.hpp"
#include "host/io/writer.hpp"
#include "host/pipeline/text_feed.hpp"

namespace pairslice::python {

struct Formats {
  host::InputFormat input = host::InputFormat::kAuto;
  host::OutputFormat output = host::OutputFormat::kJsonLines;
  bool failures_only = false;
  bool fail_fast = false;
  host::Settings reading = {};

  // Throws UsageError.
  [[nodiscard]] host::Schema schema_of(const Job& job) const;
};

struct PieceRows {
  std::array<std::uint64_t, 4> statuses{};
  std::uint64_t lines = 0;
  std::string rows;   // each: its record and line in the piece, the length of the rest, and the rest
  std::string error;  // why the input broke off
  std::vector<std::string> backends;
  host::Unjudged unjudged;
  std::uint64_t counted = 0;  // the signatures or proofs, if the job counts them
};

PieceRows run_piece(Engine& engine, const Job& job, const host::Piece& piece, const Formats& formats);

// `before` has the records and lines of earlier pieces, and the file's name if results carry it.
std::string number_rows(std::string_view rows, const host::ResultWriter& writer, const Origin& before);

}  // namespace pairslice::python
