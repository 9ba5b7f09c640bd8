// BLS12-381's constants. An element of GF(p^2) is its real and imaginary part, and ξ = 1 + i.
#pragma once

#include "core/field/prime/residue.hpp"

namespace pairslice::core::bls {

using prime::Residue;
using prime::residue;

struct Residue2 {
  Residue re, im;
};

// The curve's parameter x is the negative of this number. The order of both groups is r = x^4 - x^2 + 1.
inline constexpr std::uint64_t kParameter = 0xd201000000010000;
inline constexpr prime::Integer kOrder =
    prime::from_hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");

// clang-format off
// The generators: x, then y.
inline constexpr Residue kGenerator1[] = {
    residue("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
    residue("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1")};
inline constexpr Residue2 kGenerator2[] = {
    {residue("24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
     residue("13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")},
    {residue("ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"),
     residue("606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")}};

// β is the cube root of 1 for which the map (X, Y) → (β X, Y) multiplies each point of G1 by -x^2.
inline constexpr Residue kBeta =
    residue("5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe");

// The Frobenius map multiplies w by w^(p - 1) = ξ^((p - 1)/6). These are the powers 1 to 5 of that factor.
inline constexpr Residue2 kFrobenius[] = {
    {residue("1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8"),
     residue("fc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3")},
    {residue("0"),
     residue("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac")},
    {residue("6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09"),
     residue("6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09")},
    {residue("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad"),
     residue("0")},
    {residue("5b2cfd9013a5fd8df47fa6b48b1e045f39816240c0b8fee8beadf4d8e9c0566c63a3e6e257f87329b18fae980078116"),
     residue("144e4211384586c16bd3ad4afa99cc9170df3560e77982d0db45f3536814f0bd5871c1908bd478cd1ee605167ff82995")}};

// The factors of ψ: ξ^((1 - p)/3) for x, and ξ^((1 - p)/2) for y.
inline constexpr Residue2 kPsi[] = {
    {residue("0"),
     residue("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad")},
    {residue("135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2"),
     residue("6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09")}};
// clang-format on

}  // namespace pairslice::core::bls
