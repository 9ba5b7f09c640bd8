add_executable(pairslice
  cli/bench/charts.cpp cli/bench/command.cpp cli/bench/compare.cpp cli/bench/experiments.cpp cli/bench/json.cpp
  cli/bench/page.cpp cli/bench/tables.cpp
  cli/resume/checkpoint.cpp cli/resume/identity.cpp cli/resume/resumable.cpp
  cli/rho/bench.cpp cli/rho/solve.cpp cli/rho/walk.cpp
  cli/completions.cpp cli/man_page.cpp cli/outline.cpp cli/printer.cpp
  cli/devices.cpp cli/known_answers.cpp cli/main.cpp cli/output.cpp cli/process.cpp
  cli/progress.cpp cli/records.cpp cli/report.cpp cli/selftest.cpp cli/setting.cpp cli/sources.cpp
  cli/stream.cpp cli/tally.cpp)
target_link_libraries(pairslice PRIVATE pairslice_rho CLI11::CLI11 fmt::fmt simdjson::simdjson)

add_executable(eta_openssl baselines/eta_openssl.c)
target_compile_options(eta_openssl PRIVATE -O2)
target_link_libraries(eta_openssl PRIVATE OpenSSL::Crypto)

if(TARGET blst)
  foreach(name bls_blst bls_blst_msm)
    add_executable(${name} baselines/${name}.c)
    target_compile_options(${name} PRIVATE -O2)
    target_link_libraries(${name} PRIVATE blst)
  endforeach()
endif()

add_executable(census gpu/census.cpp)
target_link_libraries(census PRIVATE pairslice_core fmt::fmt)
