// One job on the CPU's threads and several devices, here the scalar back end in disguise.
#include <gmock/gmock.h>

#include <future>

#include "host/api/engine_state.hpp"
#include "tests/support/bls.hpp"
#include "tests/support/data.hpp"
#include "tests/support/disguised.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

using testing::ElementsAre;

// Nanoseconds a multiplication and item: 1000 on a thread, 100 on `fast`, and 400 on `slow`.
class Sharing : public testing::Test {
 protected:
  host::Planner planner(const host::Backends& backends, unsigned threads, bool falls_back = true) {
    return {backends, curve_, "", {threads, falls_back, warn_}};
  }

  Engine engine(host::Roster roster) {
    return Engine(std::make_unique<Engine::State>(std::move(roster), 2, "", warn_));
  }

  static std::vector<Record> messages(std::size_t count) {
    std::vector<Record> records(count);
    for (std::size_t i = 0; i < count; ++i) records[i].fields = {Bytes(i, 1)};
    return records;
  }

  void expect_right(Engine& shared, std::size_t count) const {
    const std::vector<Result> results = shared.run(hash_, messages(count));
    const std::vector<Result> wanted = make_engine({make_backend("portable")}).run(hash_, messages(count));
    ASSERT_EQ(results.size(), count);
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_EQ(results[i].origin.record, i + 1);
      ASSERT_EQ(results[i].values, wanted[i].values) << i;
    }
  }

  // A start goes on beside the jobs, so they are repeated until it has ended.
  void run_until_used(Engine& shared, const Disguised& device) const {
    for (int job = 0; job < 500 && device.items == 0; ++job) expect_right(shared, 10);
    EXPECT_GT(device.items, 0);
  }

  const core::Curve& curve_ = core::ss2::curve();
  const core::Program& miller_ = curve_.pairing.miller_loop;
  const Job hash_{.operation = Operation::kHash, .curve = "ss2-1223"};
  std::shared_ptr<Disguised> cpu_ = std::make_shared<Disguised>("c", 4, 4000);
  std::shared_ptr<Disguised> fast_ = std::make_shared<Disguised>("f", 20, 2000, "f0");
  std::shared_ptr<Disguised> slow_ = std::make_shared<Disguised>("s", 10, 4000, "s0");
  std::vector<std::string> warnings_;
  std::function<void(const std::string&)> warn_ = [this](const std::string& text) {
    warnings_.push_back(text);
  };
};

TEST_F(Sharing, GoesByRateAndEndsEverywhereAtOnce) {
  host::Planner plans = planner({cpu_, fast_, slow_}, 3);
  std::map<const host::Backend*, double> items;
  std::map<const host::Backend*, double> time;
  std::size_t next = 0;
  for (const host::Share& share : plans.plan(miller_, 15500, 0)) {
    ASSERT_EQ(share.first, std::exchange(next, next + share.count));
    items[share.backend] += static_cast<double>(share.count);
    time[share.backend] += share.nanoseconds;
  }
  EXPECT_EQ(next, 15500);
  EXPECT_NEAR(items[cpu_.get()], 3000, 150);
  EXPECT_NEAR(items[fast_.get()], 10000, 150);
  EXPECT_NEAR(items[slow_.get()], 2500, 150);
  EXPECT_NEAR(time[cpu_.get()] / 3 / time[fast_.get()], 1, 0.05);
  EXPECT_NEAR(time[slow_.get()] / time[fast_.get()], 1, 0.05);
  EXPECT_THAT(plans.used(), ElementsAre("f", "c", "s"));
}

TEST_F(Sharing, GivesNothingToOneWhoWouldFinishLast) {
  host::Planner plans = planner({cpu_, fast_}, 8);
  const std::vector<host::Share> first = plans.plan(miller_, 20, 0);
  EXPECT_EQ(describe(first), "f20 ");
  const std::vector<host::Share> behind = plans.plan(miller_, 8, 0);
  EXPECT_EQ(describe(behind), "c4 c4 ") << "the device is busy";
  plans.finished(first[0], 1);
  EXPECT_EQ(describe(plans.plan(miller_, 8, 0)), "f8 ");
}

TEST_F(Sharing, FollowsTheCpusRealSpeed) {
  host::Planner plans = planner({cpu_, slow_}, 1);
  const auto round = [&](double slowdown) {
    std::size_t on_cpu = 0;
    for (const host::Share& share : plans.plan(miller_, 1400, 0)) {
      on_cpu += share.backend == cpu_.get() ? share.count : 0;
      plans.finished(share, slowdown * share.nanoseconds);
    }
    return static_cast<double>(on_cpu);
  };
  EXPECT_NEAR(round(2.4), 400, 15);
  EXPECT_NEAR(round(1), 200, 15);
}

TEST_F(Sharing, ABatchHasASliceForEveryone) {
  EXPECT_EQ(planner({cpu_, fast_, slow_}, 3).lanes(true), 3 * 4 + 2 * 20 + 10);
}

TEST_F(Sharing, KeepsOrderAndDoesEachItemOnce) {
  cpu_ = std::make_shared<Disguised>("c", 4, 4e5);
  fast_ = std::make_shared<Disguised>("f", 20, 4e5, "f0");
  slow_ = std::make_shared<Disguised>("s", 10, 4e5, "s0");
  Engine shared = engine({{cpu_, fast_, slow_}});
  expect_right(shared, 400);
  EXPECT_EQ(cpu_->items + fast_->items + slow_->items, 400);
  for (const auto& backend : {cpu_, fast_, slow_}) EXPECT_GT(backend->items, 0);
}

TEST_F(Sharing, AFailedDevicesItemsAreDoneElsewhere) {
  fast_ = std::make_shared<Disguised>("f", 20, 1, "f0");
  fast_->lifetime = 2;
  slow_->broken = true;
  Engine shared = engine({{std::make_shared<Disguised>("c", 4, 4e5), fast_, slow_}, nullptr, true});
  expect_right(shared, 300);
  EXPECT_EQ(fast_->items, 40);
  EXPECT_THAT(warnings_, ElementsAre("broken; going on without it", "broken; going on without it"));
  const std::size_t calls = fast_->calls;
  expect_right(shared, 50);
  EXPECT_EQ(fast_->calls, calls) << "a later job leaves it alone";
  EXPECT_EQ(warnings_.size(), 2);
}

TEST_F(Sharing, WithoutFallBackOrSurvivorsAFailureEndsTheJob) {
  fast_->lifetime = 1;
  EXPECT_THROW(engine({{fast_, slow_}}).run(hash_, messages(300)), BackendError);
  EXPECT_THAT(warnings_, ElementsAre());
  slow_->lifetime = 0;
  EXPECT_THROW(engine({{fast_, slow_}, nullptr, true}).run(hash_, messages(300)), BackendError);
  EXPECT_EQ(warnings_.size(), 1);
}

// An item is said to take a thread 41 ms, so a hundred make a large job for two threads.
TEST_F(Sharing, OnlyALargeJobWakesTheDevicesAndTheyStayAwake) {
  std::atomic<int> searches = 0;
  const auto search = [&] {
    ++searches;
    return host::Backends{fast_};
  };
  Engine shared = engine({{std::make_shared<Disguised>("c", 1, 1e6)}, search, true});
  expect_right(shared, 90);
  EXPECT_EQ(searches, 0);
  expect_right(shared, 20);
  EXPECT_TRUE(shared.state().has_woken());
  run_until_used(shared, *fast_);
  const std::size_t before = fast_->items;
  expect_right(shared, 110);
  EXPECT_GT(fast_->items, before);
  EXPECT_EQ(searches, 1);
}

// A Dask worker's jobs are each too small to wake anything.
TEST_F(Sharing, ManySmallJobsWakeTheDevicesToo) {
  int searches = 0;
  const auto search = [&] {
    ++searches;
    return host::Backends{fast_};
  };
  Engine shared = engine({{std::make_shared<Disguised>("c", 1, 1e6)}, search, true});
  for (int job = 0; job < 9; ++job) expect_right(shared, 10);
  EXPECT_EQ(searches, 0);
  run_until_used(shared, *fast_);
  EXPECT_EQ(searches, 1);
}

TEST_F(Sharing, AJobDoesNotWaitForADevicesStartAndALaterOneGetsIt) {
  std::promise<void> driver;
  const auto search = [&, loaded = driver.get_future().share()] {
    loaded.wait();
    return host::Backends{fast_, slow_};
  };
  slow_->broken = true;
  Engine shared = engine({{std::make_shared<Disguised>("c", 1, 1e6)}, search, true});
  expect_right(shared, 200);
  EXPECT_TRUE(shared.state().has_woken());
  EXPECT_THAT(warnings_, ElementsAre());
  driver.set_value();
  run_until_used(shared, *fast_);
  for (int job = 0; job < 500 && warnings_.empty(); ++job) expect_right(shared, 1);
  EXPECT_THAT(warnings_, ElementsAre("broken; going on without it"));
}

// Its start would fail, and be warned of.
TEST_F(Sharing, ADeviceTooSlowToHelpIsNeverStarted) {
  const auto weak = std::make_shared<Disguised>("w", 1, 1e12, "w0");
  weak->broken = true;
  const auto search = [&] { return host::Backends{weak, fast_}; };
  Engine shared = engine({{std::make_shared<Disguised>("c", 1, 1e6)}, search, true});
  run_until_used(shared, *fast_);
  EXPECT_THAT(warnings_, ElementsAre());
}

TEST_F(Sharing, DevicesPayOnlyIfTheyAddEnoughAndTheBatchCoversTheirDelay) {
  EXPECT_TRUE(planner({cpu_, slow_}, 4).devices_pay(1000)) << "it adds 62%";
  EXPECT_FALSE(planner({cpu_, slow_}, 16).devices_pay(1000)) << "it adds 16%";
  EXPECT_FALSE(planner({cpu_, slow_}, 4).devices_pay(16));
  EXPECT_FALSE(planner({cpu_}, 4).devices_pay(1000));
  EXPECT_TRUE(planner({slow_}, 4).devices_pay(1));
}

TEST_F(Sharing, WhereDevicesDoNotPayTheCpuDoesTheSameLaunchesAsWithoutThem) {
  const auto items_with = [&](const host::Backends& devices) {
    const auto cpu = std::make_shared<Disguised>("c", 4, 4000);
    host::Backends backends = devices;
    backends.push_back(cpu);
    Engine shared = engine({backends});
    EXPECT_EQ(verdicts(shared.run(bls_job(Operation::kVerify), signed_records(100))), std::string(100, 'v'));
    return static_cast<double>(cpu->items);
  };
  const auto wide = std::make_shared<Disguised>("w", 30000, 1e9, "w0");
  EXPECT_NEAR(items_with({wide}) / items_with({}), 1, 0.1) << "the weights decide how full the buckets are";
  EXPECT_EQ(wide->calls, 0);
}

TEST_F(Sharing, ANarrowLaunchStaysOnTheCpuHoweverBusyThatIs) {
  host::Planner plans = planner({cpu_, std::make_shared<Disguised>("w", 30000, 1e5, "w0")}, 1);
  plans.plan(miller_, 100000, 0, false);
  EXPECT_EQ(describe(plans.plan(miller_, 8, 0)), "c4 c4 ");
  EXPECT_EQ(describe(plans.plan(miller_, 800, 0)), "w800 ");
}

TEST_F(Sharing, AnItemsWorkHasAllItsPrograms) {
  const host::Planner plans = planner({cpu_}, 1);
  const Job job{.operation = Operation::kPair, .curve = "ss2-1223"};
  double all = 0;
  for (const core::Program* program :
       {&curve_.g1.decode, &curve_.g2.decode, &miller_, &curve_.pairing.final_exponentiation})
    all += plans.cpu_nanoseconds(*program, 0);
  EXPECT_DOUBLE_EQ(host::open_task(job)->item_nanoseconds(plans), all);
}

TEST(Auto, FindsEveryGpuButNoOpenClDeviceThatIsTheCpu) {
  const Setting devices("STANDIN_DEVICES", "units=1;sm=60;units=1");
  const host::Roster roster = host::select_backends("auto", {});
  for (const auto& backend : roster.backends) EXPECT_TRUE(backend->description().is_cpu());
  std::string found;
  for (const auto& backend : roster.search()) found += backend->description().device + " ";
  EXPECT_EQ(found, kStandIn.empty() ? "" : "cuda0 cuda2 ");
  EXPECT_FALSE(host::select_backends("auto", {"cpu"}).search);
}

// OpenCL's types 4 and 8 are a GPU and an accelerator, and vendor 4318 is NVIDIA.
TEST(Auto, TakesOnlyOpenClsGpusAndOfThoseNoTwinOfAWorkingCard) {
  if (kDisguisedOpenCl.empty() || kStandIn.empty()) GTEST_SKIP() << "this needs PoCL and the stand-in";
  const Setting loader("PAIRSLICE_LIBOPENCL", kDisguisedOpenCl);
  const auto found = [](const char* cuda, const char* opencl) {
    const Setting cards("STANDIN_DEVICES", cuda);
    const Setting disguise("STANDIN_OPENCL", opencl);
    std::string names;
    for (const auto& backend : host::select_backends("auto", {}).search())
      names += backend->description().device + " ";
    return names;
  };
  EXPECT_EQ(found("", "4 1 A GPU"), "opencl0 ");
  EXPECT_EQ(found("", "8 1 FPGA Emulation Device"), "");
  EXPECT_EQ(found("sm=90;sm=60", "4 4318 Stand-in 0"), "cuda0 ");
  EXPECT_EQ(found("sm=90;sm=60", "4 4318 Stand-in 1"), "cuda0 opencl0 ");
}

}  // namespace
}  // namespace pairslice::test
