// The properties that libFuzzer explores, and that the unit tests replay on the corpus. A violation throws.
#pragma once

#include <string_view>

namespace pairslice::test {

// The first byte chooses the operation, --input-format and the options for reading; the rest is the file.
void fuzz_reader(std::string_view input);

// The first byte chooses a length to pad or cut to; the rest is a point's or a secret's encoding.
void fuzz_point(std::string_view input);
// The same for ss3-509.
void fuzz_ternary_point(std::string_view input);
// The same for BLS12-381, where the first byte also chooses the group.
void fuzz_bls_point(std::string_view input);
void fuzz_bn_point(std::string_view input);

// All of it is a record of `beacon`, a config, and a file of context.
void fuzz_beacon(std::string_view input);

// All of it is a key in each encoding, a record of `groth16`, and the file of --public.
void fuzz_groth16(std::string_view input);

// All of it is the file of --setup, and a file of records for `kzg`.
void fuzz_kzg(std::string_view input);

// All of it is the file of `rho --challenge`.
void fuzz_challenge(std::string_view input);

}  // namespace pairslice::test
