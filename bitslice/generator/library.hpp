// Routines: loops over a listing, or over calls of other routines.
#pragma once

#include <string>

#include "bitslice/generator/listing.hpp"
#include "bitslice/generator/matrix.hpp"

namespace pairslice::generator {

// Every routine has these arrays. Indices count coefficients, until a listing is made.
enum Array : std::uint8_t { kOut, kA, kB, kWork = kSpillArray };

using RoutineId = int;
// The offsets at which the arrays out, a and b start in one turn of a loop.
using Column = std::array<int, 3>;

std::vector<Address> strided(Address first, int count, int stride = 1);
// The addresses of a grid with two axes, of which the second runs faster.
std::vector<Address> grid(Address first, int rows, int row_stride, int count, int stride);
std::vector<Column> columns(int count, Column stride = {1, 1, 1});
// Every column of `inner`, offset by every column of `outer`.
std::vector<Column> nested(const std::vector<Column>& outer, const std::vector<Column>& inner);

struct Call {
  RoutineId callee = 0;
  Address out, a = {}, b = {};
  bool operator==(const Call&) const = default;
};

struct Routine {
  std::string name;
  Listing listing;
  std::vector<Call> calls;
  std::vector<Column> columns;
  int own_work = 0;  // its callees' work follows

  // With all turns and callees.
  int work_words = 0;
  int instructions = 0;
  int gates = 0;  // of two inputs
  int moves = 0;  // loads and stores
};

struct Reversible {
  RoutineId forward, backward;
};

// A routine that is already there is not added again.
class Library {
 public:
  explicit Library(const Machine& machine) : machine_(machine) {}

  RoutineId circuit(const std::string& name, const Circuit& circuit);
  // It may work in place.
  RoutineId linear(const std::string& name, const Matrix& matrix, const std::vector<Address>& inputs,
                   const std::vector<Address>& outputs, const std::vector<Column>& columns);
  // A matrix and its inverse, in place.
  Reversible reversible(const std::string& name, const Matrix& matrix, const std::vector<Address>& places,
                        const std::vector<Column>& columns);
  // From a to out and b. Unless `forward`, it is the inverse, for which a and out trade places.
  RoutineId convert(const std::string& name, bool forward, const Matrix& matrix, std::vector<Address> from,
                    std::vector<Address> to, std::vector<Column> columns);
  RoutineId sequence(const std::string& name, const std::vector<Call>& calls, int work = 0,
                     const std::vector<Column>& columns = {{}});

  [[nodiscard]] int planes() const { return machine_.planes; }
  [[nodiscard]] const std::vector<Routine>& routines() const { return routines_; }
  [[nodiscard]] const Routine& operator[](RoutineId id) const { return routines_.at(id); }

 private:
  RoutineId add(Routine routine);

  Machine machine_;
  std::vector<Routine> routines_;  // callees first
};

}  // namespace pairslice::generator
