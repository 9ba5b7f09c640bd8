add_library(pairslice_core STATIC
  curve.cpp optimize.cpp probe.cpp program.cpp recorder.cpp recording.cpp slots.cpp
  bls/codec.cpp bls/curve.cpp bls/tower.cpp prime/element.cpp prime/ledger.cpp prime/power.cpp
  ss2/codec.cpp ss2/curve.cpp ss2/scalars.cpp ss3/codec.cpp ss3/curve.cpp ss3/scalars.cpp)
