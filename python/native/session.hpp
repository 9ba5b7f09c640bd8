// A job on columns, whose rows may come in several portions.
#pragma once

#include <nanobind/nanobind.h>

namespace pairslice::python {

void bind_sessions(nanobind::module_& module);

}  // namespace pairslice::python
