// Decodes the points of a key or a setup, where one that is bad ends the run.
#pragma once

#include <functional>

#include "host/runtime/runner.hpp"
#include "pairslice/records.hpp"

namespace pairslice::host {

// A runner on the calling thread and the CPU, for work outside any job. `interrupt` may be null.
class LoneRunner {
  Planner planner_;
  ThreadPool pool_{1};

 public:
  LoneRunner(const core::Curve& curve, const std::atomic<bool>* interrupt)
      : planner_(select_backends("auto", {kCpu}).backends, curve, ""), runner(planner_, pool_, interrupt) {}

  Runner runner;
};

// Affine rows, each tested on its own. Throws UsageError for the first bad point, under name(index).
Table decode_or_refuse(Runner& runner, const core::Group& group, const core::Codec& codec,
                       std::span<const Bytes> encodings, const std::function<std::string(std::size_t)>& name);

}  // namespace pairslice::host
