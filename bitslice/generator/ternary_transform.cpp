// Products of up to 1092 = 4 · 13 · 7 · 3 ternary coefficients, modulo z^1092 + 1.
//
// Put z = w x y t, with w^4 = -1 and x^13 = y^7 = t^3 = 1, as in Good's prime-factor transform. The roots for
// w, x and y lie in GF(9), GF(27) and GF(729), and one of each Frobenius orbit is enough. That leaves 62
// products in GF(729)[t] / (t^3 - 1), of five leaves each.
#include "bitslice/generator/descent.hpp"
#include "bitslice/generator/transform.hpp"

namespace pairslice::generator {
namespace {

constexpr int kWidth = 3;
constexpr int kPair = 2 * kWidth;  // of GF(9)[t]
constexpr int kEntry = 3 * kPair;  // of GF(729)[t]
constexpr int kXs = 13;
constexpr int kYs = 7;
constexpr int kLimb = kXs * kYs * kWidth;

// Between passes, an array is indexed by the root for w, the power or value of x, the power of y, and a pair.
constexpr int kRow = kYs * kPair;
constexpr int kHalf = kXs * kRow;
// In a spectrum, each root for w has two entries for each row of x, and then five where y = 1. The first of
// those has x = 1 too, and is padded from GF(9).
constexpr int kMainRow = 2 * kEntry;
constexpr int kSide = kXs * kMainRow;
constexpr int kEntries = 2 * kXs + 5;
constexpr int kOrbit = kEntries * kEntry;
constexpr int kSpectrum = 2 * kOrbit;

// out = a b in GF(9)[t] / (t^3 - 1), by Karatsuba's method over v.
Circuit leaf() {
  using Triple = std::array<Wire, kWidth>;
  Circuit circuit;
  const auto parts = [&](Array array) {
    std::array<Triple, 3> part{};
    for (int i = 0; i < kWidth; ++i) {
      part[0].at(i) = circuit.input({array, i});
      part[1].at(i) = circuit.input({array, kWidth + i});
      part[2].at(i) = circuit.add(part[0].at(i), part[1].at(i));
    }
    return part;
  };
  const std::array a = parts(kA);
  const std::array b = parts(kB);
  std::array<Triple, 3> products{};
  for (int part = 0; part < 3; ++part) {
    for (int k = 0; k < kWidth; ++k) {
      Wire sum = kZero;
      for (int i = 0; i < kWidth; ++i)
        sum = circuit.add(sum, circuit.multiply(a.at(part).at(i), b.at(part).at((k + kWidth - i) % kWidth)));
      products.at(part).at(k) = sum;
    }
  }
  for (int k = 0; k < kWidth; ++k) {
    const Wire low = products[0].at(k);
    const Wire high = products[1].at(k);
    circuit.outputs.push_back({{kOut, k}, circuit.subtract(low, high)});
    circuit.outputs.push_back(
        {{kOut, kWidth + k}, circuit.subtract(products[2].at(k), circuit.add(low, high))});
  }
  return circuit;
}

class Builder {
 public:
  explicit Builder(Library& library) : library_(library) {}

  Transform build() {
    const Reversible x = along_x();
    const Reversible y = along_y();
    const Reversible cubes = library_.reversible(
        "split", gf27_.splitting(), grid({kOut, kMainRow}, 3, kMainRow, 3, kPair),
        nested(nested(columns(4, {3 * kMainRow}), columns(2, {kEntry})), columns(kPair, {1})));
    const Matrix zeros{3, std::vector<Vector>(kEntry - kPair, {0})};
    const RoutineId pad =
        library_.linear("pad", zeros, {{kOut, 0}}, strided({kOut, kPair}, zeros.outputs()), {{kSide}});

    std::vector<Call> spread{{along_w(true), {kWork, 0}, {kA, 0}}};
    std::vector<Call> gather;
    for (int root = 0; root < 2; ++root) {
      const Address half{kWork, root * kHalf};
      const Address out{kOut, root * kOrbit};
      const Address in{kA, root * kOrbit};
      spread.insert(spread.end(),
                    {{x.forward, half}, {y.forward, out, half, out}, {pad, out}, {cubes.forward, out}});
      gather.insert(gather.end(), {{cubes.backward, in}, {y.backward, half, in, in}, {x.backward, half}});
    }
    gather.push_back({along_w(false), {kOut, 0}, {kWork, 0}});

    // Toom–Cook in u, at 0, ∞, 1, -1 and v.
    const Descent toom{
        gf729_,
        gf9_,
        kWidth,
        {{{1}, {0}, {0}}, {{0}, {0}, {1}}, {{1}, {1}, {1}}, {{1}, {2}, {1}}, {{1}, {0, 1}, {2}}}};
    const RoutineId product = descend(library_, "gf729", toom, library_.circuit("leaf", leaf()));
    const std::vector<Column> entries = columns(2 * kEntries, {kEntry, kEntry});
    return {.tower = gf729_,
            .tower_order = {0, 2, 4, 1, 3, 5},
            .operand = 2 * kLimb,
            .spectrum = kSpectrum,
            .product = 4 * kLimb,
            .spread = library_.sequence("spread", spread, 2 * kHalf),
            .gather = library_.sequence("gather", gather, 2 * kHalf),
            .multiply = library_.sequence("multiply", {{product, {kOut, 0}, {kOut, 0}, {kA, 0}}}, 0, entries),
            .multiply_in_tower = library_.sequence("multiply_in_tower", in_tower(product), 0, entries)};
  }

 private:
  // z^(r + 273 l) = w^(r + l) x^r y^r t^r, so each r mod 8 has its own map of the limbs l.
  RoutineId along_w(bool forward) {
    constexpr int kOrder = 8;
    const std::vector<std::vector<Vector>> roots = gf9_.orbits(kOrder, 3);
    const int count = forward ? 2 : 4;
    std::vector<Call> calls;
    for (int first = 0; first < kOrder; ++first) {
      const Matrix values = matrix_of(3, count, [&](const Vector& a) {
        Vector all;
        for (const std::vector<Vector>& w : roots)
          append(all, gf9_.multiply(gf9_.evaluate(a, 1, w.front()), gf9_.power(w.front(), first)));
        return all;
      });
      std::vector<Column> turns;
      for (int r = first; r < kLimb; r += kOrder)
        turns.push_back({r % kXs * kRow + r % kYs * kPair + r % kWidth, r});
      const RoutineId part = library_.convert("w", forward, values, strided({kA, 0}, count, kLimb),
                                              grid({kOut, 0}, 2, kHalf, 2, kWidth), turns);
      calls.push_back({part, {kOut, 0}, {kA, 0}});
    }
    return library_.sequence(forward ? "along_w" : "undo_along_w", calls);
  }

  // The value at 1, and four in GF(27).
  Reversible along_x() {
    const std::vector<std::vector<Vector>> roots = gf27_.orbits(kXs, 3);
    const Matrix values = matrix_of(3, kXs, [&](const Vector& a) {
      Vector all = SmallField(3).evaluate(a, 1, {1});
      for (const std::vector<Vector>& x : roots) append(all, gf27_.evaluate(a, 1, x.front()));
      return all;
    });
    return library_.reversible("along_x", values, strided({kOut, 0}, kXs, kRow), columns(kRow, {1}));
  }

  // Two values in GF(729), and the one at 1, which goes to the array b.
  Reversible along_y() {
    const std::vector<std::vector<Vector>> roots = gf729_.orbits(kYs, 9);
    const Matrix values = matrix_of(3, 2 * kYs, [&](const Vector& a) {
      Vector all;
      for (const std::vector<Vector>& y : roots) append(all, gf729_.evaluate(a, 2, y.front()));
      append(all, gf9_.evaluate(a, 2, {1}));
      return all;
    });
    std::vector<Address> entries = strided({kOut, 0}, 2 * (kYs - 1), kWidth);
    entries.insert(entries.end(), {{kB, 0}, {kB, kWidth}});
    std::vector<Column> rows;
    for (int x = 0; x < kXs; ++x) {
      const int side = kSide + (x == 0 ? 0 : kEntry + (x - 1) * kPair);
      rows.push_back({x * kMainRow, x * kRow, side});
    }
    const auto direction = [&](bool forward) {
      return library_.convert("along_y", forward, values, strided({kA, 0}, 2 * kYs, kWidth), entries,
                              nested(rows, columns(kWidth)));
    };
    return {direction(true), direction(false)};
  }

  // For one entry of six spectra, whose order is 1, u, u^2, v, uv, u^2 v.
  std::vector<Call> in_tower(RoutineId product) {
    const Reversible cubic =
        library_.reversible("split_u", gf27_.splitting(), grid({kOut, 0}, 3, kSpectrum, 3, kPair),
                            nested(columns(2, {3 * kSpectrum}), columns(kPair, {1})));
    const Reversible quadratic = library_.reversible(
        "split_v", gf9_.splitting(), grid({kOut, 0}, 2, 3 * kSpectrum, 2, kWidth),
        nested(nested(columns(3, {kSpectrum}), columns(3, {kPair})), columns(kWidth, {1})));
    std::vector<Call> calls;
    for (const Array array : {kOut, kA})
      calls.insert(calls.end(), {{cubic.forward, {array, 0}}, {quadratic.forward, {array, 0}}});
    for (int at = 0; at < gf729_.degree() * kSpectrum; at += kSpectrum)
      calls.push_back({product, {kOut, at}, {kOut, at}, {kA, at}});
    calls.insert(calls.end(), {{quadratic.backward, {kOut, 0}}, {cubic.backward, {kOut, 0}}});
    return calls;
  }

  Library& library_;
  SmallField gf9_ = gf9();
  SmallField gf27_ = gf27();
  SmallField gf729_ = gf729();
};

}  // namespace

Transform ternary_transform(Library& library) { return Builder(library).build(); }

}  // namespace pairslice::generator
