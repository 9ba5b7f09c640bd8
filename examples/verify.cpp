// Signs a message, and verifies the signature against it and against another.
#include <iostream>
#include <pairslice/pairslice.hpp>

int main() try {
  using pairslice::Operation;
  const pairslice::Bytes message{'h', 'i'};
  pairslice::Engine engine;
  const auto run = [&](Operation operation, std::vector<pairslice::Record> records) {
    return engine.run({.operation = operation, .scheme = "ethereum"}, std::move(records));
  };

  const pairslice::Bytes secret = run(Operation::kKeygen, {{}})[0].values[0];
  const pairslice::Record good{.fields = run(Operation::kSign, {{.fields = {secret, message}}})[0].values};
  pairslice::Record forged = good;
  forged.fields[1] = {'h', 'o'};

  for (const pairslice::Result& result : run(Operation::kVerify, {good, forged}))
    std::cout << result.origin.record << ' ' << to_string(result.status) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
