# The libraries that every build needs. All that are missing are named at once.
find_package(CLI11 QUIET)
find_package(fmt QUIET)
find_package(nlohmann_json QUIET)
find_package(OpenSSL QUIET COMPONENTS Crypto)
find_package(simdjson QUIET)
find_package(ZLIB QUIET)
find_package(Threads REQUIRED)

# Not every distribution has zstd's CMake package.
find_path(PAIRSLICE_ZSTD_INCLUDE zstd.h)
find_library(PAIRSLICE_ZSTD_LIBRARY zstd)
if(PAIRSLICE_ZSTD_INCLUDE AND PAIRSLICE_ZSTD_LIBRARY)
  add_library(zstd UNKNOWN IMPORTED)
  set_target_properties(zstd PROPERTIES
    IMPORTED_LOCATION ${PAIRSLICE_ZSTD_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${PAIRSLICE_ZSTD_INCLUDE})
endif()

set(targets CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto simdjson::simdjson ZLIB::ZLIB zstd)
set(packages libcli11-dev libfmt-dev nlohmann-json3-dev libssl-dev libsimdjson-dev zlib1g-dev libzstd-dev)
set(missing "")
foreach(target package IN ZIP_LISTS targets packages)
  if(NOT TARGET ${target})
    string(APPEND missing " ${package}")
  endif()
endforeach()
if(missing)
  message(FATAL_ERROR "Libraries are missing. On Debian or Ubuntu, run:\n  sudo apt-get install${missing}")
endif()
