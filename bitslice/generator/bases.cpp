#include "bitslice/generator/bases.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

#include "bitslice/generator/schedule.hpp"

namespace pairslice::generator {
namespace {

using Wires = std::vector<Wire>;

void accumulate(Circuit& circuit, Wire& sum, Wire term) {
  sum = sum == term ? kZero : circuit.add(sum, term);
}

void write(Circuit& circuit, const Wires& words, int size) {
  for (int i = 0; i < size; ++i)
    circuit.outputs.push_back({{0, i}, i < std::ssize(words) ? words[i] : kZero});
}

// Changes between Σ f_i β_i and Σ f_i β_1^i in place. For k a power of two, β_(k + i) = β_1^k β_i + β_(k -
// i), so each level adds the upper half of a block of 2k, mirrored, to the lower half.
//
// The order suits the registers. Levels below `block` stay inside blocks of that size. The others keep to the
// indices that are ±r modulo 2 `block`, and r goes in steps of 2m + 1, which is how fold() joins them.
class Converter {
 public:
  Converter(int degree, int block) : degree_(degree), block_(block) {}

  Circuit to_factor(int size) {
    Wires f(degree_ + 1, kZero);
    for (int word = 0; const int i : normal_indices(degree_)) f[i] = circuit_.input({1, word++});
    to_powers(f);
    write(circuit_, {f.begin() + 1, f.end()}, size);
    return circuit_;
  }

  Circuit reduce() {
    Wires f = read_product();
    to_folded_betas(f);
    Wires element;
    for (const int i : normal_indices(degree_)) element.push_back(f[i]);
    write(circuit_, element, degree_);
    return circuit_;
  }

  // The low powers are right as they stand.
  Circuit reduce_to_factor(int size) {
    Wires f = read_product();
    const Wires low(f.begin(), f.begin() + std::bit_floor(static_cast<unsigned>(degree_)));
    std::fill_n(f.begin(), low.size(), kZero);
    to_folded_betas(f);
    to_powers(f);
    for (std::size_t i = 0; i < low.size(); ++i) accumulate(circuit_, f[i], low[i]);
    write(circuit_, {f.begin() + 1, f.end()}, size);
    return circuit_;
  }

 private:
  struct Addition {
    int to, from;
  };

  Wires read_product() {
    Wires f(2, kZero);
    for (int word = 0; word < 2 * degree_ - 1; ++word) f.push_back(circuit_.input({1, word}));
    return f;
  }

  // From β to powers. Each is its own inverse, so the way back is the reverse.
  [[nodiscard]] std::vector<Addition> additions(int size) const {
    std::vector<Addition> all;
    const auto add_levels = [&](int highest, int lowest, const auto& wanted) {
      for (int k = highest; k >= lowest; k /= 2) {
        for (int i = 0; i < size; ++i) {
          if (i % (2 * k) > k && wanted(i)) all.push_back({i - 2 * (i % k), i});
        }
      }
    };
    const int period = 2 * block_;
    for (int step = 0; step <= block_; ++step) {
      const int r = step * (2 * degree_ + 1) % period;
      add_levels(static_cast<int>(std::bit_floor(static_cast<unsigned>(size))), block_,
                 [&](int i) { return i % period == r || i % period == period - r; });
    }
    for (int first = 0; first < size; first += block_)
      add_levels(block_ / 2, 2, [&](int i) { return i >= first && i < first + block_; });
    return all;
  }

  void to_powers(Wires& f) {
    for (const auto [to, from] : additions(degree_ + 1)) accumulate(circuit_, f[to], f[from]);
  }

  // β_i = β_(2m + 1 - i).
  void to_folded_betas(Wires& f) {
    std::vector<Addition> all = additions(2 * degree_ + 1);
    std::ranges::reverse(all);
    for (const auto [to, from] : all) accumulate(circuit_, f[to], f[from]);
    for (int i = 1; i <= degree_; ++i) accumulate(circuit_, f[i], f[2 * degree_ + 1 - i]);
    f.resize(degree_ + 1);
  }

  int degree_;
  int block_;
  Circuit circuit_;
};

template <class Build>
Listing least_traffic(int degree, const Machine& machine, const Build& build) {
  std::vector<Listing> listings;
  for (const int block : {4, 8, 16, 32})
    listings.push_back(schedule(build(Converter(degree, block)), machine));
  return std::ranges::min(listings, {},
                          [](const Listing& listing) { return listing.loads + 2 * listing.stores; });
}

// Reduces a polynomial modulo the one with these exponents. Input i is the coefficient of z^(i * stride).
Circuit remainder(const std::vector<int>& exponents, int stride) {
  const int degree = exponents.front();
  Circuit circuit;
  Wires f(2 * degree - 1, kZero);
  for (int i = 0; i < std::ssize(f); i += stride) f[i] = circuit.input({1, i / stride});
  for (int i = 2 * degree - 2; i >= 0; --i) {
    for (const int exponent : exponents) {
      const int from = i + degree - exponent;
      if (exponent != degree && from >= degree && from < std::ssize(f)) accumulate(circuit, f[i], f[from]);
    }
  }
  write(circuit, f, degree);
  return circuit;
}

}  // namespace

std::vector<int> normal_indices(int degree) {
  const int prime = 2 * degree + 1;
  std::vector<int> indices;
  for (int power = 1; std::ssize(indices) < degree; power = 2 * power % prime)
    indices.push_back(std::min(power, prime - power));
  if (std::set(indices.begin(), indices.end()).size() != indices.size())
    throw std::invalid_argument("this degree has no type-2 optimal normal basis");
  return indices;
}

NormalMaps normal_maps(int degree, int size, const Machine& machine) {
  NormalMaps maps;
  maps.to_factor = least_traffic(degree, machine, [&](Converter c) { return c.to_factor(size); });
  maps.reduce = least_traffic(degree, machine, [&](Converter c) { return c.reduce(); });
  maps.reduce_to_factor =
      least_traffic(degree, machine, [&](Converter c) { return c.reduce_to_factor(size); });
  return maps;
}

PolynomialMaps polynomial_maps(const std::vector<int>& exponents, const Machine& machine) {
  return {schedule(remainder(exponents, 1), machine), schedule(remainder(exponents, 2), machine)};
}

}  // namespace pairslice::generator
