#include "host/jobs/kzg/polynomials.hpp"

#include <algorithm>
#include <cstring>

#include "core/ir/lasting.hpp"
#include "host/backend/long_hashes.hpp"
#include "host/jobs/kzg/setup.hpp"
#include "host/util/number.hpp"

namespace pairslice::host::kzg {
namespace {

View as_blocks(View view) {
  view.width = kBlockWords;
  return view;
}

// Row k has the inverse of the first point of cell k.
const Table& inverse_shifts() {
  return core::lasting([] {
    Table shifts(kScalarWords);
    for (std::size_t k = 0; k < kCellsOfBlob; ++k)
      put_integer(blocks().inverse_of_point(kBlockSize * k).words, shifts.append());
    return shifts;
  });
}

const Scalar& inverse_of_blob_size() {
  return core::lasting([] {
    const ScalarField field(kzg_curve());
    return field.invert(field.residue({kBlockSize * kBlockSize}));
  });
}

}  // namespace

std::optional<std::size_t> append_blocks(const ScalarField& field, core::ByteView bytes, Table& rows) {
  std::uint64_t* words = rows.append_rows(bytes.size() / kCellBytes);
  for (std::size_t i = 0; i < bytes.size() / kCellBytes * kBlockSize; ++i, words += kScalarWords) {
    for (std::size_t word = 0; word < kScalarWords; ++word) {
      std::uint64_t swapped = 0;
      std::memcpy(&swapped, &bytes[kWordBytes * i + 8 * word], 8);
      words[kScalarWords - 1 - word] = __builtin_bswap64(swapped);
    }
    if (words[kScalarWords - 1] >= field.p[kScalarWords - 1] &&
        !core::prime::is_below(integer_in({words, kScalarWords}), field.p))
      return i;
  }
  return std::nullopt;
}

std::vector<Integer> challenges(const ScalarField& field,
                                const std::vector<std::pair<core::ByteView, core::ByteView>>& blobs) {
  constexpr std::string_view kDomain = "FSBLOBVERIFY_V1_";
  Bytes head = big_endian(kBlobBytes / kWordBytes, 2 * kDomain.size());
  std::ranges::copy(kDomain, head.begin());
  std::vector<LongMessage> messages;
  messages.reserve(blobs.size());
  for (const auto& [blob, commitment] : blobs) messages.push_back({head, blob, commitment});
  std::vector<Integer> z;
  for (const Bytes& digest : hash_side_by_side(choose_pair_hasher(), messages))
    z.push_back(field.reduce(digest));
  return z;
}

// Cell k's polynomial is p modulo X^64 - u, with u at point k. Each of its coefficients is a polynomial in u
// of degree below 64. So Lagrange's formula gives it from the first 64 points v, with the factors (u^64 -
// 1)/(64 (u/v - 1)). Past those, u^64 is -1, and u/v is one of the points from 64 to 127.
std::span<const Scalar> extension_factors(std::size_t k) {
  const std::vector<Scalar>& all = core::lasting([] {
    const ScalarField field(kzg_curve());
    const auto point = [](std::size_t i) { return blocks().point(i); };
    std::map<Integer, Scalar> by_quotient;
    for (std::size_t i = kBlockSize; i < kCellsOfBlob; ++i)
      by_quotient[point(i).words] =
          field.invert(field.multiply(field.residue({32}), field.subtract(point(0), point(i))));
    std::vector<Scalar> factors;
    for (std::size_t i = kBlockSize; i < kCellsOfBlob; ++i) {
      for (std::size_t j = 0; j < kBlockSize; ++j)
        factors.push_back(by_quotient.at(field.multiply(point(i), blocks().inverse_of_point(j)).words));
    }
    return factors;
  });
  return std::span(all).subspan(k * kBlockSize, kBlockSize);
}

Polynomials::Polynomials(Runner& runner)
    : runner_(runner.has_cpu() ? runner.for_batch(std::nullopt) : lone_.emplace(kzg_curve(), nullptr).runner),
      field_(kzg_curve()) {}

// The values of a blob's 64 blocks at z make one more block, whose value at z^64 is 4,096 times the blob's.
std::vector<Integer> Polynomials::evaluate(const Table& rows, const RowIndices& firsts,
                                           const std::vector<Integer>& z) {
  if (firsts.empty()) return {};
  Table points(kScalarWords);
  Table powers(kScalarWords);
  RowIndices own_rows;
  RowIndices own_points;
  RowIndices indices;
  for (RowIndex blob = 0; blob < firsts.size(); ++blob) {
    const Scalar point = field_.residue(z[blob]);
    put_integer(point.words, points.append());
    put_integer(field_.power(point, {kBlockSize}).words, powers.append());
    for (RowIndex k = 0; k < kBlockSize; ++k) {
      own_rows.push_back(firsts[blob] + k);
      own_points.push_back(blob);
      indices.push_back(k);
    }
  }
  const Table& shifts = inverse_shifts();
  const Table values = runner_.run(
      blocks().evaluate, {rows.gather(own_rows), points.gather(own_points), shifts.gather(indices)});
  Table joined(kBlockWords, firsts.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    std::copy_n(values[i].begin(), kScalarWords, &joined[i / kBlockSize][i % kBlockSize * kScalarWords]);
  const Table totals =
      runner_.run(blocks().evaluate, {joined.all(), powers.all(), broadcast(shifts[0], joined.size())});
  const Scalar& scale = inverse_of_blob_size();
  std::vector<Integer> y;
  while (y.size() < totals.size())
    y.push_back(field_.multiply({integer_in(totals[y.size()].first(kScalarWords))}, scale).words);
  return y;
}

// Each level leaves a row for every few terms. Terms with the factor 0 fill up the last.
Table Polynomials::combine(const Table& rows, const std::vector<std::vector<Term>>& sums) {
  std::size_t terms = 0;
  for (const std::vector<Term>& sum : sums) terms += sum.size();
  const core::Program& program = terms > 3 * sums.size() ? blocks().combine_8 : blocks().combine_2;
  std::vector<RowIndices> ports(program.input_words.size() - 1);
  Table factors(program.input_words.back());
  std::vector<std::vector<Term>> next(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (std::size_t first = 0; first < sums[i].size(); first += ports.size()) {
      next[i].push_back({static_cast<RowIndex>(factors.size()), blocks().point(0)});
      const core::Row own = factors.append();
      for (std::size_t j = 0; j < ports.size(); ++j) {
        const Term term = first + j < sums[i].size() ? sums[i][first + j] : Term{sums[i][first].row, {}};
        ports[j].push_back(term.row);
        put_integer(term.factor.words, own.subspan(j * kScalarWords, kScalarWords));
      }
    }
  }
  std::vector<View> inputs;
  inputs.reserve(ports.size() + 1);
  for (const RowIndices& port : ports) inputs.push_back(as_blocks(rows.gather(port)));
  inputs.push_back(factors.all());
  Table combined = runner_.run(program, inputs);
  if (combined.size() == sums.size()) return combined;
  return combine(combined, next);
}

Table Polynomials::interpolate(const Table& rows, const std::vector<std::uint8_t>& indices) {
  return runner_.run(blocks().interpolate,
                     {as_blocks(rows.all()), inverse_shifts().gather({indices.begin(), indices.end()})});
}

}  // namespace pairslice::host::kzg
