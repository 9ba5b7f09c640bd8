#include "python/native/without_gil.hpp"

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

#include "core/ir/lasting.hpp"

namespace nb = nanobind;

namespace pairslice::python {
namespace {

// The GIL guards this. A forked child has none of the calls that its parent counted.
struct Calls {
  unsigned forks = 0;
  std::size_t running = 0;
  std::thread::id exiting;  // the thread that runs the exit handlers, which may go on calling
};

Calls& calls() {
  static Calls all;
  if (all.forks != core::fork_count()) all = {.forks = core::fork_count()};
  return all;
}

void end_if_exiting() {
  if (calls().exiting == std::thread::id() || calls().exiting == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw nb::python_error();
}

}  // namespace

WithoutGil::WithoutGil() {
  end_if_exiting();
  ++calls().running;
  saved_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  PyEval_RestoreThread(saved_);
  --calls().running;
}

void WithoutGil::heed() {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  end_if_exiting();
}

void WithoutGil::end_all() {
  calls().exiting = std::this_thread::get_id();
  while (calls().running != 0) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const nb::gil_scoped_release release;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace pairslice::python
