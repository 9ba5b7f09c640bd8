cmake_minimum_required(VERSION 3.21)
project(pairslice VERSION 0.2.0 DESCRIPTION "A batch engine for cryptographic pairings" LANGUAGES C CXX)

option(PAIRSLICE_TESTS "Build the tests" ON)
option(PAIRSLICE_WERROR "Treat compiler warnings as errors" OFF)
option(PAIRSLICE_UNITY "Compile the sources of each part as one unit, which halves a full build" ON)
option(PAIRSLICE_RTL "Build the back end that simulates kernels/rtl (needs Verilator)" OFF)
option(PAIRSLICE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(PAIRSLICE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/parts.cmake)

include(cmake/dependencies.cmake)
include(cmake/devices.cmake)
include(cmake/blst.cmake)

add_subdirectory(core)
add_subdirectory(bitslice)
add_subdirectory(kernels)
add_subdirectory(host)
add_subdirectory(tools)

# scikit-build-core sets SKBUILD.
if(SKBUILD)
  add_subdirectory(python)
else()
  include(cmake/libraries.cmake)
  include(cmake/install.cmake)
endif()

if(PAIRSLICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
