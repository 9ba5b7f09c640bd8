#include "host/util/cpu.hpp"

#include <sys/utsname.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <fstream>

#include "core/ir/lasting.hpp"
#include "host/util/timing.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairslice::host {

#ifdef __x86_64__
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
  return core::lasting([] { return read_model(); });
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

}  // namespace pairslice::host
