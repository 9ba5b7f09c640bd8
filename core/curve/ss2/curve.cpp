// Records ss2-1223's algorithms as programs over the rows of core/curve/ss2/layout.hpp.
#include "core/curve/ss2/curve.hpp"

#include <array>

#include "core/curve/ss2/codec.hpp"
#include "core/curve/ss2/hash.hpp"
#include "core/curve/ss2/pairing.hpp"
#include "core/curve/ss2/scalars.hpp"
#include "core/curve/supersingular/programs.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::ss2 {
namespace {

// The generator is the hash of the empty message under the tag PAIRSLICE-GENERATOR. These are its x and y.
constexpr std::array<std::uint64_t, Layout::kAffine> kGenerator{
    0x483f92b0e2a3e194, 0x5cc176523df4dc3e, 0xfb950dfa488bea30, 0x79818d21402ded2b, 0x8fd83a031490b7d5,
    0xe85597aed985c5c8, 0xb3dc3c2a76923244, 0x60fc28ff261567f4, 0xe4c72609826aee4a, 0x55f3fc8a4e6cf573,
    0x2af6f4e6736973b9, 0x9c1e53d01c6603ba, 0xb3766243d0945725, 0x71ff68345936880c, 0x90fcadb96e729f4d,
    0xa91f2648cbe60dd0, 0xd590531272cfb6ea, 0xfc521dfee0b850ff, 0x3f232a6f7a47999c, 0x000000000000001d,
    0xaeac2d3936852bfa, 0xefff18ccacedd9b0, 0xe42f0b42659fb7f6, 0x32614acc776c94b2, 0x8123b4a56ed918bb,
    0xb994cb1af9a0de7d, 0x3fe59325e1072381, 0x5681dd6d7f53437f, 0xf7cbb45013186101, 0xb836e30c865cdb7b,
    0xa9e9a35e5d8b7b55, 0x863a06f90b0fd369, 0x44fec48ed5634db5, 0xfbf8186349885623, 0xd0ec19f63ba170e5,
    0x190bfd8fe7dce536, 0x2e4e770d391c9af1, 0x66a483b01e89c89c, 0x93e9787517c6cae7, 0x0000000000000058};

struct Algorithms {
  using F = recording::Element;
  using Codec = ElementCodec;
  using Loop = MillerLoop<F>;

  static constexpr auto decode = ss2::decode<F>;
  static constexpr auto add = ss2::add<F>;
  static constexpr auto final_exponentiation = ss2::final_exponentiation<F>;

  static Point<F> hash(recording::Input in) {
    const Point<F> first = map_to_curve(in.element(0), in.bit(Layout::kMappedSigns));
    const Point<F> second = map_to_curve(in.element(Layout::kElement), in.bit(Layout::kMappedSigns + 1));
    return clear_cofactor(add(first, second));
  }

  static Point<F> scalar_mul(const Affine<F>& p, recording::Input digits) {
    return ss2::scalar_mul(p, kRunTimeBound, [=](recording::Iteration j) {
      return std::array{digits.bit(0, j), digits.bit(Layout::kSecondDigitBit, j)};
    });
  }
};

Group make_group() {
  Group group = Programs<Algorithms>::group("1, 154 or 307");
  group.prepare_hash = prepare_hash;
  group.uniform_bytes = 2 * ElementCodec::kBytes;
  group.generator.assign(kGenerator.begin(), kGenerator.end());
  return group;
}

}  // namespace

const Curve& curve() {
  return lasting([] {
    const Group& group = lasting([] { return make_group(); });
    return Curve{.name = kName,
                 .default_tag = "BLS_SIG_SS2-1223_XMD:SHA-256_RO_NUL_",
                 .field = Gf2m1223::kId,
                 .g1 = group,
                 .g2 = group,
                 .scalars = scalars(),
                 .pairing = Programs<Algorithms>::pairing()};
  });
}

}  // namespace pairslice::core::ss2
