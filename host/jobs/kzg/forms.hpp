// The forms of a KZG record, as files and columns give them. Nothing here looks inside a value.
#pragma once

#include "host/io/schema.hpp"
#include "pairslice/kzg.hpp"

namespace pairslice::host::kzg {

inline constexpr std::size_t kPointBytes = 48;
inline constexpr std::size_t kWordBytes = 32;  // of an element of the scalar field, or a hash
inline constexpr std::size_t kCellBytes = 64 * kWordBytes;
inline constexpr std::size_t kBlobBytes = 64 * kCellBytes;
inline constexpr std::size_t kCellsOfBlob = 128;  // with its extension

enum ResultValue : std::uint8_t { kItemValue, kIndexValue, kHashValue, kProofsValue, kResultValues };

// Reading stops at a record's first fault, and leaves the values before it. That fault's `pair` is its item.
Schema record_schema(bool recompute);

// Undoes to_record(), and leaves the record without fields. A record of another shape gives nothing.
std::optional<KzgRecord> take_parts(Record& record);

// The bytes of one of those parts, or 0.
std::size_t size_of(const Record& record, Bytes KzgRecord::*part);

// Results use this name for a field that may have been given under another.
std::string usual_name(const std::string& field);

inline bool is_list(KzgForm form) { return form == KzgForm::kBundle || form == KzgForm::kCells; }
inline bool has_blobs(KzgForm form) { return form == KzgForm::kBlob || form == KzgForm::kBundle; }
inline constexpr const char* kOnlyBlobs = "--recompute is for blobs and bundles";

}  // namespace pairslice::host::kzg
