add_library(pairslice_kernels STATIC scalar/gf2m1223.cpp scalar/gf3m509.cpp scalar/prime.cpp scalar/kernel.cpp)
target_compile_options(pairslice_kernels PRIVATE -O3)

# Kernels are optimised in every build type: unoptimised, their circuits are too slow to test.
add_library(kernel_options INTERFACE)
target_include_directories(kernel_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR})
target_compile_options(kernel_options INTERFACE -O2 -g0)

# Builds one object with its own FLAGS, which exports constant entry tables and nothing else.
function(add_kernel name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  add_library(kernel_${name} OBJECT ${arg_SOURCES})
  target_link_libraries(kernel_${name} PRIVATE kernel_options)
  target_compile_options(kernel_${name} PRIVATE ${arg_FLAGS})
  target_sources(pairslice_kernels PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
  set_property(GLOBAL APPEND PROPERTY PAIRSLICE_KERNEL_OBJECTS $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

# Generates each field's circuits, from its own options and those in MACHINE.
function(add_bitsliced_kernel name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "Gf2m41;Gf2m83;Gf2m131;MACHINE;FLAGS")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${name})
  set(arg_Gf3m509 --planes 2)
  list(APPEND arg_Gf2m41 --normal 41)
  list(APPEND arg_Gf2m83 --normal 83)
  list(APPEND arg_Gf2m131 --normal 131 --polynomial 131 13 2 1 0)
  foreach(field Gf2m1223 Gf3m509 Gf2m41 Gf2m83 Gf2m131)
    string(TOLOWER ${field} stem)
    set(header ${PROJECT_BINARY_DIR}/generated/${name}/${stem}_circuits.hpp)
    add_custom_command(OUTPUT ${header}
      COMMAND generate_circuits --name ${field}Circuits --output ${header} ${arg_${field}} ${arg_MACHINE}
      DEPENDS generate_circuits VERBATIM)
    list(APPEND headers ${header})
  endforeach()
  add_kernel(${name} SOURCES ${name}/kernel.cpp ${headers} FLAGS ${arg_FLAGS})
endfunction()

# A leaf must stay in the decoded-instruction cache, even when a sibling thread takes half of it; with two-input logic on
# x86, only the smaller ones do.
set(rho_small_leaves Gf2m41 --leaf 21 --stages 1 Gf2m83 --leaf 21 --stages 2 Gf2m131 --leaf 17 --stages 3)
set(rho_large_leaves Gf2m41 --leaf 21 --stages 1 Gf2m83 --leaf 21 --stages 2 Gf2m131 --leaf 33 --stages 2)
set(rho_ternary_leaves Gf2m41 --leaf 21 --stages 1 --schoolbook 11 Gf2m83 --leaf 21 --stages 2 --schoolbook 11
  Gf2m131 --leaf 33 --stages 2 --schoolbook 9)
if(PAIRSLICE_X86)
  add_bitsliced_kernel(portable ${rho_small_leaves})
  add_bitsliced_kernel(avx2 ${rho_small_leaves} FLAGS -mavx2)
  add_bitsliced_kernel(avx512 ${rho_ternary_leaves} MACHINE --registers 32 --ternary FLAGS -mavx512f)
  add_kernel(avx2_limbs SOURCES avx2/prime.cpp FLAGS -mavx2)
  add_kernel(avx2_doubles SOURCES avx2/doubles.cpp FLAGS -mavx2 -mfma -ffp-contract=off)
  add_kernel(avx512_limbs SOURCES avx512/prime.cpp FLAGS -mavx512f -mavx512dq -mavx512ifma)
  add_kernel(sha_ni SOURCES sha256/sha_ni.cpp FLAGS -msha -mssse3)
  add_kernel(sha_avx2 SOURCES sha256/lanes.cpp FLAGS -mavx2)
  add_kernel(sha_avx512 SOURCES sha256/lanes.cpp FLAGS -mavx512f)
  add_kernel(clmul SOURCES clmul/x86.cpp FLAGS -mpclmul -mssse3)
  add_kernel(vpclmul256 SOURCES vpclmul/256.cpp FLAGS -mvpclmulqdq -mpclmul -mavx2)
  add_kernel(vpclmul512 SOURCES vpclmul/512.cpp FLAGS -mvpclmulqdq -mpclmul -mavx512f -mavx512bw -mgfni)
else()
  add_bitsliced_kernel(portable ${rho_large_leaves} MACHINE --registers 32 --memory-operands false)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    add_kernel(clmul SOURCES clmul/aarch64.cpp FLAGS -march=armv8-a+crypto)
  endif()
endif()
add_kernel(sha_portable SOURCES sha256/lanes.cpp)
add_kernel(portable_limbs SOURCES portable/prime.cpp)

add_subdirectory(device)
if(PAIRSLICE_RTL)
  add_subdirectory(rtl)
endif()
