// What this build and this machine can do, and how fast.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pairslice/engine.hpp"

namespace pairslice {

PAIRSLICE_API std::string_view version();
PAIRSLICE_API std::string cpu_name();
// What EngineOptions::threads defaults to.
PAIRSLICE_API unsigned usable_cores();
// Of the calling thread's core, in GHz, measured in about a millisecond.
PAIRSLICE_API double measure_clock();

struct CurveInfo {
  std::string name;
  std::string warning;  // why the curve must not protect anything, or empty
};

PAIRSLICE_API std::vector<CurveInfo> list_curves();

struct DeviceInfo {
  std::string backend;
  std::string id;
  std::string description;
  std::size_t lanes = 0;
  std::vector<std::string> curves;
  std::string unavailable;                    // why it cannot be used, or empty
  bool on_request = false;                    // another back end serves the same hardware better
  std::vector<std::size_t> curve_lanes = {};  // for each of `curves`; `lanes` is the first
};

// Loads the CUDA and OpenCL drivers. One that is absent gets an entry that says why.
PAIRSLICE_API std::vector<DeviceInfo> list_devices();

struct FieldCost {
  std::string operation;
  double nanoseconds = 0;  // for one element
  std::size_t gates = 0;   // logic instructions for all lanes together; 0 where that does not apply
};

struct FieldReport {
  double logic_per_nanosecond = 0;  // the core's ceiling at this word size; 0 unless bitsliced
  std::vector<FieldCost> costs;
};

// Times each field operation on the calling thread, as the best of several runs.
PAIRSLICE_API FieldReport measure_field(const std::string& backend, const std::string& curve);
// The same on the first of the back ends and devices that `where` allows.
PAIRSLICE_API FieldReport measure_field_on(const EngineOptions& where, const std::string& curve);

// The two-input gates in the programs of one `pair` record, with both points decompressed and checked. It is
// 0 unless the back end is a CPU's, and bitsliced on this curve.
PAIRSLICE_API std::size_t count_pairing_gates(const EngineOptions& where, const std::string& curve_name);

// Nanoseconds for a Miller loop and a final exponentiation without decoding, as the best of several full
// slices.
PAIRSLICE_API double measure_pairing(const EngineOptions& where, const std::string& curve_name);

// Whether the back end can spread one item of this curve over its lanes. If so, the second is the same time
// for a pairing alone, in that form or in the vertical one.
PAIRSLICE_API bool has_horizontal_form(const EngineOptions& where, const std::string& curve_name);
PAIRSLICE_API double measure_lone_pairing(const EngineOptions& where, const std::string& curve_name,
                                          bool horizontal);

// The seconds that one `pair` record would take under Job::latency on each number of threads, given a core
// for each. This is a model: it times the pairing's programs on the calling thread, and ignores hand-overs.
// The loop of bls12-381 is not split, so its times are all the same.
PAIRSLICE_API std::vector<double> model_latency(const std::string& backend, const std::string& curve,
                                                const std::vector<unsigned>& threads);

}  // namespace pairslice
