// The made-up validators of `sample beacon`, and the unsigned objects that it draws for them.
#pragma once

#include <map>
#include <random>

#include "host/jobs/beacon_chain/context.hpp"
#include "host/jobs/beacon_chain/ssz.hpp"

namespace pairslice::host::beacon {

inline constexpr std::uint64_t kSampleValidators = 2048;
// Where a signature is yet to be made, all of its hex digits are this.
inline constexpr char kUnsignedDigit = 'f';

// Secrets are short, so that an aggregate's is their plain sum.
std::uint64_t sample_secret(std::uint64_t validator);
// It is the same for every seed. A validator's place is its index, and its key is left as zeros.
std::shared_ptr<const BeaconContext> sample_committees(const Schedule& schedule);

// The JSON of each of a record's members. `own_key` is for the kinds that hold their signer's key.
std::map<std::string_view, std::string> draw_object(std::string_view kind, const Schedule& schedule,
                                                    const BeaconContext& context, const Bytes& own_key,
                                                    std::mt19937_64& random);

}  // namespace pairslice::host::beacon
