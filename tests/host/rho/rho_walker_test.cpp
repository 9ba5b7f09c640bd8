// Every way to walk, against the reference arithmetic.
#include <gtest/gtest.h>

#include "host/backend/device/device_backend.hpp"
#include "host/rho/device_walker.hpp"
#include "host/rho/methods.hpp"
#include "host/rho/point_collector.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/emulators.hpp"
#include "tests/support/rho.hpp"

#ifdef __x86_64__
namespace pairslice::kernels {
namespace avx2 {
extern const rho::Bitsliced kRhoModel;
}
namespace avx512 {
extern const rho::Bitsliced kRhoModel;
}
namespace clmul {
extern const rho::Kernel kRhoModel;
}
}  // namespace pairslice::kernels
#endif

namespace pairslice::test {
namespace {

using namespace host::rho;

std::span<const kernels::rho::Kernel> modelled_kernels([[maybe_unused]] const std::string& name) {
#ifdef __x86_64__
  if (name == "avx2_model") return kernels::avx2::kRhoModel.kernels;
  if (name == "avx512_model") return kernels::avx512::kRhoModel.kernels;
  if (name == "clmul_model") return {&kernels::clmul::kRhoModel, 1};
#endif
  return {};
}

std::vector<std::string> walking_backends() {
  std::vector<std::string> names = backend_names(core::FieldId::kGf2m1223);
  std::erase_if(names, [](const std::string& name) { return name.starts_with("vpclmul"); });
  return names;
}

// A device cut down to one block, so that few lanes make several slices however large it is.
class OneBlock final : public host::device::Device {
 public:
  explicit OneBlock(host::device::Device& whole) : whole_(whole) {}

  [[nodiscard]] std::string obstacle(const host::device::Kernel& kernel) const override {
    return whole_.obstacle(kernel);
  }
  [[nodiscard]] host::device::Capacity capacity(const host::device::Kernel& kernel) const override {
    return cut(whole_.capacity(kernel));
  }
  std::unique_ptr<host::device::Module> load(const host::device::Kernel& kernel) override {
    return std::make_unique<Module>(whole_.load(kernel));
  }

 private:
  struct Module final : host::device::Module {
    explicit Module(std::unique_ptr<host::device::Module> module) : whole(std::move(module)) {}
    [[nodiscard]] host::device::Capacity capacity() const override { return cut(whole->capacity()); }
    std::unique_ptr<host::device::Stream> open_stream(const host::device::Buffers& sizes) override {
      return whole->open_stream(sizes);
    }
    std::unique_ptr<host::device::Module> whole;
  };

  static host::device::Capacity cut(host::device::Capacity capacity) {
    capacity.units = capacity.blocks_per_unit = 1;
    return capacity;
  }

  host::device::Device& whole_;
};

class Walkers : public testing::TestWithParam<std::string> {
 protected:
  // The carry-less kernels have degree 131 alone.
  void for_each_method(const std::vector<std::string>& names,
                       const std::function<void(const Challenge&, const Method&)>& check) {
    for (const std::string& name : names) {
      const Challenge challenge = load_challenge(name);
      const int degree = challenge.curve.field().degree();
      std::vector<Method> methods = methods_of(challenge, backend_);
      for (const kernels::rho::Kernel& kernel : modelled_kernels(GetParam())) {
        if (kernel.degree == degree)
          methods.push_back(cpu_method(challenge, backend_->description(), kernel));
      }
      ASSERT_EQ(methods.empty(), GetParam().starts_with("clm") && degree != 131);
      if (methods.empty()) continue;
      // The first challenge of each test also runs on the whole device, whose blocks then share the lanes.
      if (const auto owner = std::dynamic_pointer_cast<host::device::DeviceBackend>(backend_)) {
        if (&name != &names.front()) methods.clear();
        methods.push_back(
            {backend_->description(), "one block", nullptr, [&challenge, owner](int limit, double lanes) {
               OneBlock device(owner->device());
               return open_device_walker(challenge, device, device_kernels(challenge, *owner), limit, lanes);
             }});
      }
      for (const Method& method : methods) {
        SCOPED_TRACE(name + ", " + method.form);
        check(challenge, method);
      }
    }
  }

  // Lanes take the points in turn.
  static void expect_walks(const Curve& curve, Walker& walker, std::vector<Point> points, int limit,
                           std::uint64_t steps, std::size_t count) {
    for (std::size_t lane = 0; lane < walker.lanes(); ++lane) walker.put(lane, points[lane % points.size()]);
    walker.run(steps - 1, count);
    walker.run(1, count);
    for (Point& point : points) {
      for (std::uint64_t step = 0; step < steps; ++step) curve.step(point, limit);
    }
    std::vector<std::size_t> expected;
    for (std::size_t lane = 0; lane < count; ++lane) {
      Point point = points[lane % points.size()];
      ASSERT_EQ(walker.get(lane), point) << lane;
      if (curve.step(point, limit) == 0) expected.push_back(lane);
    }
    std::vector<std::size_t> stopped = walker.stopped();
    std::erase_if(stopped, [&](std::size_t lane) { return lane >= count; });
    std::ranges::sort(stopped);
    EXPECT_EQ(stopped, expected);
  }

  // For three slices or more.
  [[nodiscard]] double many_lanes() const { return backend_->description().is_cpu() ? 1300 : 4500; }

  std::shared_ptr<host::Backend> backend_ = make_backend(GetParam());
};

INSTANTIATE_TEST_SUITE_P(OnRho, Walkers, testing::ValuesIn(walking_backends()),
                         [](const auto& instance) { return instance.param; });

// Those with x = 0 and x = 1 have a zero denominator.
void add_stopping_points(const Curve& curve, std::vector<Point>& points) {
  points.push_back({{}, {{1}}});
  if (!curve.a()) points.push_back({{{1}}, {}});
}

TEST_P(Walkers, StopAtDistinguishedPointsAndZeroDenominators) {
  for_each_method({"planted-41", "a1-41"}, [&](const Challenge& challenge, const Method& method) {
    std::vector<Point> points = some_points(challenge, 95);
    add_stopping_points(challenge.curve, points);
    const auto walker = method.open(15, many_lanes());
    expect_walks(challenge.curve, *walker, points, 15, 7, walker->lanes());
  });
}

TEST_P(Walkers, HaveEveryDegreeAndBasis) {
  for_each_method({"planted-83", "a1-83", "ecc2k-130", "a1-131"},
                  [&](const Challenge& challenge, const Method& method) {
                    const int limit = challenge.curve.field().degree() / 2 - 7;
                    std::vector<Point> points = some_points(challenge, 95);
                    add_stopping_points(challenge.curve, points);
                    const auto walker = method.open(limit, many_lanes());
                    expect_walks(challenge.curve, *walker, points, limit, 5, walker->lanes());
                  });
}

TEST_P(Walkers, MoveTheLanesThatAreAskedFor) {
  for_each_method({GetParam().starts_with("clm") ? "ecc2k-130" : "planted-41"},
                  [&](const Challenge& challenge, const Method& method) {
                    const auto walker = method.open(0, many_lanes());
                    for (const std::size_t count : {walker->lanes() / 2 + 1, std::size_t{1}, walker->lanes()})
                      expect_walks(challenge.curve, *walker, some_points(challenge, 37), 0, 3, count);
                    expect_walks(challenge.curve, *method.open(0, 1), {challenge.p}, 0, 3, 1);
                  });
}

TEST(RhoOnCuda, TheFasterKernelIsChosen) {
  if (kStandIn.empty() || !kHasClmad) GTEST_SKIP() << "this needs both kernels on the stand-in";
  const Challenge challenge = load_challenge("ecc2k-130");
  // A lane more than one slice of the carry-less kernel shows which has been opened.
  for (const auto& [hindered, lanes] : {std::pair{"rho131", 256}, {"clmad", 160}}) {
    const test::Setting devices("STANDIN_DEVICES", std::string("slow=50 only=") + hindered);
    const host::Roster roster = host::select_backends("cuda", {});
    EXPECT_EQ(methods_of(challenge, roster.backends.at(0)).size(), 2);
    EXPECT_EQ(choose_methods(challenge, roster, Load::kUsual).at(0).open(34, 129)->lanes(), lanes);
  }
}

// Lanes that never move, and that count as stopped.
class Parked final : public Walker {
 public:
  [[nodiscard]] std::size_t lanes() const override { return points.size(); }
  void put(std::size_t lane, const Point& point) override { points.at(lane) = point; }
  [[nodiscard]] Point get(std::size_t lane) const override { return points.at(lane); }
  void run(std::uint64_t /*steps*/, std::size_t /*count*/) override {}
  [[nodiscard]] std::vector<std::size_t> stopped() const override { return {0}; }

  std::vector<Point> points{2 * kLanesApart + 5};
};

TEST(RhoHunter, ThreadsSeedTheLanesConsecutively) {
  const Challenge challenge = load_challenge("planted-41");
  const Plan plan(challenge);
  auto walker = std::make_unique<Parked>();
  const std::vector<Point>& lanes = walker->points;
  PointCollector collector(challenge, plan, std::move(walker), 0);
  std::vector<Point> wanted = some_points(challenge, lanes.size() + 1);
  const Point next = wanted.back();
  wanted.pop_back();
  EXPECT_TRUE(lanes == wanted);
  collector.round();
  EXPECT_EQ(lanes[0], next);
}

}  // namespace
}  // namespace pairslice::test
