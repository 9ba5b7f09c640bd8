// The library in a process that forks, exits, or lives in a control group.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <future>
#include <latch>

#include "core/ir/lasting.hpp"
#include "host/util/files.hpp"
#include "host/util/limits.hpp"
#include "pairslice/pairslice.h"
#include "tests/support/bls.hpp"
#include "tests/support/emulators.hpp"

namespace pairslice::test {
namespace {

namespace fs = std::filesystem;

// Whether `check` holds in a forked child. One that hangs is ended by its alarm.
template <class Check>
bool holds_in_child(const Check& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    _exit(check() ? 0 : 1);
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

pairslice_code hash(pairslice_engine* engine, std::size_t count) {
  pairslice_job job = PAIRSLICE_JOB_INIT;
  job.scheme = "ethereum";
  const std::vector<pairslice_bytes> messages(count);
  std::vector<pairslice_result> results(count);
  Bytes points(96 * count);
  return pairslice_hash(engine, &job, count, messages.data(), points.data(), points.size(), results.data(),
                        nullptr);
}

TEST(Fork, DuringACallLeavesTheChildAWorkingEngine) {
  pairslice_engine* engine = nullptr;
  const char* const cpu = "cpu";
  pairslice_options options = PAIRSLICE_OPTIONS_INIT;
  options.devices = &cpu;
  options.device_count = 1;
  ASSERT_EQ(pairslice_engine_new(&options, &engine, nullptr), PAIRSLICE_SUCCESS);
  std::future<pairslice_code> call = std::async(std::launch::async, hash, engine, 1'000'000);
  // The first forks meet the recording of the curve's programs, and the later ones the arithmetic.
  for (int i = 0; i < 6; ++i) {
    EXPECT_TRUE(holds_in_child([&] {
      const bool works = hash(engine, 3) == PAIRSLICE_SUCCESS;
      pairslice_engine_free(engine);
      return works;
    }));
  }
  pairslice_engine_interrupt(engine);
  EXPECT_EQ(call.get(), PAIRSLICE_ERROR_INTERRUPTED);
  pairslice_engine_free(engine);
}

TEST(Fork, LeavesAnEnginesHelperThreadsBehind) {
  auto engine = std::make_unique<Engine>(EngineOptions{.devices = {"cpu"}, .threads = 3});
  const Job job{.operation = Operation::kPair, .curve = "ss2-1223", .latency = true};
  const Bytes point = core::ss2::curve().g1.codec().encode(core::ss2::curve().g1.generator);
  const std::vector<Record> records{{.fields = {point, point}}};
  const std::vector<Bytes> value = engine->run(job, records).at(0).values;
  EXPECT_TRUE(holds_in_child([&] { return engine->run(job, records).at(0).values == value; }));
  EXPECT_TRUE(holds_in_child([&] {
    engine.reset();
    return true;
  }));
}

TEST(Fork, WaitsForAConstantThatIsBeingMade) {
  std::latch making(1);
  const auto constant = [&] {
    return core::lasting([&] {
      making.count_down();
      usleep(50'000);
      return 7;
    });
  };
  const std::future<int> first = std::async(std::launch::async, constant);
  making.wait();
  EXPECT_TRUE(holds_in_child([&] { return constant() == 7; }));
}

TEST(Fork, AfterADriverHasStartedTheChildIsToldToSpawn) {
  if (kStandIn.empty()) GTEST_SKIP() << "this build has no CUDA";
  ASSERT_EQ(make_backend("cuda")->description().unavailable, "");
  EXPECT_TRUE(holds_in_child([] {
    const Setting trace("STANDIN_VERSION", "no number, so any call aborts");
    std::string warnings;
    const auto warn = [&](const std::string& text) { warnings += text; };
    return host::select_backends("auto", {}, "", warn).search().empty() &&
           warnings.find("spawn") != std::string::npos;
  }));
}

// Handlers run in the reverse order of their registration, so this one comes after all statics' destructors.
TEST(Exit, AHandlerMayStillCallTheLibrary) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  static constexpr auto kWorks = [] {
    Job job = bls_job(Operation::kHash);
    const bool streams = verdicts(run_bls(job, {{.fields = {Bytes{1}}}})) == "o";
    job.latency = true;
    return streams && verdicts(run_bls(job, {{.fields = {Bytes{1}}}})) == "o" &&
           !chains().at(0).chain.public_key.empty();
  };
  if (std::getenv("PAIRSLICE_EMULATOR") != nullptr)
    GTEST_SKIP() << "an emulated program cannot start itself again";
  EXPECT_EXIT(
      {
        ASSERT_EQ(std::atexit([] { _exit(kWorks() ? 7 : 1); }), 0);
        std::exit(kWorks() ? 0 : 1);
      },
      testing::ExitedWithCode(7), "");
}

TEST(Locks, AFailureIsNotTakenForALock) {
  std::string warning;
  host::lock_file(-1, "points", [&](const std::string& text) { warning = text; });
  EXPECT_THAT(warning, testing::StartsWith("cannot lock points: "));
}

class Groups : public testing::Test {
 protected:
  ~Groups() override { fs::remove_all(root_); }

  host::GroupLimits limits(const std::map<std::string, std::string>& files) const {
    for (const auto& [name, text] : files) {
      fs::create_directories((root_ / name).parent_path());
      std::ofstream(root_ / name) << text << "\n";
    }
    return host::group_limits(root_);
  }

  fs::path root_ = fs::temp_directory_path() / ("pairslice-groups-" + std::to_string(getpid()));
};

TEST_F(Groups, Version2TakesTheLeastLimitUpToTheRoot) {
  EXPECT_EQ(limits({}).cores, UINT64_MAX);
  const host::GroupLimits found =
      limits({{"proc/self/cgroup", "0::/jobs/mine"},
              {"proc/self/mountinfo", "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw"},
              {"sys/fs/cgroup/jobs/cpu.max", "250000 100000"},
              {"sys/fs/cgroup/jobs/memory.max", "max"},
              {"sys/fs/cgroup/jobs/mine/cpu.max", "max 100000"},
              {"sys/fs/cgroup/jobs/mine/memory.max", "536870912"},
              {"sys/fs/cgroup/jobs/other/cpu.max", "1000 100000"}});
  EXPECT_EQ(found.cores, 3);
  EXPECT_EQ(found.threads_in_memory(), 6);
  EXPECT_EQ(limits({{"sys/fs/cgroup/memory.max", "1000"}}).threads_in_memory(), 1);
}

// A container sees its own group at the mount point, under the host's name for it.
TEST_F(Groups, Version1HasAGroupForEachController) {
  const host::GroupLimits found =
      limits({{"proc/self/cgroup", "5:memory:/slurm/job\n4:cpu,cpuacct:/docker/abc/inner\n3:cpuset:/"},
              {"proc/self/mountinfo",
               "1 0 0:1 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"
               "2 0 0:2 / /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"},
              {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
              {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"},
              {"sys/fs/cgroup/cpu/inner/cpu.cfs_quota_us", "400000"},
              {"sys/fs/cgroup/cpu/inner/cpu.cfs_period_us", "100000"},
              {"sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "1073741824"},
              {"sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "9223372036854771712"}});
  EXPECT_EQ(found.cores, 4);
  EXPECT_EQ(found.memory, 1 << 30);
}

}  // namespace
}  // namespace pairslice::test
