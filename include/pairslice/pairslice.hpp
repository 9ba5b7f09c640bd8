// The whole C++ interface.
#pragma once

#include "pairslice/diagnostics.hpp"
#include "pairslice/engine.hpp"
#include "pairslice/errors.hpp"
#include "pairslice/networks.hpp"
#include "pairslice/records.hpp"
