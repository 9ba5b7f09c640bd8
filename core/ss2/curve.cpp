// Records ss2-1223's algorithms as programs over the rows of core/ss2/layout.hpp.
#include "core/ss2/curve.hpp"

#include <array>
#include <utility>

#include "core/recording.hpp"
#include "core/ss2/codec.hpp"
#include "core/ss2/hash.hpp"
#include "core/ss2/layout.hpp"
#include "core/ss2/pairing.hpp"
#include "core/ss2/scalars.hpp"

namespace pairslice::core::ss2 {
namespace {

using recording::Element;
using recording::Input;
using recording::Mask;
using recording::Output;
using recording::record;

constexpr FieldId kField = Gf2m1223::kId;

// x and y of the hash of the empty message under the tag PAIRSLICE-GENERATOR.
constexpr std::array<std::uint64_t, layout::kAffine> kGenerator{
    0x483f92b0e2a3e194, 0x5cc176523df4dc3e, 0xfb950dfa488bea30, 0x79818d21402ded2b, 0x8fd83a031490b7d5,
    0xe85597aed985c5c8, 0xb3dc3c2a76923244, 0x60fc28ff261567f4, 0xe4c72609826aee4a, 0x55f3fc8a4e6cf573,
    0x2af6f4e6736973b9, 0x9c1e53d01c6603ba, 0xb3766243d0945725, 0x71ff68345936880c, 0x90fcadb96e729f4d,
    0xa91f2648cbe60dd0, 0xd590531272cfb6ea, 0xfc521dfee0b850ff, 0x3f232a6f7a47999c, 0x000000000000001d,
    0xaeac2d3936852bfa, 0xefff18ccacedd9b0, 0xe42f0b42659fb7f6, 0x32614acc776c94b2, 0x8123b4a56ed918bb,
    0xb994cb1af9a0de7d, 0x3fe59325e1072381, 0x5681dd6d7f53437f, 0xf7cbb45013186101, 0xb836e30c865cdb7b,
    0xa9e9a35e5d8b7b55, 0x863a06f90b0fd369, 0x44fec48ed5634db5, 0xfbf8186349885623, 0xd0ec19f63ba170e5,
    0x190bfd8fe7dce536, 0x2e4e770d391c9af1, 0x66a483b01e89c89c, 0x93e9787517c6cae7, 0x0000000000000058};

Element read(Input row, int index) { return row.element(index * layout::kElement); }
Affine<Element> read_affine(Input row) { return {read(row, 0), read(row, 1), row.bit(layout::kInfinity)}; }
Point<Element> read_point(Input row) { return {read(row, 0), read(row, 1), read(row, 2)}; }
Fq4<Element> read_fq4(Input row) { return {{read(row, 0), read(row, 1)}, {read(row, 2), read(row, 3)}}; }

void write(Output row, std::initializer_list<Element> elements) {
  for (int index = 0; const Element& element : elements) row.element(index++ * layout::kElement, element);
}

void write(Output row, const Affine<Element>& p) {
  write(row, {p.x, p.y});
  row.bit(layout::kInfinity, p.infinity);
}

void write(Output row, const Point<Element>& p) { write(row, {p.x, p.y, p.z}); }
void write(Output row, const Fq4<Element>& f) { write(row, {f.c0.c0, f.c0.c1, f.c1.c0, f.c1.c1}); }

void decode_row(Output out, Input in) {
  const Affine<Element> given = read_affine(in);
  const Mask compressed = in.bit(layout::kCompressed);
  const Decoded<Element> found = decode(given.x, given.y, compressed, in.bit(layout::kSign));
  write(out, Affine<Element>{given.x, found.y, given.infinity});
  out.bit(layout::kOnCurve, found.on_curve);
  out.bit(layout::kInSubgroup, found.in_subgroup);
}

void hash_row(Output out, Input in) {
  const Point<Element> first = map_to_curve(read(in, 0), in.bit(layout::kMappedSigns));
  const Point<Element> second = map_to_curve(read(in, 1), in.bit(layout::kMappedSigns + 1));
  write(out, normalize(clear_cofactor(add(first, second))));
}

void scale_row(Output out, Input point, Input digits) {
  write(out, scale(read_affine(point), kRunTimeBound, [=](recording::Iteration j) {
          return std::array{digits.bit(0, j), digits.bit(layout::kSecondDigitBit, j)};
        }));
}

void add_rows(Output out, Input p, Input q) { write(out, add(read_point(p), read_point(q))); }
void normalize_row(Output out, Input p) { write(out, normalize(read_point(p))); }
void miller_rows(Output out, Input p, Input q) { write(out, miller_loop(read_affine(p), read_affine(q))); }
void multiply_rows(Output out, Input f, Input g) { write(out, read_fq4(f) * read_fq4(g)); }

void finish_row(Output out, Input f) {
  const Fq4<Element> value = final_exponentiation(read_fq4(f));
  write(out, value);
  out.bit(layout::kIsOne, value.is_one());
}

Group make_group() {
  std::vector<std::uint8_t> order_five(1 + Gf2m1223::kBytes);  // (0, 0)
  order_five[0] = 2;
  return {.decode = record(kField, decode_row, layout::kAffine, layout::kAffine),
          .hash = record(kField, hash_row, layout::kAffine, layout::kMapped),
          .scale = record(kField, scale_row, layout::kProjective, layout::kAffine, layout::kDigits),
          .add = record(kField, add_rows, layout::kProjective, layout::kProjective, layout::kProjective),
          .normalize = record(kField, normalize_row, layout::kAffine, layout::kProjective),
          .parse = parse_point,
          .status = point_status,
          .compress = compress_point,
          .negate = negate_point,
          .prepare_hash = prepare_hash,
          .uniform_bytes = std::size_t{2} * Gf2m1223::kBytes,
          .generator = {kGenerator.begin(), kGenerator.end()},
          .outside_subgroup = std::move(order_five),
          .lengths = "1, 154 or 307"};
}

Pairing make_pairing() {
  return {.miller = record(kField, miller_rows, layout::kMiller, layout::kAffine, layout::kAffine),
          .multiply = record(kField, multiply_rows, layout::kMiller, layout::kMiller, layout::kMiller),
          .finish = record(kField, finish_row, layout::kGt, layout::kMiller),
          .is_one = gt_is_one,
          .serialize = serialize_gt};
}

}  // namespace

const Curve& curve() {
  static const Group group = make_group();
  static const Curve curve{
      .name = "ss2-1223",
      .default_tag = "BLS_SIG_SS2-1223_XMD:SHA-256_RO_NUL_",
      .warning = "ss2-1223 is not secure (about 59 bits): use it for research, old data and benchmarks only",
      .field = kField,
      .g1 = group,
      .g2 = group,
      .scalars = scalars(),
      .pairing = make_pairing()};
  return curve;
}

}  // namespace pairslice::core::ss2
