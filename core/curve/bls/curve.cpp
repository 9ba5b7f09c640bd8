// Records BLS12-381's algorithms as programs over the rows of core/curve/bls/layout.hpp.
#include "core/curve/bls/curve.hpp"

#include "core/curve/bls/codec.hpp"
#include "core/curve/bls/decode.hpp"
#include "core/curve/bls/hash.hpp"
#include "core/curve/bls/pairing.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::bls {
namespace {

using prime::Output;
using prime::read;
using prime::record;
using prime::write;
using Inputs = std::span<const prime::Input>;

template <int kDegree, class K, class Isogeny>
Group make_group() {
  using Layout = PointLayout<kDegree>;
  using P = Point<K>;
  const auto to_point = [](const auto& compute, const std::vector<std::size_t>& widths) {
    return record([&](Output out, Inputs in) { write(out, compute(in)); }, Layout::kPoint, widths);
  };
  const auto decode_row = [](Output out, Inputs in) {
    const auto [x, y] = read<std::array<K, 2>>(in[0]);
    const Mask infinity = in[0].bit(Layout::kInfinity);
    const Mask compressed = in[0].bit(Layout::kCompressed);
    const Decoded<K> found = decode(x, y, compressed, in[0].bit(Layout::kLarger));
    write(out, select(infinity, P::infinity(), {x, found.y, K::one()}));
    out.bit(Layout::kOnCurve, found.on_curve | infinity);
    out.bit(Layout::kInSubgroup, found.in_subgroup | infinity);
  };
  const auto hash_row = [](Inputs in) {
    const auto [u0, u1] = read<std::array<K, 2>>(in[0]);
    return map_to_curve<Isogeny>(u0, u1);
  };
  const auto add_rows = [](Inputs in) {
    const P first = read<P>(in[0]);
    return first + read<P>(in[1]);
  };

  Group group = group_codecs<kDegree>();
  group.decode = record(decode_row, Layout::kPoint, {Layout::kParsed});
  group.map_to_curve = to_point(hash_row, {Layout::kMapped});
  group.clear_cofactor = to_point([](Inputs in) { return clear_cofactor(read<P>(in[0])); }, {Layout::kPoint});
  group.scalar_mul =
      to_point([](Inputs in) { return scalar_mul(read<P>(in[0]), in[1]); }, {Layout::kPoint, kDigitWords});
  group.add = to_point(add_rows, {Layout::kPoint, Layout::kPoint});
  group.normalize = to_point([](Inputs in) { return normalize(read<P>(in[0])); }, {Layout::kPoint});
  return group;
}

template <std::size_t kPairs>
Program record_miller() {
  std::vector<std::size_t> widths;
  while (widths.size() < 2 * kPairs)
    widths.insert(widths.end(), {PointLayout<1>::kPoint, PointLayout<2>::kPoint});
  const auto body = [](Output out, Inputs in) {
    std::array<Pair, kPairs> pairs;
    for (std::size_t i = 0; i < kPairs; ++i)
      pairs.at(i) = {read<Point<Fp>>(in[2 * i]), read<Point<Fp2>>(in[2 * i + 1])};
    write(out, miller_loop(pairs));
  };
  return record(body, kMillerWords, widths);
}

Pairing make_pairing() {
  const auto multiply = [](Output out, Inputs in) {
    const Fp12 first = read<Fp12>(in[0]);
    write(out, first * read<Fp12>(in[1]));
  };
  const auto exponentiate = [](Output out, Inputs in) {
    const Fp12 value = final_exponentiation(read<Fp12>(in[0]));
    write(out, value);
    out.bit(kIsOne, is_one(value));
  };
  return {.miller_loop = record_miller<1>(),
          .multiply = record(multiply, kMillerWords, {kMillerWords, kMillerWords}),
          .final_exponentiation = record(exponentiate, kGtWords, {kMillerWords}),
          .multi_miller_loops = {record_miller<4>(), record_miller<2>()},
          .is_one = gt_is_one,
          .serialize = serialize_gt};
}

}  // namespace

const Curve& curve() {
  return lasting([] {
    const Group& g1 = lasting([] { return make_group<1, Fp, Isogeny1>(); });
    const Group& g2 = lasting([] { return make_group<2, Fp2, Isogeny2>(); });
    return Curve{.name = kName,
                 .field = Gfp381::kId,
                 .g1 = g1,
                 .g2 = g2,
                 .scalars = scalars(),
                 .pairing = make_pairing()};
  });
}

}  // namespace pairslice::core::bls
