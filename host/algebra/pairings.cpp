#include "host/algebra/pairings.hpp"

#include <bit>
#include <utility>

#include "host/algebra/bundles.hpp"
#include "host/util/indices.hpp"

namespace pairslice::host {
namespace {

// In the horizontal form, a loop over two pairs leaves no lane idle either.
bool pays_to_share(const Runner& runner, const core::Pairing& pairing,
                   const std::vector<std::size_t>& sizes) {
  std::size_t twos = 0;
  std::size_t ones = 0;
  for (const std::size_t size : sizes) {
    twos += size / 2;
    ones += size % 2;
  }
  return twos != 0 && runner.spreads(pairing.miller_loop) &&
         runner.cost(pairing.multi_miller_loops.back(), twos) + runner.cost(pairing.miller_loop, ones) <
             runner.cost(pairing.miller_loop, 2 * twos + ones);
}

}  // namespace

Table pair(Runner& runner, const core::Pairing& pairing, const View& p, const View& q) {
  const Table values = pairing.affine_miller_loop ? runner.run(pairing.affine_miller_loop, {p, q})
                                                  : runner.miller(pairing, p, q);
  return runner.run(pairing.final_exponentiation, {values.all()});
}

// Pairs share a loop only if that leaves no lanes idle.
Table miller_products(Runner& runner, const core::Pairing& pairing, const Table& g1, const RowIndices& p,
                      const Table& g2, const RowIndices& q, const std::vector<std::size_t>& sizes,
                      Loops loops) {
  const std::vector<core::Program>& shared =
      loops == Loops::kTate ? pairing.tate.loops : pairing.multi_miller_loops;
  std::vector<const core::Program*> programs = programs_that_fill(shared, 2, p.size(), runner.lanes());
  if (loops == Loops::kTate || (programs.empty() && !shared.empty() && pays_to_share(runner, pairing, sizes)))
    programs.push_back(&shared.back());
  Bundles bundles(programs, 2, sizes);

  Table values(pairing.miller_loop.output_words.at(0));
  for (const auto& [program, firsts] : bundles.launches) {
    std::vector<RowIndices> rows(program != nullptr ? program->input_words.size() : 2);
    std::vector<View> inputs;
    for (std::size_t port = 0; port < rows.size(); ++port) {
      for (const RowIndex first : firsts) rows[port].push_back((port % 2 == 0 ? p : q)[first + port / 2]);
      inputs.push_back((port % 2 == 0 ? g1 : g2).gather(rows[port]));
    }
    values.append(program != nullptr ? runner.run(*program, inputs)
                                     : runner.miller(pairing, inputs[0], inputs[1]));
  }
  return runner.reduce(pairing.multiply, std::move(values), std::move(bundles.order),
                       std::move(bundles.sizes));
}

Table tested_miller_products(Runner& runner, const core::Curve& curve, const Table& g1, const RowIndices& p,
                             Membership& g2, const RowIndices& q, const std::vector<std::size_t>& sizes) {
  const core::Program& loop = curve.pairing.testing_loop;
  const std::size_t length = loop.input_words.size() / 2;
  std::vector<RowIndices> ports(2 * length);
  for (std::size_t first = 0; const std::size_t size : sizes) {
    for (std::size_t i = 0; size == length && !runner.uses_devices() && i < 2 * length; ++i)
      ports[i].push_back((i % 2 == 0 ? p : q)[first + i / 2]);
    first += size;
  }
  std::vector<View> inputs;
  inputs.reserve(ports.size());
  for (const RowIndices& rows : ports)
    inputs.push_back((inputs.size() % 2 == 0 ? g1 : g2.rows()).gather(rows));
  const Table tested = runner.run(loop, inputs);
  const std::size_t width = tested.width() - 1;
  RowIndices passed;
  for (std::size_t item = 0; item < tested.size(); ++item) {
    for (std::size_t i = 0; i < length; ++i) {
      if (core::flag(tested[item], 64 * width + i)) passed.push_back(ports[2 * i + 1][item]);
    }
  }
  g2.admit(passed);
  g2.test_each(q);

  // The other runs take the usual loops, where infinity stands for the p of a pair that is left out.
  Table values(width, sizes.size());
  Table left(g1.width());
  Table right(g2.rows().width());
  std::vector<std::size_t> other_runs;
  std::vector<std::size_t> other_sizes;
  for (std::size_t run = 0, first = 0, item = 0; run < sizes.size(); first += sizes[run++]) {
    if (sizes[run] == length && item < tested.size()) {
      const core::ConstRow row = tested[item++];
      std::ranges::copy(row.first(width), values[run].begin());
      if (std::countr_one(row.back()) == static_cast<int>(length)) continue;
    }
    other_runs.push_back(run);
    other_sizes.push_back(sizes[run]);
    for (std::size_t i = first; i < first + sizes[run]; ++i) {
      g2.is_member(q[i]) ? left.append(g1.row(p[i])) : left.append(curve.g1.infinity);
      g2.is_member(q[i]) ? right.append(g2.rows().row(q[i])) : right.append(curve.g2.generator);
    }
  }
  const RowIndices all = indices_below(left.size());
  const Table others = miller_products(runner, curve.pairing, left, all, right, all, other_sizes);
  for (std::size_t i = 0; i < other_runs.size(); ++i) values.assign(other_runs[i], others.row(i));
  return values;
}

std::vector<bool> are_one(Runner& runner, const core::Pairing& pairing, const Table& miller_values) {
  const Table values = runner.run(pairing.final_exponentiation, {miller_values.all()});
  std::vector<bool> ones(values.size());
  for (std::size_t i = 0; i < ones.size(); ++i) ones[i] = pairing.is_one(values[i]);
  return ones;
}

}  // namespace pairslice::host
