// Records a supersingular curve's algorithms as programs over its rows.
#pragma once

#include <utility>

#include "core/curve/supersingular/codec.hpp"
#include "core/curve/supersingular/miller.hpp"
#include "core/field/recording.hpp"

namespace pairslice::core {

template <class Algorithms>
class Programs {
 public:
  // The curve adds its hash's codec and its generator.
  static Group group(const char* lengths) {
    std::vector<std::uint8_t> small_order(1 + Codec::kBytes);  // x = 0
    small_order[0] = 2;
    return {.decode = record(decode, Layout::kAffine, Layout::kAffine),
            .map_to_curve = record(hash, Layout::kAffine, Layout::kMapped),
            .scalar_mul = record(scalar_mul, Layout::kProjective, Layout::kAffine, Layout::kDigits),
            .add = record(add, Layout::kProjective, Layout::kProjective, Layout::kProjective),
            .normalize = record(normalize_point, Layout::kAffine, Layout::kProjective),
            .codecs = {{.parse = Codec::parse,
                        .encode = Codec::compress,
                        .bytes = small_order.size(),
                        .lengths = lengths,
                        .outside_subgroup = [=] { return small_order; }}},
            .status = Codec::status,
            .negate = Codec::negate};
  }

  static Pairing pairing() {
    return {
        .miller_loop = record(miller<Loop::kSteps>, Layout::kMiller, Layout::kAffine, Layout::kAffine),
        .multiply = record(multiply, Layout::kMiller, Layout::kMiller, Layout::kMiller),
        .final_exponentiation = record(exponentiate, Layout::kGt, Layout::kMiller),
        .parts = {.steps = Loop::kSteps,
                  .head = record(miller<kRunTimeBound>, Layout::kMiller, Layout::kAffine, Layout::kAffine),
                  .skip = record(skip, Layout::kWalk, Layout::kAffine, Layout::kAffine),
                  .tail = record(tail, Layout::kMiller, Layout::kWalk)},
        .is_one = Codec::is_one,
        .serialize = Codec::serialize};
  }

 private:
  using F = typename Algorithms::F;
  using Loop = typename Algorithms::Loop;
  using Value = typename Loop::Value;
  using Codec = PointCodec<typename Algorithms::Codec>;
  using Layout = typename Codec::Layout;
  using Input = recording::Input;
  using Output = recording::Output;

  template <class Body, class... Widths>
  static Program record(const Body& body, Widths... widths) {
    return recording::record(Layout::Field::kId, body, widths...);
  }

  // A row starts with the elements of a struct's parts(), in order.
  template <class Parts>
  static Parts read(Input row) {
    Parts parts;
    auto load = [&, word = 0](F& element) mutable {
      element = row.element<F>(std::exchange(word, word + Layout::kElement));
    };
    recording::for_each_value(parts, load);
    return parts;
  }

  template <class Parts>
  static void write(Output row, Parts parts) {
    auto store = [&, word = 0](const F& element) mutable {
      row.element(std::exchange(word, word + Layout::kElement), element);
    };
    recording::for_each_value(parts, store);
  }

  static Affine<F> read_affine(Input row) {
    return {row.element<F>(0), row.element<F>(Layout::kElement), row.bit(Layout::kInfinity)};
  }

  static void write_affine(Output row, const Affine<F>& p) {
    write(row, std::tuple{p.x, p.y});
    row.bit(Layout::kInfinity, p.infinity);
  }

  static void decode(Output out, Input in) {
    const Affine<F> given = read_affine(in);
    const recording::Mask compressed = in.bit(Layout::kCompressed);
    const Decoded<F> found = Algorithms::decode(given.x, given.y, compressed, in.bit(Layout::kSign));
    write_affine(out, {given.x, found.y, given.infinity});
    out.bit(Layout::kOnCurve, found.on_curve);
    out.bit(Layout::kInSubgroup, found.in_subgroup);
    out.bit(Layout::kDecoded, ~recording::Mask{});
  }

  static void hash(Output out, Input in) {
    write_affine(out, normalize(Algorithms::hash(in), Layout::Field::kDegree));
  }

  static void scalar_mul(Output out, Input point, Input digits) {
    write(out, Algorithms::scalar_mul(read_affine(point), digits));
  }

  static void add(Output out, Input p, Input q) {
    write(out, Algorithms::add(read<Point<F>>(p), read<Point<F>>(q)));
  }

  static void normalize_point(Output out, Input p) {
    write_affine(out, normalize(read<Point<F>>(p), Layout::Field::kDegree));
  }

  template <int kSteps>
  static void miller(Output out, Input p, Input q) {
    write(out, miller_loop<Loop>(read_affine(p), read_affine(q), kSteps));
  }

  static void skip(Output out, Input p_row, Input q_row) {
    const Affine<F> p = read_affine(p_row);
    const Affine<F> q = read_affine(q_row);
    write(out, skip_steps<Loop>(p, q, kRunTimeBound));
    out.bit(Layout::kWalkInfinity, p.infinity | q.infinity);
  }

  static void tail(Output out, Input in) {
    const auto at = read<Walk<F>>(in);
    write(out, multiply_lines<Loop>(Value::one(), at, in.bit(Layout::kWalkInfinity), kRunTimeBound));
  }

  static void multiply(Output out, Input f, Input g) { write(out, read<Value>(f) * read<Value>(g)); }

  static void exponentiate(Output out, Input f) {
    const Value value = Algorithms::final_exponentiation(read<Value>(f));
    write(out, value);
    out.bit(Layout::kIsOne, value.is_one());
  }
};

}  // namespace pairslice::core
