// Runs a test once on every back end. One that this CPU lacks is replaced by its portable model, `cuda` runs
// on the stand-in driver, and `opencl` on PoCL.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "core/ss2/curve.hpp"
#include "host/registry.hpp"
#include "host/runner.hpp"
#include "pairslice/engine.hpp"

namespace pairslice::test {

std::vector<std::string> backend_names();
std::shared_ptr<host::Backend> make_backend(const std::string& name);
Engine make_engine(host::Backends backends, unsigned threads = 1);
// A recorded program that a device may run without known answers.
core::Program diagnostic(core::Program program);

class BackendTest : public testing::TestWithParam<std::string> {
 protected:
  // The first, a middle and the last lane, in a launch of width() items.
  [[nodiscard]] std::size_t width() const { return std::max<std::size_t>(backend_->lanes(curve_.field), 5); }
  [[nodiscard]] std::vector<std::size_t> edge_lanes() const { return {0, width() / 2, width() - 1}; }

  std::vector<Result> run(Operation operation, std::vector<Record> records, bool exact = false) {
    return make_engine({backend_})
        .run({.operation = operation, .curve = "ss2-1223", .exact = exact}, std::move(records));
  }

  const core::Curve& curve_ = core::ss2::curve();
  const core::Group& group_ = curve_.g1;
  std::shared_ptr<host::Backend> backend_ = make_backend(GetParam());
  host::Planner planner_{{backend_}, curve_, ""};
  host::ThreadPool pool_{1};
  std::atomic<bool> stop_ = false;
  host::Runner runner_{planner_, pool_, stop_};
};

}  // namespace pairslice::test

#define PAIRSLICE_ON_EVERY_BACKEND(Suite)                                                  \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(pairslice::test::backend_names()), \
                           [](const auto& instance) { return instance.param; })
