add_library(fuzz_targets STATIC fuzz/targets.cpp fuzz/beacon_target.cpp fuzz/proof_targets.cpp
  support/reference.cpp support/ternary.cpp)
target_link_libraries(fuzz_targets PUBLIC pairslice_host pairslice_rho PRIVATE OpenSSL::Crypto simdjson::simdjson)

if(PAIRSLICE_FUZZ)
  set(PAIRSLICE_FUZZ_SECONDS 60 CACHE STRING "How long CTest runs each fuzzer")
  add_custom_target(fuzzers)
  # Each fuzzer, and the length of its longest input.
  foreach(pair reader:600 point:600 ternary_point:600 bls_point:600 bn_point:600 challenge:600
      beacon:8000 groth16:8000 kzg:8000)
    string(REGEX MATCH "(.*):(.*)" pair ${pair})
    set(name ${CMAKE_MATCH_1})
    add_executable(fuzz_${name} fuzz/main.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE PAIRSLICE_FUZZ_TARGET=fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/corpus/${name})
    add_test(NAME Fuzz.${name} COMMAND fuzz_${name} -max_total_time=${PAIRSLICE_FUZZ_SECONDS} -max_len=${CMAKE_MATCH_2}
      -verbosity=0 -print_final_stats=1 -artifact_prefix=${PROJECT_BINARY_DIR}/${name}-
      ${PROJECT_BINARY_DIR}/corpus/${name} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/${name})
  endforeach()
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_data STATIC support/data.cpp)
target_compile_definitions(test_data PUBLIC PAIRSLICE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_data PUBLIC pairslice_host GTest::gmock_main GTest::gmock GTest::gtest PRIVATE simdjson::simdjson)

include(emulators.cmake)

# The folders mirror those of the sources.
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  bitslice/*_test.cpp core/*_test.cpp fuzz/*_test.cpp host/*_test.cpp kernels/*_test.cpp)
# The tests of the threads are a program of their own, which CI also builds under ThreadSanitizer.
file(GLOB pipeline_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  host/pipeline/*_test.cpp host/runtime/sharing_test.cpp host/util/thread_pool_test.cpp)
list(REMOVE_ITEM unit_sources host/jobs/blst_test.cpp host/backend/cuda_test.cpp ${pipeline_sources})

add_library(test_backends STATIC support/backends.cpp)
target_link_libraries(test_backends PUBLIC test_data emulators)
add_executable(pipeline_tests ${pipeline_sources})
target_link_libraries(pipeline_tests PRIVATE test_backends)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE test_backends fuzz_targets pairslice_generator fmt::fmt ZLIB::ZLIB zstd)
set(PAIRSLICE_PUBLIC_DATA ${PROJECT_SOURCE_DIR}/../shared/public CACHE PATH "Other projects' test data, if present")
set_property(SOURCE host/jobs/bls_public_test.cpp core/curve/bn254_test.cpp cli/beacon_test.cpp cli/inputs_test.cpp
  host/jobs/proofs_test.cpp cli/public_proofs_test.cpp
  PROPERTY COMPILE_DEFINITIONS PAIRSLICE_PUBLIC_DATA="${PAIRSLICE_PUBLIC_DATA}")
if(TARGET blst)
  target_sources(unit_tests PRIVATE host/jobs/blst_test.cpp)
  target_link_libraries(unit_tests PRIVATE blst)
endif()
if(TARGET standin)
  target_sources(unit_tests PRIVATE host/backend/cuda_test.cpp)
  target_link_libraries(unit_tests PRIVATE standin)
endif()

if(PAIRSLICE_X86)
  list(APPEND objects $<TARGET_OBJECTS:kernel_avx2_doubles>
    $<TARGET_OBJECTS:kernel_sha_ni> $<TARGET_OBJECTS:kernel_sha_avx2> $<TARGET_OBJECTS:kernel_sha_avx512>)
  # The same kernel sources and circuits, built for the baseline ISA against tests/models.
  foreach(pair avx2:avx2/kernel avx512:avx512/kernel clmul:clmul/x86 vpclmul256:vpclmul/256 vpclmul512:vpclmul/512
      avx2_limbs:avx2/prime avx512_limbs:avx512/prime)
    string(REGEX MATCH "(.*):(.*)" pair ${pair})
    set(name ${CMAKE_MATCH_1})
    list(APPEND objects $<TARGET_OBJECTS:kernel_${name}>)
    add_library(model_${name} OBJECT ${PROJECT_SOURCE_DIR}/kernels/${CMAKE_MATCH_2}.cpp)
    add_dependencies(model_${name} kernel_${name})
    target_include_directories(model_${name} PRIVATE models)
    target_link_libraries(model_${name} PRIVATE kernel_options)
    target_compile_definitions(model_${name} PRIVATE PAIRSLICE_ISA_MODEL
      kGf2m1223=kGf2m1223Model kGf3m509=kGf3m509Model kPrime=kPrimeModel kRho=kRhoModel)
    target_compile_options(model_${name} PRIVATE -Wno-psabi)
    target_link_libraries(test_backends PRIVATE model_${name})
  endforeach()
  if(NOT PAIRSLICE_SANITIZE)
    add_test(NAME Isa.NothingLeaks COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
      "-DOBJECTS=${objects}"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/isa_symbols.cmake)
  endif()
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
if(PAIRSLICE_RTL)
  list(FILTER cli_sources EXCLUDE REGEX without_rtl_test)
  add_subdirectory(rtl)
endif()
add_executable(cli_tests ${cli_sources})
add_dependencies(cli_tests pairslice)
target_compile_definitions(cli_tests PRIVATE PAIRSLICE_COMMAND="$<TARGET_FILE:pairslice>")
if(PAIRSLICE_SANITIZE)
  target_compile_definitions(cli_tests PRIVATE PAIRSLICE_SANITIZED)
endif()
target_link_libraries(cli_tests PRIVATE test_data emulators ZLIB::ZLIB)

# These take longer to compile than to run.
target_compile_options(unit_tests PRIVATE -O1)
target_compile_options(test_backends PRIVATE -O1)
target_compile_options(pipeline_tests PRIVATE -O0)
target_compile_options(cli_tests PRIVATE -O0)

foreach(program unit_tests pipeline_tests cli_tests)
  gtest_discover_tests(${program} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/labels.cmake)
