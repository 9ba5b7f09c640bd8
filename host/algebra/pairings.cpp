#include "host/algebra/pairings.hpp"

#include <utility>

#include "host/algebra/bundles.hpp"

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

std::vector<bool> are_one(Runner& runner, const core::Pairing& pairing, const Table& miller_values) {
  const Table values = runner.run(pairing.final_exponentiation, {miller_values.all()});
  std::vector<bool> ones(values.size());
  for (std::size_t i = 0; i < ones.size(); ++i) ones[i] = pairing.is_one(values[i]);
  return ones;
}

}  // namespace pairslice::host
