// Signs a message, and verifies the signature against it and against another.
#include <iostream>
#include <pairslice/pairslice.hpp>

int main() try {
  using pairslice::Operation;
  pairslice::Engine engine;
  pairslice::Job job;
  job.scheme = "ethereum";
  const auto run = [&](Operation operation, std::vector<pairslice::Record> records) {
    job.operation = operation;
    return engine.run(job, std::move(records));
  };

  pairslice::Record request;
  request.fields = {run(Operation::kKeygen, {{}})[0].values[0], {'h', 'i'}};  // secret, message
  pairslice::Record good;
  good.fields = run(Operation::kSign, {request})[0].values;  // pubkey, message, signature
  pairslice::Record forged = good;
  forged.fields[1] = {'h', 'o'};

  for (const pairslice::Result& result : run(Operation::kVerify, {good, forged}))
    std::cout << result.origin.record << ' ' << to_string(result.status) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
