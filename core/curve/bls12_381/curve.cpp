// BLS12-381, the curve of Ethereum's consensus, Zcash, Filecoin and most of drand.
#include "core/curve/bls12_381/curve.hpp"

#include "core/curve/bls12_381/isogenies.hpp"
#include "core/curve/families/families.hpp"
#include "core/curve/weierstrass/definition.hpp"
#include "core/curve/weierstrass/sswu.hpp"
#include "core/ir/lasting.hpp"

namespace pairslice::core::bls12_381 {
namespace {

using namespace weierstrass;

// clang-format off
constexpr Card kCard{
    .name = kName,
    .seed = {0xd201000000010000, /*negative=*/true},
    .p = kField,
    .r = FieldId::kGfr255,
    .b = 4,
    .twist = Twist::kMultiplicative,
    .xi = 1,
    .security_bits = 120,
    .g1 = {from_hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
           from_hex("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1")},
    .g2 = {{{from_hex("24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
             from_hex("13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")},
            {from_hex("ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"),
             from_hex("606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")}}}};
// clang-format on

Definition definition() {
  return {
      .card = kCard,
      .family = families::kBls12,
      .encodings = {{"bellman", formats::kZcash}, {"gnark", formats::kZcash}, {"arkworks", formats::kZcash}},
      .precompile = {"EIP-2537", formats::kEip2537},
      .hash_to_g1 = {"BLS12381G1_XMD:SHA-256_SSWU_RO_", HashFunction::kSha256, map_by_sswu<Isogeny1>},
      .hash_to_g2 = {"BLS12381G2_XMD:SHA-256_SSWU_RO_", HashFunction::kSha256, map_by_sswu<Isogeny2>}};
}

}  // namespace

const Curve& curve() {
  return lasting([] { return DefinedCurve(definition()); }).curve();
}

}  // namespace pairslice::core::bls12_381
