// ccache cannot keep what embeds a file, so this is compiled alone.
#include "host/jobs/kzg/mainnet_setup.hpp"

#include "kernels/device/embed.hpp"

PAIRSLICE_EMBED(mainnet_setup, PAIRSLICE_MAINNET_SETUP)

std::string_view pairslice::host::kzg::mainnet_bytes() { return mainnet_setup(); }
