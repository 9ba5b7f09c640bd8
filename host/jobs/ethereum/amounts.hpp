// A deposit's amount, in the forms that tools and the deposit contract write it in.
#pragma once

#include "host/io/schema.hpp"

namespace pairslice::host {

// `form` says how text of sixteen decimal digits is read: "log", "decimal", or empty to refuse it.
FieldSpec amount_field(std::string_view form);

}  // namespace pairslice::host
