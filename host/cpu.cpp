#include "host/cpu.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <thread>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairslice::host {

#ifdef __x86_64__
bool cpu_has_avx2() { return static_cast<bool>(__builtin_cpu_supports("avx2")); }
bool cpu_has_avx512() { return static_cast<bool>(__builtin_cpu_supports("avx512f")); }

std::string cpu_model() {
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

std::string cpu_model() {
  utsname system{};
  uname(&system);
  std::string name = &system.machine[0];
  std::ifstream file("/sys/devices/system/cpu/cpu0/regs/identification/midr_el1");
  if (std::string part; file >> part) name += " (" + part + ")";
  return name;
}
#endif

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
