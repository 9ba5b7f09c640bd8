// Records a curve's algorithms as programs over the rows of core/curve/weierstrass/layout.hpp.
#include "core/curve/weierstrass/definition.hpp"

#include "core/curve/weierstrass/codec.hpp"
#include "core/curve/weierstrass/decode.hpp"
#include "core/curve/weierstrass/miller.hpp"
#include "core/curve/weierstrass/scalars.hpp"
#include "core/curve/weierstrass/weights.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::weierstrass {
namespace {

using prime::Output;
using prime::read;
using prime::write;
using Inputs = std::span<const prime::Input>;

// `body` is kept, so it must hold by value all that does not last as long as the model.
Program record(const Model& model, const std::function<void(Output, Inputs)>& body, std::size_t output_words,
               const std::vector<std::size_t>& input_words) {
  return {model.field.id, input_words, {output_words}, [=, &model] {
            const Model::InUse in_use(model);
            return prime::record(model.field.id, body, output_words, input_words).listing();
          }};
}

// A row with these elements, and zeros after them.
std::vector<std::uint64_t> point_row(const PointLayout& layout, const std::vector<Integer>& elements) {
  std::vector<std::uint64_t> row(layout.point);
  for (std::size_t i = 0; const Integer& n : elements)
    set_element(layout.field, row, i++, layout.field.residue(n));
  return row;
}

// Gives a group all that needs no program. If not null, `outside` gives an affine point outside the subgroup.
void add_codecs(Group& group, const Definition& definition, const PointLayout& layout,
                const std::function<std::vector<std::uint64_t>()>& outside) {
  const auto codec_of = [&](const Encoding& encoding) {
    Codec codec = make_codec(encoding.name, encoding.format, layout);
    if (outside) codec.outside_subgroup = [outside, encode = codec.encode] { return encode(outside()); };
    return codec;
  };
  std::ranges::transform(definition.encodings, std::back_inserter(group.codecs), codec_of);
  group.precompile = codec_of(definition.precompile);
  group.is_compressed = [layout](ConstRow parsed) { return flag(parsed, layout.compressed); };
  group.status = [layout](ConstRow point) {
    if (!flag(point, layout.on_curve)) return PointStatus::kNotOnCurve;
    if (!flag(point, layout.in_subgroup)) return PointStatus::kNotInSubgroup;
    return layout.is_infinity(point) ? PointStatus::kInfinity : PointStatus::kFinite;
  };
  group.negate = [layout](Row point) {
    for (std::size_t i = layout.degree; i < 2 * layout.degree; ++i)
      set_element(layout.field, point, i, layout.field.negate(element(layout.field, point, i)));
  };
  group.is_infinity = [layout](ConstRow point) { return layout.is_infinity(point); };
  group.infinity = point_row(layout, {});
  set_element(layout.field, group.infinity, layout.degree, layout.field.residue({1}));
  group.coordinate_words = 2 * layout.coordinate;
}

// Without `contains`, the subgroup is not tested, and `assumed` is taken for the answer.
template <class K>
Program record_decoding(const Model& model, const PointLayout& layout, Mask (*contains)(const Point<K>&),
                        bool may_be_compressed, bool assumed = true) {
  const auto body = [=](Output out, Inputs in) {
    const auto [x, y] = read<std::array<K, 2>>(in[0]);
    const Mask infinity = in[0].bit(layout.infinity);
    const Mask compressed = may_be_compressed ? in[0].bit(layout.compressed) : Mask{};
    const Decoded<K> found = decode(x, y, compressed, in[0].bit(layout.larger));
    const Mask in_subgroup =
        contains != nullptr ? contains({x, found.y, K::one()}) : Mask{{nullptr, assumed ? 1 : 0}};
    write(out, select(infinity, Point<K>::infinity(), {x, found.y, K::one()}));
    out.bit(layout.on_curve, found.on_curve | infinity);
    out.bit(layout.in_subgroup, in_subgroup | infinity);
  };
  return record(model, body, layout.point, {layout.parsed});
}

template <class K>
Program record_membership(const Model& model, const PointLayout& layout, Mask (*contains)(const Point<K>&)) {
  const auto body = [=](Output out, Inputs in) {
    const auto p = read<Point<K>>(in[0]);
    const Mask infinity = is_infinity(p);
    const Mask member = contains(p) | infinity;
    out.bit(0, member);
    out.bit(1, ~member);
  };
  return record(model, body, 1, {layout.point});
}

template <class K>
Program record_sum(const Model& model, const PointLayout& layout, std::size_t count, bool affine) {
  const auto body = [=](Output out, Inputs in) {
    const auto term = [&](std::size_t i) {
      if (!affine) return read<Point<K>>(in[i]);
      const auto [x, y] = read<std::array<K, 2>>(in[i]);
      return Point<K>{x, y, K::one()};
    };
    Point<K> sum = term(0);
    for (std::size_t i = 1; i < count; ++i) sum = sum + term(i);
    write(out, sum);
  };
  return record(model, body, layout.point, std::vector(count, affine ? 2 * layout.coordinate : layout.point));
}

template <class K>
Group record_group(const Model& model, const PointLayout& layout, const Subgroup<K>& subgroup,
                   const Suite<K>& suite) {
  using P = Point<K>;
  const auto to_point = [&](const auto& compute, const std::vector<std::size_t>& widths) {
    return record(
        model, [=](Output out, Inputs in) { write(out, compute(in)); }, layout.point, widths);
  };
  const auto hash_row = [=](Inputs in) {
    const auto [u0, u1] = read<std::array<K, 2>>(in[0]);
    return suite.map(u0, u1);
  };
  const auto add_image = [](Inputs in) {
    const P first = read<P>(in[0]);
    return first + phi(read<P>(in[1]));
  };

  Group group;
  group.decode = record_decoding(model, layout, subgroup.contains, true);
  group.decode_uncompressed = record_decoding(model, layout, subgroup.contains, false);
  group.scalar_mul =
      to_point([](Inputs in) { return scalar_mul(read<P>(in[0]), in[1]); }, {layout.point, kDigitWords});
  group.add = record_sum<K>(model, layout, 2, false);
  for (const std::size_t count : {8, 4}) group.sums.push_back(record_sum<K>(model, layout, count, false));
  for (const std::size_t count : {16, 8, 4, 2})
    group.affine_sums.push_back(record_sum<K>(model, layout, count, true));
  group.add_image = to_point(add_image, {layout.point, layout.point});
  group.weight_mul =
      to_point([](Inputs in) { return weight_mul(read<P>(in[0]), in[1]); }, {layout.point, kDigitWords});
  if (subgroup.contains != nullptr) {
    group.decompress = record_decoding<K>(model, layout, nullptr, true, false);
    group.decompress_nothing = record_decoding<K>(model, layout, nullptr, false, false);
    group.in_subgroup = record_membership(model, layout, subgroup.contains);
  }
  group.normalize = to_point([](Inputs in) { return normalize(read<P>(in[0])); }, {layout.point});
  if (suite.map == nullptr) return group;

  group.map_to_curve = to_point(hash_row, {layout.mapped});
  group.clear_cofactor =
      to_point([=](Inputs in) { return subgroup.clear_cofactor(read<P>(in[0])); }, {layout.point});
  group.suite = suite.id;
  group.hash = suite.hash;
  // RFC 9380, 5.1, adds as many bits to each element as the suite's level of security, which is 128 in all.
  group.uniform_bytes = 2 * layout.degree * ((layout.field.bits + 128 + 7) / 8);
  group.prepare_hash = [layout](ByteView uniform, Row mapped) { hash_to_field(layout, uniform, mapped); };
  return group;
}

Group make_g1(const Definition& definition, const Model& model) {
  const PointLayout layout{model.field, 1};
  Group group = record_group(model, layout, definition.family.g1, definition.hash_to_g1);
  group.generator = point_row(layout, {model.card.g1[0], model.card.g1[1], {1}});
  const auto outside = [=, &model] {
    const auto [x, y] = model.first_point();
    return point_row(layout, {x, y, {1}});
  };
  add_codecs(group, definition, layout,
             group.in_subgroup ? outside : std::function<std::vector<std::uint64_t>()>());
  return group;
}

Group make_g2(const Definition& definition, const Model& model) {
  const PointLayout layout{model.field, 2};
  const auto affine = [layout](const std::array<Integer2, 2>& p) {
    return point_row(layout, {p[0].re, p[0].im, p[1].re, p[1].im, {1}});
  };
  Group group = record_group(model, layout, definition.family.g2, definition.hash_to_g2);
  group.generator = affine(model.card.g2);
  add_codecs(group, definition, layout, [affine, &model] { return affine(model.first_point_of_twist()); });
  return group;
}

Program record_loop(const Model& model, std::size_t count,
                    const std::function<Fp12(std::vector<Pair>)>& loop) {
  const prime::PrimeField& field = model.field;
  std::vector<std::size_t> widths;
  while (widths.size() < 2 * count)
    widths.insert(widths.end(), {PointLayout{field, 1}.point, PointLayout{field, 2}.point});
  const auto body = [=](Output out, Inputs in) {
    std::vector<Pair> pairs(count);
    for (std::size_t i = 0; i < count; ++i)
      pairs[i] = {read<Point<Fp>>(in[2 * i]), read<Point<Fp2>>(in[2 * i + 1])};
    write(out, loop(pairs));
  };
  return record(model, body, GtLayout{field}.miller, widths);
}

Program record_testing_loop(const Family& family, const Model& model, const Program& like) {
  const std::size_t value = GtLayout{model.field}.miller;
  const auto body = [=](Output out, Inputs in) {
    std::vector<Pair> pairs;
    for (std::size_t port = 0; port < in.size(); port += 2) {
      const auto [x, y] = read<std::array<Fp2, 2>>(in[port + 1]);
      pairs.push_back({read<Point<Fp>>(in[port]), {x, y, Fp2::one()}});
    }
    std::vector<Mask> in_g2;
    write(out, testing_miller_loop(family, pairs, in_g2));
    for (int bit = static_cast<int>(64 * value); const Mask& member : in_g2) out.bit(bit++, member);
    out.bit(static_cast<int>(64 * value + 63), Mask{{nullptr, 1}});
  };
  return record(model, body, value + 1, like.input_words);
}

Scalars make_scalars(const Family& family, const Model& model) {
  Scalars made = scalars(prime::field_of(model.card.r));
  made.field = model.card.r;
  made.eigenvalue = [family, &model, known = std::make_shared<Integer>()]() -> ConstRow {
    const FirstUse lock;
    if (*known == Integer{}) *known = model.eigenvalue(family.cube_root(model.card.seed));
    return *known;
  };
  return made;
}

TateLoops record_tate_loops(const Family& family, const Model& model) {
  if (family.clearing_factor == nullptr || model.card.twist != Twist::kMultiplicative) return {};
  const auto base = [family, &model, row = std::make_shared<std::vector<std::uint64_t>>()]() -> ConstRow {
    const FirstUse lock;
    if (row->empty())
      *row = point_row({model.field, 1}, model.generator_over(family.clearing_factor(model.card.seed)));
    return *row;
  };
  return {
      {record_loop(model, 16, tate_loop), record_loop(model, 4, tate_loop), record_loop(model, 1, tate_loop)},
      base};
}

Pairing record_pairing(const Family& family, const Model& model) {
  const prime::PrimeField& field = model.field;
  const GtLayout layout{field};
  const auto multiply = [](Output out, Inputs in) {
    const Fp12 first = read<Fp12>(in[0]);
    write(out, first * read<Fp12>(in[1]));
  };
  const auto exponentiate = [=](Output out, Inputs in) {
    const Fp12 value = family.hard_part(to_cyclotomic(read<Fp12>(in[0])));
    write(out, value);
    out.bit(layout.is_one, is_one(value));
  };
  const auto ate = [family](std::vector<Pair> pairs) { return miller_loop(family, std::move(pairs)); };
  const auto affine_loop = [=](Output out, Inputs in) {
    write(out, affine_miller_loop(family, {read<Point<Fp>>(in[0]), read<Point<Fp2>>(in[1])}));
  };
  const Program longest = record_loop(model, 16, ate);
  return {.miller_loop = record_loop(model, 1, ate),
          .affine_miller_loop = record(model, affine_loop, layout.miller,
                                       {PointLayout{field, 1}.point, PointLayout{field, 2}.point}),
          .multiply = record(model, multiply, layout.miller, {layout.miller, layout.miller}),
          .final_exponentiation = record(model, exponentiate, layout.gt, {layout.miller}),
          .multi_miller_loops = {longest, record_loop(model, 4, ate), record_loop(model, 2, ate)},
          .tate = record_tate_loops(family, model),
          .testing_loop = record_testing_loop(family, model, longest),
          .is_one = [layout](ConstRow gt) { return flag(gt, layout.is_one); },
          .serialize = [layout](ConstRow gt) { return serialize_gt(layout.field, gt); }};
}

const Card& checked_card(const Definition& definition) {
  const Card& card = definition.card;
  const Sizes sizes = definition.family.sizes(card.seed);
  if (sizes.p != prime::field_of(card.p).p || sizes.r != prime::field_of(card.r).p)
    throw std::logic_error("the card's fields do not follow from its seed");
  return card;
}

}  // namespace

DefinedCurve::DefinedCurve(const Definition& definition)
    : model_(checked_card(definition)),
      g1_(make_g1(definition, model_)),
      g2_(make_g2(definition, model_)),
      curve_{.name = model_.card.name,
             .field = model_.card.p,
             .g1 = g1_,
             .g2 = g2_,
             .scalars = make_scalars(definition.family, model_),
             .pairing = record_pairing(definition.family, model_),
             .precompile_takes_no_pairs = definition.precompile_takes_no_pairs} {}

}  // namespace pairslice::core::weierstrass
