// A run of one column's values, from Arrow or from NumPy, that keeps its buffers alive.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>

#include "host/io/column.hpp"
#include "python/native/arrow_abi.hpp"

namespace pairslice::python {

struct Chunk {
  host::Column column;
  // These two are set if it is Arrow's. One that only stands for its type has no array.
  std::shared_ptr<const ArrowSchema> schema = nullptr;
  std::shared_ptr<const ArrowArray> array = nullptr;
  std::vector<nanobind::object> owners = {};  // of other buffers
};

// Chunk and ArrowReader.
void bind_chunks(nanobind::module_& module);
// The functions that hand chunks to other libraries.
void bind_export(nanobind::module_& module);

}  // namespace pairslice::python
