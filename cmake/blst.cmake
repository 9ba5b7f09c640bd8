# blst is a peer for tests and benchmarks alone. `tools/setup.sh peers` puts conda-forge's build in build/peers.
if(NOT CMAKE_CROSSCOMPILING)
  find_path(PAIRSLICE_BLST_INCLUDE blst.h HINTS ${PROJECT_SOURCE_DIR}/build/peers/include)
  find_library(PAIRSLICE_BLST_LIBRARY blst HINTS ${PROJECT_SOURCE_DIR}/build/peers/lib)
endif()
if(PAIRSLICE_BLST_INCLUDE AND PAIRSLICE_BLST_LIBRARY)
  add_library(blst SHARED IMPORTED)
  set_target_properties(blst PROPERTIES
    IMPORTED_LOCATION ${PAIRSLICE_BLST_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${PAIRSLICE_BLST_INCLUDE})
else()
  message(STATUS "blst was not found: the tests and baselines that use it are left out")
endif()
