add_library(fuzz_targets STATIC fuzz/targets.cpp support/reference.cpp support/ternary.cpp)
target_link_libraries(fuzz_targets PUBLIC pairslice_host pairslice_rho PRIVATE OpenSSL::Crypto simdjson::simdjson)

if(PAIRSLICE_FUZZ)
  foreach(name reader point ternary_point bls_point challenge)
    add_executable(fuzz_${name} fuzz/main.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE PAIRSLICE_FUZZ_TARGET=fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_data STATIC support/data.cpp)
target_compile_definitions(test_data PUBLIC PAIRSLICE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_data PUBLIC pairslice_formats GTest::gmock_main GTest::gmock GTest::gtest PRIVATE simdjson::simdjson)

include(emulators.cmake)

add_executable(unit_tests
  support/backends.cpp
  unit/archive_test.cpp unit/c_api_test.cpp unit/piece_test.cpp
  unit/bls_batch_test.cpp unit/bls_curve_test.cpp unit/bls_faults_test.cpp unit/bls_public_test.cpp
  unit/bls_reader_test.cpp unit/prime_field_test.cpp
  unit/corpus_test.cpp unit/crypto_test.cpp unit/curve_test.cpp unit/field_test.cpp unit/generator_test.cpp
  unit/jobs_test.cpp unit/latency_test.cpp unit/reader_test.cpp unit/recorder_test.cpp unit/scheduler_test.cpp
  unit/rho_curve_test.cpp unit/rho_search_test.cpp unit/rho_walker_test.cpp
  unit/ternary_curve_test.cpp unit/ternary_field_test.cpp unit/writer_test.cpp
  device/pace_test.cpp device/primitives_test.cpp device/sharing_test.cpp)
target_link_libraries(unit_tests PRIVATE test_data emulators fuzz_targets pairslice_generator ZLIB::ZLIB zstd)
set(PAIRSLICE_PUBLIC_DATA ${PROJECT_SOURCE_DIR}/../shared/public CACHE PATH "Other projects' test data, if present")
set_property(SOURCE unit/bls_public_test.cpp PROPERTY COMPILE_DEFINITIONS PAIRSLICE_PUBLIC_DATA="${PAIRSLICE_PUBLIC_DATA}")
if(TARGET blst)
  target_sources(unit_tests PRIVATE unit/blst_test.cpp)
  target_link_libraries(unit_tests PRIVATE blst)
endif()
if(TARGET standin)
  target_sources(unit_tests PRIVATE device/cuda_test.cpp)
  target_link_libraries(unit_tests PRIVATE standin)
endif()

if(PAIRSLICE_X86)
  # The same kernel sources and circuits, built for the baseline ISA against tests/models.
  foreach(pair avx2:avx2/kernel avx512:avx512/kernel clmul:clmul/x86 vpclmul256:vpclmul/256 vpclmul512:vpclmul/512
      avx2_limbs:avx2/gfp381 avx512_limbs:avx512/gfp381)
    string(REGEX MATCH "(.*):(.*)" pair ${pair})
    set(name ${CMAKE_MATCH_1})
    list(APPEND objects $<TARGET_OBJECTS:kernel_${name}>)
    add_library(model_${name} OBJECT ${PROJECT_SOURCE_DIR}/kernels/${CMAKE_MATCH_2}.cpp)
    add_dependencies(model_${name} kernel_${name})
    target_include_directories(model_${name} PRIVATE models)
    target_link_libraries(model_${name} PRIVATE kernel_options)
    target_compile_definitions(model_${name} PRIVATE PAIRSLICE_ISA_MODEL
      kGf2m1223=kGf2m1223Model kGf3m509=kGf3m509Model kGfp381=kGfp381Model kRho=kRhoModel)
    target_compile_options(model_${name} PRIVATE -Wno-psabi)
    target_link_libraries(unit_tests PRIVATE model_${name})
  endforeach()
  if(NOT PAIRSLICE_SANITIZE)
    add_test(NAME Isa.NothingLeaks COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
      "-DOBJECTS=${objects}"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/isa_symbols.cmake)
  endif()
endif()

add_executable(cli_tests
  cli/bench_test.cpp cli/bls_test.cpp cli/bulk_test.cpp cli/child.cpp cli/commands_test.cpp cli/devices_test.cpp
  cli/failures_test.cpp cli/rho_store_test.cpp cli/rho_test.cpp)
add_dependencies(cli_tests pairslice)
target_compile_definitions(cli_tests PRIVATE PAIRSLICE_COMMAND="$<TARGET_FILE:pairslice>")
if(PAIRSLICE_SANITIZE)
  target_compile_definitions(cli_tests PRIVATE PAIRSLICE_SANITIZED)
endif()
target_link_libraries(cli_tests PRIVATE test_data emulators ZLIB::ZLIB)

# These take longer to compile than to run.
target_compile_options(unit_tests PRIVATE -O1)
target_compile_options(cli_tests PRIVATE -O0)

gtest_discover_tests(unit_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(cli_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
