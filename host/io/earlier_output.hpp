// Tells a command's own earlier output, which a new run may replace, from any other file.
#pragma once

#include <string_view>

#include "host/io/schema.hpp"

namespace pairslice::host {

// Whether `head`, the start of a file, holds results of `schema`, in either format. A last line that is cut
// short counts for what it shows. Secrets that a job has drawn cannot be made again, and so never count.
bool is_output_of(const Schema& schema, std::string_view head);

}  // namespace pairslice::host
