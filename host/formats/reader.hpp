// Recognises an input's format from its content, and opens the reader for it.
#pragma once

#include <memory>

#include "host/formats/schema.hpp"
#include "host/formats/text_stream.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::host {

enum class InputFormat : std::uint8_t { kAuto, kJsonLines, kJson, kCsv };

// Throws IoError if the input has text but is neither JSON nor CSV with a header for `schema`.
std::unique_ptr<RecordSource> open_reader(TextStream& stream, const Schema& schema, InputFormat format);

}  // namespace pairslice::host
