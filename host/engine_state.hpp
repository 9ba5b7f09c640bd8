// What an Engine holds. Tests build one from back ends of their own.
#pragma once

#include "host/registry.hpp"
#include "host/team.hpp"
#include "pairslice/engine.hpp"

namespace pairslice {

struct Engine::State {
  host::Roster roster;
  unsigned threads = 1;
  std::string cache_directory;
  std::function<void(const std::string&)> warn;
  std::vector<std::string> used;
  std::unique_ptr<host::Team> team = nullptr;  // from the first job that asks for latency on
};

}  // namespace pairslice
