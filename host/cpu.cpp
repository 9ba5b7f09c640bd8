#include "host/cpu.hpp"

#include <sched.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <thread>

#include "host/timing.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairslice::host {

#ifdef __x86_64__
bool cpu_has_avx2() { return static_cast<bool>(__builtin_cpu_supports("avx2")); }
bool cpu_has_avx512() { return static_cast<bool>(__builtin_cpu_supports("avx512f")); }
bool cpu_has_ifma() {
  return cpu_has_avx512() && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512ifma");
}
bool cpu_has_clmul() { return __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("ssse3"); }
bool cpu_has_vpclmul256() {
  return cpu_has_clmul() && cpu_has_avx2() && __builtin_cpu_supports("vpclmulqdq");
}
bool cpu_has_vpclmul512() {
  return cpu_has_vpclmul256() && cpu_has_avx512() && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("gfni");
}

static std::string read_model() {
  std::array<char, 49> brand{};
  std::array<unsigned, 4> r{};
  for (std::size_t part = 0; part < 3; ++part) {
    if (__get_cpuid(0x80000002 + part, r.data(), &r[1], &r[2], &r[3]) == 0) break;
    std::memcpy(&brand.at(16 * part), r.data(), 16);
  }
  std::string name = brand.data();
  name.erase(name.find_last_not_of(' ') + 1);
  name.erase(0, name.find_first_not_of(' '));
  __get_cpuid(1, r.data(), &r[1], &r[2], &r[3]);
  const unsigned family = (r[0] >> 8 & 0xF) + (r[0] >> 20 & 0xFF);
  const unsigned model = (r[0] >> 4 & 0xF) | (r[0] >> 12 & 0xF0);
  return name + " (family " + std::to_string(family) + ", model " + std::to_string(model) + ")";
}
#else
bool cpu_has_avx2() { return false; }
bool cpu_has_avx512() { return false; }
bool cpu_has_ifma() { return false; }
bool cpu_has_vpclmul256() { return false; }
bool cpu_has_vpclmul512() { return false; }
#ifdef __aarch64__
bool cpu_has_clmul() { return (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0; }
#else
bool cpu_has_clmul() { return false; }
#endif

static std::string read_model() {
  utsname system{};
  uname(&system);
  std::string name = &system.machine[0];
  std::ifstream file("/sys/devices/system/cpu/cpu0/regs/identification/midr_el1");
  if (std::string part; file >> part) name += " (" + part + ")";
  return name;
}
#endif

// In a virtual machine, each cpuid takes tens of microseconds.
std::string cpu_model() {
  static const std::string model = read_model();
  return model;
}

double cpu_clock() {
  constexpr int kAdditions = 1 << 18;
  return kAdditions / best_time(8, [] {
           std::uint64_t sum = 1;
#pragma GCC unroll 32
           for (int i = 0; i < kAdditions; ++i) {
             asm volatile("" : "+r"(sum));
             sum += sum;
           }
         });
}

unsigned usable_cores() {
  unsigned cores = std::thread::hardware_concurrency();
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) cores = CPU_COUNT(&mask);
  std::ifstream limit("/sys/fs/cgroup/cpu.max");  // "QUOTA PERIOD", or "max PERIOD"
  unsigned quota = 0;
  if (unsigned period = 0; limit >> quota >> period && period != 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return std::max(cores, 1U);
}

}  // namespace pairslice::host
