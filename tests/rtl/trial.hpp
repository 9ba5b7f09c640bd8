// Runs a program on the processor and on the scalar back end, over the same rows.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/field/recording.hpp"
#include "host/backend/registry.hpp"
#include "kernels/rtl/driver.hpp"

namespace pairslice::test {

namespace rtl = kernels::rtl;
using core::recording::Element;
using core::recording::Input;
using core::recording::Output;
using Words = std::vector<std::uint64_t>;

inline constexpr int kDegree = core::Gf2m1223::kDegree;
inline constexpr int kWords = core::Gf2m1223::kWords;
// Every row has four elements, and then two words of bits.
inline constexpr int kBits = 4 * kWords * 64;
inline constexpr int kRow = 4 * kWords + 2;

template <class Body>
core::Program record(const Body& body) {
  return core::recording::record(core::Gf2m1223::kId, body, kRow, kRow);
}

// Zero, one, all ones, and the powers of z beside the edges of words, of limbs and of the trinomial's terms.
inline std::vector<Words> edge_elements() {
  std::vector<Words> elements{Words(kWords), Words(kWords, ~std::uint64_t{0})};
  elements.back().back() >>= 64 * kWords - kDegree;
  for (const int power : {0, 1, 63, 64, 152, 153, 255, 305, 306, 611, 612, 918, 967, 968, kDegree - 1})
    core::flip(elements.emplace_back(kWords), power, true);
  return elements;
}

inline Words random_rows(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Words rows(count * kRow);
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = random() >> (i % kRow % kWords == kWords - 1 ? 64 * kWords - kDegree : 0);
  return rows;
}

// Twenty random rows, and then one that starts with each pair of edge elements.
inline Words seeded_and_edge_rows() {
  const std::vector<Words> edges = edge_elements();
  Words rows = random_rows(20 + edges.size() * edges.size(), 1);
  for (std::size_t row = 20; const Words& a : edges) {
    for (const Words& b : edges) std::ranges::copy(b, std::ranges::copy(a, &rows[row++ * kRow]).out);
  }
  return rows;
}

// The output rows start out random, so a stray write shows.
template <class Machine>
Words run_on(Machine& machine, const core::Program& program, const Words& rows, std::size_t bound) {
  Words results = random_rows(rows.size() / kRow, 2);
  const core::InputPort input{rows.data(), kRow, nullptr};
  const core::OutputPort output{results.data(), kRow};
  machine.run(program, {&input, &output, 0, rows.size() / kRow, bound});
  return results;
}

inline void expect_as_scalar(rtl::Driver& driver, const core::Program& program, const Words& rows,
                             std::size_t bound = 0) {
  const Words expected = run_on(*host::cpu_backends().front(), program, rows, bound);
  const Words found = run_on(driver, program, rows, bound);
  const auto at = std::ranges::mismatch(found, expected).in1 - found.begin();
  EXPECT_EQ(at, std::ssize(found)) << "word " << at % kRow << " of row " << at / kRow << " differs";
}

}  // namespace pairslice::test
