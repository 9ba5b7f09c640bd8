// The fields' data, by FieldId.
#pragma once

#include "core/field/gf2m1223.hpp"
#include "core/field/gf3m509.hpp"
#include "core/field/gfp381.hpp"
#include "core/ir/program.hpp"

namespace pairslice::core {

constexpr FieldShape shape_of(FieldId field) {
  switch (field) {
    case FieldId::kGf2m1223: return {field, Gf2m1223::kCharacteristic, Gf2m1223::kWords};
    case FieldId::kGf3m509: return {field, Gf3m509::kCharacteristic, Gf3m509::kWords};
    case FieldId::kGfp381: return {field, Gfp381::kCharacteristic, Gfp381::kWords};
  }
  return {};
}

}  // namespace pairslice::core
