cmake_minimum_required(VERSION 3.21)
project(pairslice VERSION 0.1.0 LANGUAGES C CXX)

option(PAIRSLICE_TESTS "Build the tests" ON)
option(PAIRSLICE_WERROR "Treat compiler warnings as errors" OFF)
option(PAIRSLICE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(PAIRSLICE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/options.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
include(cmake/devices.cmake)
include(cmake/blst.cmake)

add_subdirectory(core)
add_subdirectory(bitslice)
add_subdirectory(kernels)
add_subdirectory(host)
add_subdirectory(tools)

if(PAIRSLICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
