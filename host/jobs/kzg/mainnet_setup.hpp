// The built-in points, as mainnet_setup.md lays them out.
#pragma once

#include <string_view>

namespace pairslice::host::kzg {

std::string_view mainnet_bytes();

}  // namespace pairslice::host::kzg
