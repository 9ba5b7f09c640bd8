#include "host/algebra/pairings.hpp"

#include <utility>

namespace pairslice::host {
namespace {

// The items of one launch of a Miller program.
struct Bundles {
  const core::Program* program;
  std::vector<RowIndices> ports;
  RowIndices places;  // of their values, among all products' factors
};

}  // namespace

Table pair(Runner& runner, const core::Pairing& pairing, const View& p, const View& q) {
  const Table values = pairing.affine_miller_loop ? runner.run(pairing.affine_miller_loop, {p, q})
                                                  : runner.miller(pairing, p, q);
  return runner.run(pairing.final_exponentiation, {values.all()});
}

// Pairs share a loop only if that leaves no lanes idle.
Table miller_products(Runner& runner, const core::Pairing& pairing, const Table& g1, const RowIndices& p,
                      const Table& g2, const RowIndices& q, std::vector<std::size_t> sizes) {
  std::vector<Bundles> launches;
  for (const core::Program& program : pairing.multi_miller_loops) {
    const std::size_t ports = program.input_words.size();
    if (2 * p.size() >= ports * runner.lanes())
      launches.push_back({&program, std::vector<RowIndices>(ports)});
  }
  launches.push_back({&pairing.miller_loop, std::vector<RowIndices>(2)});

  RowIndex factors = 0;
  for (std::size_t next = 0; std::size_t & size : sizes) {
    const std::size_t end = next + std::exchange(size, 0);
    for (auto& [program, ports, places] : launches) {
      for (; end - next >= ports.size() / 2; ++size) {
        for (std::size_t port = 0; port < ports.size(); port += 2, ++next) {
          ports[port].push_back(p[next]);
          ports[port + 1].push_back(q[next]);
        }
        places.push_back(factors++);
      }
    }
  }

  Table values(pairing.miller_loop.output_words.at(0));
  RowIndices order(factors);
  for (const auto& [program, ports, places] : launches) {
    std::vector<View> inputs;
    inputs.reserve(ports.size());
    for (const RowIndices& rows : ports) inputs.push_back((inputs.size() % 2 == 0 ? g1 : g2).gather(rows));
    for (auto row = static_cast<RowIndex>(values.size()); const RowIndex place : places) order[place] = row++;
    values.append(ports.size() == 2 ? runner.miller(pairing, inputs[0], inputs[1])
                                    : runner.run(*program, inputs));
  }
  return runner.reduce(pairing.multiply, std::move(values), std::move(order), std::move(sizes));
}

std::vector<bool> are_one(Runner& runner, const core::Pairing& pairing, const Table& miller_values) {
  const Table values = runner.run(pairing.final_exponentiation, {miller_values.all()});
  std::vector<bool> ones(values.size());
  for (std::size_t i = 0; i < ones.size(); ++i) ones[i] = pairing.is_one(values[i]);
  return ones;
}

}  // namespace pairslice::host
