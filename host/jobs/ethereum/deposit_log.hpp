// The deposit contract's DepositEvent, as eth_getLogs gives its data.
#pragma once

#include "pairslice/records.hpp"

namespace pairslice::host {

// For Schema::unpack. It appends the key, the credentials, the amount and the signature.
std::optional<Fault> unpack_deposit_log(const Bytes& data, std::vector<Bytes>& fields);

}  // namespace pairslice::host
