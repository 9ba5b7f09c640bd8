file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(pairslice ${command_sources})
target_link_libraries(pairslice PRIVATE
  pairslice_host pairslice_rho CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson)

# The command is three units: its options, its reports, and all else. Only the last runs for each record.
set_target_properties(pairslice PROPERTIES UNITY_BUILD ${PAIRSLICE_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS command_sources)
  set(group records)
  if(source MATCHES "/cli/(main|outline|completions|man_page)\\.cpp$")
    set(group options)
  elseif(source MATCHES "/cli/(bench/.*|rho/bench|devices)\\.cpp$")
    set(group reports)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_executable(eta_openssl baselines/eta_openssl.c)
target_compile_options(eta_openssl PRIVATE -O2)
target_link_libraries(eta_openssl PRIVATE OpenSSL::Crypto)

# The benchmark loads this after mcl, which has the symbols that it lacks.
add_library(groth16_mcl MODULE EXCLUDE_FROM_ALL baselines/groth16_mcl.c)
target_compile_options(groth16_mcl PRIVATE -O2)
set_target_properties(groth16_mcl PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} C_VISIBILITY_PRESET default)

if(TARGET blst)
  foreach(name bls_blst bls_blst_msm groth16_blst)
    add_executable(${name} baselines/${name}.c)
    target_compile_options(${name} PRIVATE -O2)
    target_link_libraries(${name} PRIVATE blst)
    add_dependencies(pairslice ${name})
  endforeach()
  add_executable(small_calls EXCLUDE_FROM_ALL bench/small_calls.c)
  target_compile_options(small_calls PRIVATE -O2)
  target_link_libraries(small_calls PRIVATE blst pairslice_host Threads::Threads)
  target_compile_definitions(pairslice PRIVATE PAIRSLICE_BLST_BASELINE="$<TARGET_FILE:bls_blst>")
endif()

add_executable(census EXCLUDE_FROM_ALL gpu/census/main.cpp gpu/census/counts.cpp gpu/census/posed_gpu.cpp)
target_link_libraries(census PRIVATE pairslice_host pairslice_device_kernels fmt::fmt nlohmann_json::nlohmann_json)

if(PAIRSLICE_RTL)
  add_executable(rtl_cycles EXCLUDE_FROM_ALL rtl/cycles.cpp)
  target_link_libraries(rtl_cycles PRIVATE
    pairslice_backend pairslice_processor153 pairslice_processor306 pairslice_processor612 nlohmann_json::nlohmann_json)
endif()
