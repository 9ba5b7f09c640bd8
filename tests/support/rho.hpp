// The Koblitz challenges of tests/vectors.
#pragma once

#include "host/rho/challenge.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {

inline std::string challenge_text(const std::string& name) {
  return read_file(vector_path("koblitz/" + name + ".json"));
}

inline host::rho::Challenge load_challenge(const std::string& name) {
  return host::rho::read_challenge(challenge_text(name));
}

// q, q + p, q + 2p, ...
inline std::vector<host::rho::Point> some_points(const host::rho::Challenge& challenge, std::size_t count) {
  std::vector<host::rho::Point> points{challenge.q};
  while (points.size() < count) points.push_back(challenge.curve.add(points.back(), challenge.p));
  return points;
}

}  // namespace pairslice::test
