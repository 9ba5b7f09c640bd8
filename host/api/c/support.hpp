// What the functions of pairslice.h share.
#pragma once

#include <fmt/format.h>

#include <new>

#include "host/api/engine_state.hpp"
#include "host/io/column.hpp"
#include "host/util/failure.hpp"
#include "pairslice/pairslice.h"

struct pairslice_engine {  // NOLINT(readability-identifier-naming)
  explicit pairslice_engine(const pairslice::EngineOptions& options) : engine(options) {}

  // `cancelled` is the call's own flag, or null.
  void run(pairslice::host::Sequence& sequence, pairslice::RecordSource& source, pairslice::ResultSink& sink,
           const std::atomic<bool>* cancelled = nullptr);

  pairslice::Engine engine;
  // Calls end while these two differ. The first call to do so makes them equal for later ones.
  std::atomic<unsigned> interrupts = 0;
  std::atomic<unsigned> honoured = 0;
};

namespace pairslice::host {

inline pairslice_code tell(pairslice_error* error, pairslice_code code, std::string_view message) noexcept {
  if (error == nullptr) return code;
  error->code = code;
  error->message[message.copy(error->message, sizeof error->message - 1)] = 0;
  return code;
}

template <class Call>
pairslice_code guarded(pairslice_error* error, const Call& call) noexcept {
  try {
    call();
    return tell(error, PAIRSLICE_SUCCESS, "");
  } catch (const UsageError& failure) {
    return tell(error, PAIRSLICE_ERROR_USAGE, failure.what());
  } catch (const BackendError& failure) {
    return tell(error, PAIRSLICE_ERROR_BACKEND, failure.what());
  } catch (const IoError& failure) {
    return tell(error, PAIRSLICE_ERROR_IO, failure.what());
  } catch (const Interrupted& failure) {
    return tell(error, PAIRSLICE_ERROR_INTERRUPTED, failure.what());
  } catch (const std::bad_alloc& failure) {
    return tell(error, PAIRSLICE_ERROR_MEMORY, cause_of(failure));
  } catch (const std::exception& failure) {
    return tell(error, PAIRSLICE_ERROR_SYSTEM, cause_of(failure));
  } catch (...) {
    return tell(error, PAIRSLICE_ERROR_SYSTEM, "an unknown exception");
  }
}

// An array with no elements may be null.
inline void require(const void* pointer, std::string_view name, std::size_t elements = 1) {
  if (pointer == nullptr && elements != 0) throw UsageError(fmt::format("{} is NULL", name));
}

// If a change fails, so must the object's use, which would otherwise judge something that was not meant.
template <class Object, class Change>
pairslice_code change(Object* object, std::string_view name, pairslice_error* error,
                      const Change& make) noexcept {
  const pairslice_code code = guarded(error, [&] {
    require(object, name);
    make();
  });
  if (code != PAIRSLICE_SUCCESS && object != nullptr) object->spoiled = true;
  return code;
}

inline Column fixed_column(const std::string& name, const std::uint8_t* data, std::size_t size,
                           std::size_t width) {
  require(data, "data", size);
  if (width == 0 || size % width != 0)
    throw UsageError(fmt::format("{}: {} bytes are no whole number of values of {}", name, size, width));
  return {.name = name, .type = Column::Type::kBinary, .width = width, .size = size / width, .data = data};
}

// A release that adds members must go on accepting each earlier size.
template <class Struct>
void require_size(const Struct& given, std::string_view macro, std::size_t earlier = sizeof(Struct)) {
  if (given.size != sizeof given && given.size != earlier)
    throw UsageError(fmt::format("start from {}, with headers no newer than the library", macro));
}

inline std::string text_or(const char* text, const char* otherwise = "") { return text ? text : otherwise; }

}  // namespace pairslice::host
