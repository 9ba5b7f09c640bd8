// Products of up to 2448 = 12 · 17 · 12 binary coefficients.
//
// Put z = x y, with x^17 = 1 and y^12 = c, as in Good's prime-factor transform. The three constants c are
// one from each Frobenius orbit that generates GF(16), so they stand for twelve (the Frobenius transform of
// van der Hoeven and Larrieu). Then x is evaluated at 1, and at two roots in GF(256), where
// GF(16) ⊗ GF(256) splits into four copies of GF(256). That leaves 3 (1 + 8 · 3) = 75 products in
// GF(16)[y] / (y^12 - c), of nine leaves each.
#include "bitslice/generator/descent.hpp"
#include "bitslice/generator/karatsuba.hpp"
#include "bitslice/generator/transform.hpp"

namespace pairslice::generator {
namespace {

// A spectrum is indexed by c, the power or value of x, the coordinate in GF(16), and the power of y.
constexpr int kWidth = 12;
constexpr int kBits = 4;
constexpr int kCycle = 17;
constexpr int kConstants = 3;
constexpr int kBlock = kBits * kWidth;
constexpr int kOrbit = kCycle * kBlock;
constexpr int kSpectrum = kConstants * kOrbit;
constexpr int kLimb = kCycle * kWidth;
constexpr int kLimbs = kConstants * kBits;  // of a product

class Builder {
 public:
  explicit Builder(Library& library) : library_(library) {
    for (const int order : {5, 15}) {
      for (const std::vector<Vector>& orbit : gf16_.orbits(order, 2)) constants_.push_back(orbit.front());
    }
  }

  Transform build() {
    const Reversible mix = split(kSpectrum, nested(columns(kCycle, {kBlock}), columns(kWidth, {1})));
    std::vector<Call> plain;
    std::vector<Call> tower;
    const Reversible cycle = library_.reversible("cycle", cycle_matrix(), strided({kOut, 0}, kCycle, kBlock),
                                                 columns(kBlock, {1}));
    const Reversible halves = split(2 * kBlock, nested(columns(2, {kBlock}), columns(kWidth, {1})));
    for (int at = 0; const Vector& c : constants_) {
      const RoutineId product = cyclic_product(c, cycle, halves);
      plain.push_back({product, {kOut, at}, {kA, at}});
      tower.push_back({mix.forward, {kOut, at}});
      tower.push_back({mix.forward, {kA, at}});
      for (int s = 0; s < kBits; ++s)
        tower.push_back({product, {kOut, at + s * kSpectrum}, {kA, at + s * kSpectrum}});
      tower.push_back({mix.backward, {kOut, at}});
      at += kOrbit;
    }
    return {.tower = gf16_,
            .tower_order = {0, 1, 2, 3},
            .operand = kLimbs / 2 * kLimb,
            .spectrum = kSpectrum,
            .product = kLimbs * kLimb,
            .spread = limbs(true),
            .gather = limbs(false),
            .multiply = library_.sequence("multiply", plain),
            .multiply_in_tower = library_.sequence("multiply_in_tower", tower)};
  }

 private:
  // z^(12 (j + 17 l) + r) = x^(12 j + r) y^r c^(j + 17 l), so each j has its own map of the limbs l.
  RoutineId limbs(bool forward) {
    const int count = forward ? kLimbs / 2 : kLimbs;
    std::vector<Call> calls;
    for (int j = 0; j < kCycle; ++j) {
      const Matrix values = matrix_of(2, count, [&](const Vector& a) {
        Vector all;
        for (const Vector& c : constants_)
          append(all, gf16_.multiply(gf16_.evaluate(a, 1, gf16_.power(c, kCycle)), gf16_.power(c, j)));
        return all;
      });
      std::vector<Column> turns;
      for (int r = 0; r < kWidth; ++r) {
        const int power = kWidth * j + r;
        turns.push_back({power % kCycle * kBlock + r, power});
      }
      const RoutineId part = library_.convert("limbs", forward, values, strided({kA, 0}, count, kLimb),
                                              grid({kOut, 0}, kConstants, kOrbit, kBits, kWidth), turns);
      calls.push_back({part, {kOut, 0}, {kA, 0}});
    }
    return library_.sequence(forward ? "spread" : "gather", calls);
  }

  // GF(256), or the image of it whose subfield is conjugated s times.
  [[nodiscard]] SmallField gf256(int s) const {
    return gf16_.extended({gf16_.conjugate({0, 0, 0, 1}, s), {1}});
  }

  // The two halves of a value are interleaved, so that after the split each copy is in one piece.
  [[nodiscard]] Matrix cycle_matrix() const {
    const SmallField field = gf256(0);
    const std::vector<std::vector<Vector>> roots = field.orbits(kCycle, 2);
    return matrix_of(2, kCycle, [&](const Vector& a) {
      Vector values = SmallField(2).evaluate(a, 1, {1});
      for (const std::vector<Vector>& orbit : roots) {
        const Vector value = field.evaluate(a, 1, orbit.front());
        for (int j = 0; j < kBits; ++j) append(values, {value[j], value[kBits + j]});
      }
      return values;
    });
  }

  // Of four elements of GF(16) that lie `stride` apart.
  Reversible split(int stride, const std::vector<Column>& turns) {
    return library_.reversible("split", gf16_.splitting(), grid({kOut, 0}, kBits, stride, kBits, kWidth),
                               turns);
  }

  // out = out a, in GF(16)[x, y] / (x^17 - 1, y^12 - c).
  RoutineId cyclic_product(const Vector& c, Reversible cycle, Reversible halves) {
    const std::vector<std::vector<Vector>> karatsuba{{{1}, {0}}, {{0}, {1}}, {{1}, {1}}};
    std::vector<std::vector<Vector>> twice;
    for (const std::vector<Vector>& outer : karatsuba) {
      for (const std::vector<Vector>& inner : karatsuba) {
        std::vector<Vector>& form = twice.emplace_back();
        for (int j = 0; j < kBits; ++j) form.push_back({outer[j / 2][0] * inner[j % 2][0]});
      }
    }
    const RoutineId small =
        descend(library_, "gf16", {gf16_, SmallField(2), kWidth, twice, c}, leaf_circuit(kWidth, kWidth / 2));

    std::vector<Call> copies{{halves.forward, {kOut, 0}}, {halves.forward, {kA, 0}}};
    for (int s = 0; s < kBits; ++s) {
      const RoutineId large = descend(library_, "gf256", {gf256(s), gf16_, kWidth, karatsuba}, small);
      const int at = 2 * s * kBlock;
      copies.push_back({large, {kOut, at}, {kOut, at}, {kA, at}});
    }
    copies.push_back({halves.backward, {kOut, 0}});
    constexpr int kRoot = 2 * kBits * kBlock;
    const RoutineId at_roots = library_.sequence("at_roots", copies, 0, columns(2, {kRoot, kRoot}));
    return library_.sequence("cyclic_product", {{cycle.forward, {kOut, 0}},
                                                {cycle.forward, {kA, 0}},
                                                {small, {kOut, 0}, {kOut, 0}, {kA, 0}},
                                                {at_roots, {kOut, kBlock}, {kA, kBlock}},
                                                {cycle.backward, {kOut, 0}}});
  }

  Library& library_;
  SmallField gf16_ = gf16();
  std::vector<Vector> constants_;
};

}  // namespace

Transform binary_transform(Library& library) { return Builder(library).build(); }

}  // namespace pairslice::generator
