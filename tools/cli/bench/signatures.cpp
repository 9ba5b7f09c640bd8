#include "tools/cli/bench/signatures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/jobs/table.hpp"
#include "tools/cli/bench/blst.hpp"
#include "tools/cli/bench/markup.hpp"

namespace pairslice::cli::bench {
namespace {

// Empty unless both ran on as many threads.
std::string over_blst(const std::vector<Row>& rows, const Row& row) {
  const auto peer = std::ranges::find(rows, kBlst, &Row::backend);
  if (peer == rows.end() || row.backend == kBlst || row.threads != peer->threads) return {};
  return fmt::format("{:.2f}x", peer->each() / row.each());
}

}  // namespace

std::vector<Row> signature_rows(const Results& results, const SignatureShape& shape) {
  std::vector<Row> rows;
  for (const std::vector<Row>* list : {&results.jobs, &results.peers}) {
    std::ranges::copy_if(*list, std::back_inserter(rows), [&](const Row& row) {
      return row.curve == host::kBlsCurve && row.operation == shape.operation;
    });
  }
  std::ranges::stable_sort(rows, {}, &Row::each);
  return rows;
}

Table signature_table(const Results& results) {
  Table table{"Signatures a second on bls12-381, with every check on",
              2,
              {"signatures", "back end", "threads", "a second", "over blst", "spread"}};
  for (const SignatureShape& shape : kSignatureShapes) {
    const std::vector<Row> rows = signature_rows(results, shape);
    for (const Row& row : rows) {
      const std::string ratio = over_blst(rows, row);
      table.rows.push_back({std::string(&row == rows.data() ? shape.title : ""), row.name(),
                            std::to_string(row.threads), number(1 / row.each()), ratio.empty() ? "-" : ratio,
                            spread(row)});
    }
  }
  return table;
}

std::string published_ratios(const Results& results) {
  if (!results.peers.empty()) return {};
  std::string text =
      fmt::format("blst was not measured here. Published speeds over {}, for avx512 and avx2:", kPublishedOn);
  for (const SignatureShape& shape : kSignatureShapes)
    text += fmt::format("\n  {}: {:.2f}x and {:.2f}x.", shape.title, shape.avx512, shape.avx2);
  return text;
}

std::string signature_chart(const Results& results) {
  std::vector<Bar> bars;
  for (const SignatureShape& shape : kSignatureShapes) {
    const std::vector<Row> rows = signature_rows(results, shape);
    if (!rows.empty()) bars.push_back({std::string(shape.title)});
    for (const Row& row : rows) {
      const std::string ratio = over_blst(rows, row);
      Bar& bar = bars.emplace_back(
          bar_of(row, row.name() + (row.threads == 1 ? "" : ", " + on_threads(row.threads)), 1 / row.each()));
      if (!ratio.empty()) bar.note = ratio + " blst" + (bar.note.empty() ? "" : ", " + bar.note);
    }
  }
  const std::size_t threads = results.jobs.empty() ? 1 : results.jobs[0].threads;
  return bar_chart({"Signatures a second on BLS12-381, on " + on_threads(threads), Better::kMore}, bars,
                   false);
}

}  // namespace pairslice::cli::bench
