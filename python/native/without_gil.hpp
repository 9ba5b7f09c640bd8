// Releases the GIL in a way that is safe while Python exits. From some point on, Python ends a daemon thread
// that asks for the GIL by unwinding its stack, which aborts the process inside a destructor.
#pragma once

#include <Python.h>

namespace pairslice::python {

class WithoutGil {
 public:
  // Raises SystemExit on a daemon thread once end_all() has begun.
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

  // Takes the GIL for a moment. Throws if a signal's handler raises, or if this thread must end.
  static void heed();
  // For atexit: interrupts the other threads' calls, and waits until they have the GIL again.
  static void end_all();

 private:
  PyThreadState* saved_;
};

}  // namespace pairslice::python
