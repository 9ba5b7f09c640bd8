// Published figures, for the report to stand beside.
#pragma once

#include <array>
#include <string_view>

namespace pairslice::cli::bench::papers {

inline constexpr std::string_view kCredits =
    "Rows without an author are from Tables 1–3 of Bhattacharya, Karati, Das, Roychowdhury, Bellur and "
    "Iyer, “Use of SIMD Features to Speed up Eta Pairing”, on a Haswell core; H is horizontal and V "
    "vertical. The other authors' rows are as quoted there. Latencies by threads are from Aranha, López "
    "and Hankerson, “High-speed parallel software implementation of the ηT pairing”, on eight 45 nm cores. "
    "The FPGA is the Virtex-6 of Ghosh, Roy Chowdhury and Das, “High Speed Cryptoprocessor for ηT Pairing "
    "on 128-bit Secure Supersingular Elliptic Curves over Characteristic Two Fields”.";

// As bench names them.
inline constexpr std::array<std::string_view, 4> kOperations{"add", "multiply", "frobenius", "root"};

struct Implementation {
  std::string_view curve, name;
  std::array<double, 4> cycles;  // for kOperations; 0 where none is given
  double pairing;                // in millions of cycles
};

inline constexpr std::array<Implementation, 13> kImplementations{{
    {"ss2-1223", "No SIMD", {52.5, 10546.2, 279.7, 2806.9}, 40.6},
    {"ss2-1223", "SSE2 (H)", {27.2, 11780.3, 415.0, 2565.1}, 41.5},
    {"ss2-1223", "SSE2 (V)", {27.5, 8192.6, 285.5, 1663.7}, 29.5},
    {"ss2-1223", "AVX2 (H)", {10.3, 5525.1, 276.9, 3140.5}, 29.1},
    {"ss2-1223", "AVX2 (V)", {6.6, 5478.9, 244.4, 853.7}, 27.2},
    {"ss2-1223", "Hankerson et al.", {0, 8200, 600, 500}, 39},
    {"ss2-1223", "Beuchat et al.", {0, 5438.4, 480, 748.8}, 26.86},
    {"ss2-1223", "Aranha et al.", {0, 4030, 160, 166}, 18.76},
    {"ss3-509", "No SIMD", {132.3, 14928.4, 773.9, 4311.9}, 53.7},
    {"ss3-509", "SSE2 (H)", {64.1, 11025.2, 835.4, 5710.6}, 37.7},
    {"ss3-509", "SSE2 (V)", {54.4, 6494.6, 442.8, 1953.3}, 24.9},
    {"ss3-509", "Hankerson et al.", {0, 7700, 900, 1200}, 33},
    {"ss3-509", "Beuchat et al.", {0, 4128, 900, 974.4}, 22.01},
}};

// The curve of the two below.
inline constexpr std::string_view kLatencyCurve = "ss2-1223";

struct Latencies {
  std::string_view name;
  std::array<double, 4> pairing;  // in millions of cycles, on 1, 2, 4 and 8 threads
};

inline constexpr std::array<Latencies, 2> kLatencies{
    {{"Beuchat et al.", {23.03, 13.14, 9.08, 8.93}}, {"Aranha et al.", {17.40, 9.34, 5.08, 3.02}}}};

inline constexpr double kCryptoprocessorMicroseconds = 190;

}  // namespace pairslice::cli::bench::papers
