#include "core/curve/weierstrass/codec.hpp"

#include <algorithm>
#include <string>

#include "core/curve/integer.hpp"

namespace pairslice::core::weierstrass {
namespace {

using prime::Integer;
using prime::PrimeField;
using prime::Residue;

std::size_t bytes_of(const PrimeField& field) { return sizeof(std::uint64_t) * field.words; }

bool all_zeros(ByteView bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

void write_integer(const Integer& n, bool little_endian, std::span<std::uint8_t> bytes) {
  std::memcpy(bytes.data(), n.data(), bytes.size());
  if (!little_endian) std::ranges::reverse(bytes);
}

class PointCodec {
 public:
  struct Reading {
    PointStatus status;
    std::string_view flaw;
  };

  PointCodec(const Format& format, const PointLayout& layout) : format_(format), layout_(layout) {}

  [[nodiscard]] std::size_t size(bool compressed) const {
    return (compressed ? 1 : 2) * layout_.degree * stride_;
  }

  [[nodiscard]] Reading read(ByteView bytes, Row parsed) const {
    const bool compressed = format_.compresses() && bytes.size() == size(true);
    if (!compressed && bytes.size() != size(false)) return {PointStatus::kBadLength};
    const auto refuse = [](std::string_view flaw) { return Reading{PointStatus::kBadEncoding, flaw}; };
    const int value = bytes[flag_byte(bytes.size())] >> (8 - format_.flag_bits);
    const Flags flags = (compressed ? format_.compressed : format_.uncompressed).at(value);
    if (flags == Flags::kRefused) return refuse(why_refused(compressed, value));
    const bool infinity =
        flags == Flags::kInfinity || (!compressed && format_.zeros_are_infinity && all_zeros(bytes));

    for (std::size_t i = 0; i < bytes.size() / stride_; ++i) {
      const ByteView padded = bytes.subspan(i * stride_, stride_);
      if (!all_zeros(padded.first(format_.padding))) return refuse("the padding of a coordinate is not zero");
      Integer n = integer_of(padded.subspan(format_.padding));
      if (i == flag_byte(bytes.size()) / stride_)
        n.at(field_.words - 1) &= ~std::uint64_t{0} >> format_.flag_bits;
      if (infinity && n != Integer{}) return refuse("the infinity flag is set, but so are other bits");
      if (!prime::is_below(n, field_.p)) return refuse("a coordinate is not below p");
      set_element(field_, parsed, place_of(i), field_.residue(n));
    }
    flip(parsed, layout_.infinity, infinity);
    flip(parsed, layout_.compressed, compressed);
    flip(parsed, layout_.larger, flags == Flags::kLarger);
    return {infinity ? PointStatus::kInfinity : PointStatus::kFinite};
  }

  [[nodiscard]] std::vector<std::uint8_t> write(ConstRow affine) const {
    std::vector<std::uint8_t> bytes(size(format_.compresses()));
    const bool infinity = layout_.is_infinity(affine);
    for (std::size_t i = 0; i < bytes.size() / stride_ && !infinity; ++i) {
      write_integer(field_.integer(element(field_, affine, place_of(i))), format_.little_endian,
                    std::span(bytes).subspan(i * stride_, stride_).subspan(format_.padding));
    }
    if (!format_.compresses()) return bytes;
    const Flags flags = infinity ? Flags::kInfinity : has_larger_y(affine) ? Flags::kLarger : Flags::kSmaller;
    const auto value = std::ranges::find(format_.compressed, flags) - format_.compressed.begin();
    bytes[flag_byte(bytes.size())] |= value << (8 - format_.flag_bits);
    return bytes;
  }

 private:
  [[nodiscard]] std::size_t flag_byte(std::size_t length) const {
    return format_.little_endian ? length - 1 : 0;
  }
  // Where a row has the i-th element of an encoding.
  [[nodiscard]] std::size_t place_of(std::size_t i) const {
    return format_.real_first ? i : i ^ (layout_.degree - 1);
  }

  [[nodiscard]] Integer integer_of(ByteView bytes) const {
    if (!format_.little_endian) return to_integer(bytes);
    Integer n{};
    std::memcpy(n.data(), bytes.data(), bytes.size());
    return n;
  }

  [[nodiscard]] std::string_view why_refused(bool compressed, int value) const {
    if ((compressed ? format_.uncompressed : format_.compressed).at(value) == Flags::kRefused)
      return "its flag bits have no meaning together";
    return compressed ? "it has the length of a compressed point, but no compression flag"
                      : "it has a compression flag, but the length of an uncompressed point";
  }

  // Exactly for the larger y does 2y wrap around p, and so turn odd.
  [[nodiscard]] bool has_larger_y(ConstRow affine) const {
    Residue y = element(field_, affine, 2 * layout_.degree - 1);
    if (y == Residue{}) y = element(field_, affine, layout_.degree);
    return field_.integer(field_.add(y, y))[0] % 2 != 0;
  }

  Format format_;
  PointLayout layout_;
  const PrimeField& field_ = layout_.field;
  std::size_t stride_ = format_.padding + bytes_of(field_);
};

}  // namespace

Codec make_codec(std::string_view name, const Format& format, const PointLayout& layout) {
  const PointCodec codec(format, layout);
  const auto flaw = [codec, words = layout.parsed](ByteView bytes) {
    std::vector<std::uint64_t> parsed(words);
    return codec.read(bytes, parsed).flaw;
  };
  return {.name = name,
          .parse = [codec](ByteView bytes, Row parsed) { return codec.read(bytes, parsed).status; },
          .flaw = flaw,
          .encode = [codec](ConstRow affine) { return codec.write(affine); },
          .bytes = codec.size(format.compresses()),
          .lengths = (format.compresses() ? std::to_string(codec.size(true)) + " or " : "") +
                     std::to_string(codec.size(false))};
}

// Each half of an element's bytes is below p.
void hash_to_field(const PointLayout& layout, ByteView uniform, Row mapped) {
  const PrimeField& field = layout.field;
  const std::size_t half = uniform.size() / (4 * layout.degree);
  Integer shift{};
  flip(shift, 8 * half, true);
  const Residue factor =
      field.residue(field.residue(shift).words);  // Residue{n} times it stands for n shifted
  for (std::size_t i = 0; i < 2 * layout.degree; ++i) {
    const Residue high = field.multiply({to_integer(uniform.subspan(2 * i * half, half))}, factor);
    set_element(field, mapped, i,
                field.add(high, field.residue(to_integer(uniform.subspan((2 * i + 1) * half, half)))));
  }
}

std::vector<std::uint8_t> serialize_gt(const PrimeField& field, ConstRow gt) {
  const std::size_t each = bytes_of(field);
  std::vector<std::uint8_t> bytes(12 * each);
  for (std::size_t i = 0; i < 12; ++i)
    write_integer(field.integer(element(field, gt, i)), false, std::span(bytes).subspan(i * each, each));
  return bytes;
}

}  // namespace pairslice::core::weierstrass
