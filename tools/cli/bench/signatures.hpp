// The headline: signatures a second on BLS12-381, beside blst.
#pragma once

#include <array>
#include <string_view>

#include "tools/cli/bench/charts.hpp"
#include "tools/cli/bench/tables.hpp"

namespace pairslice::cli::bench {

struct SignatureShape {
  std::string_view operation;
  std::string_view title;
  double avx512, avx2;  // the speeds over blst's that docs/performance.md gives
};

inline constexpr std::string_view kPublishedOn = "blst 0.3.16 on an AMD EPYC with Zen 5 cores";
inline constexpr std::array<SignatureShape, 3> kSignatureShapes{
    {{"verify", "Distinct keys and messages", 6.95, 2.45},
     {"one-message", "One message, as in attestations", 6.74, 2.43},
     {"quicknet", "One key, as in drand's quicknet", 5.70, 2.20}}};

// The measurements of one shape, the fastest first. blst's is among them, if there is one.
std::vector<Row> signature_rows(const Results& results, const SignatureShape& shape);

Table signature_table(const Results& results);
// What stands in for blst's own rate, or empty if that was measured.
std::string published_ratios(const Results& results);
std::string signature_chart(const Results& results);

}  // namespace pairslice::cli::bench
