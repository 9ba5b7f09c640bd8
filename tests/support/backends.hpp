// Runs a test once on every back end. One that this CPU lacks is replaced by its portable model, `cuda` runs
// on the stand-in driver, and `opencl` on PoCL.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "core/curve/ss2/curve.hpp"
#include "host/backend/registry.hpp"
#include "host/runtime/runner.hpp"
#include "pairslice/engine.hpp"
#include "tests/support/data.hpp"

namespace pairslice::test {

// Those of ss3-509, bls12-381 and bn254 start with these, which make_backend ignores.
inline constexpr std::string_view kSs3 = "ss3_";
inline constexpr std::string_view kBls = "bls_";
inline constexpr std::string_view kBn = "bn2_";
std::vector<std::string> backend_names(core::FieldId field);
// The names of `cuda` held to each of its kernels for GF(2^1223), as far as the build and the device have
// them.
std::vector<std::string> cuda_forms();
// A CPU's back end under this prefix runs every item in the horizontal form.
inline constexpr std::string_view kHorizontal = "horizontal_";
// Every kernel that has that form, or its model.
std::vector<std::string> horizontal_names();
// All models, needed or not.
std::vector<std::string> model_names();
std::shared_ptr<host::Backend> make_backend(const std::string& name);
Engine make_engine(host::Backends backends, unsigned threads = 1);
// A recorded program that a device may run without known answers.
core::Program diagnostic(core::Program program);

class BackendTest : public testing::TestWithParam<std::string> {
 protected:
  // The first, a middle and the last lane, in a launch of width() items.
  [[nodiscard]] std::size_t width() const { return std::max<std::size_t>(backend_->lanes(curve_.field), 5); }
  [[nodiscard]] std::vector<std::size_t> edge_lanes() const { return {0, width() / 2, width() - 1}; }

  // A launch's worth of `filler`, with `edge` in the first, a middle and the last lane.
  template <class Item>
  std::vector<Item> around(const Item& edge, const Item& filler) {
    std::vector<Item> items(width(), filler);
    for (const std::size_t lane : edge_lanes()) items[lane] = edge;
    return items;
  }

  // The curve's own.
  [[nodiscard]] std::string path(const std::string& file) const {
    return std::string(curve_.name) + "/" + file;
  }
  [[nodiscard]] std::vector<Flat> vectors(const std::string& file) const { return load_vectors(path(file)); }
  [[nodiscard]] Flat vector(const std::string& file, const std::string& id) const {
    return find_vector(path(file), id);
  }

  // Infinity and the vectors' points that only arithmetic refuses, `count` in all, each among good ones.
  void expect_bad_points_judged(std::size_t count, core::ConstRow good);

  std::vector<Result> run(Operation operation, std::vector<Record> records, bool exact = false) {
    return make_engine({backend_})
        .run({.operation = operation, .curve = std::string(curve_.name), .exact = exact}, std::move(records));
  }

  const core::Curve& curve_ = host::find_curve(GetParam().starts_with(kSs3)   ? "ss3-509"
                                               : GetParam().starts_with(kBls) ? "bls12-381"
                                               : GetParam().starts_with(kBn)  ? "bn254"
                                                                              : "ss2-1223");
  const core::Group& group_ = curve_.g1;
  std::shared_ptr<host::Backend> backend_ = make_backend(GetParam());
  host::Planner planner_{{backend_}, curve_, ""};
  host::ThreadPool pool_{1};
  host::Runner runner_{planner_, pool_};
};

}  // namespace pairslice::test

#define PAIRSLICE_ON_FIELD(Prefix, Suite, field)                                                         \
  INSTANTIATE_TEST_SUITE_P(                                                                              \
      Prefix, Suite, testing::ValuesIn(pairslice::test::backend_names(pairslice::core::FieldId::field)), \
      [](const auto& instance) { return instance.param; })
#define PAIRSLICE_ON_EVERY_BACKEND(Suite) PAIRSLICE_ON_FIELD(On, Suite, kGf2m1223)
#define PAIRSLICE_ON_EVERY_SS3_BACKEND(Suite) PAIRSLICE_ON_FIELD(On3, Suite, kGf3m509)
#define PAIRSLICE_ON_EVERY_BLS_BACKEND(Suite) PAIRSLICE_ON_FIELD(OnBls, Suite, kGfp381)
#define PAIRSLICE_ON_EVERY_BN_BACKEND(Suite) PAIRSLICE_ON_FIELD(OnBn, Suite, kGfp254)
