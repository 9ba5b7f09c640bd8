// The fields' data, by FieldId.
#pragma once

#include "core/gf2m1223.hpp"
#include "core/gf3m509.hpp"
#include "core/gfp381.hpp"

namespace pairslice::core {

struct FieldShape {
  int characteristic;
  std::size_t words;  // of an element in a row
};

constexpr FieldShape shape_of(FieldId field) {
  switch (field) {
    case FieldId::kGf2m1223: return {Gf2m1223::kCharacteristic, Gf2m1223::kWords};
    case FieldId::kGf3m509: return {Gf3m509::kCharacteristic, Gf3m509::kWords};
    case FieldId::kGfp381: return {Gfp381::kCharacteristic, Gfp381::kWords};
  }
  return {};
}

}  // namespace pairslice::core
