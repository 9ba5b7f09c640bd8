add_library(pairslice_kernels STATIC scalar/field.cpp scalar/kernel.cpp)
target_compile_options(pairslice_kernels PRIVATE -O3)

# Kernels are optimised in every build type: unoptimised, their circuits are too slow to test.
add_library(kernel_options INTERFACE)
target_include_directories(kernel_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR})
target_compile_options(kernel_options INTERFACE -O2 -g0)

# Generates a back end's circuits from the options in CIRCUITS, and builds its kernel with FLAGS.
function(add_bitsliced_kernel name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "CIRCUITS;FLAGS")
  set(header ${PROJECT_BINARY_DIR}/generated/${name}/gf2m1223_circuits.hpp)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${header}
    COMMAND generate_circuits --name Gf2m1223Circuits --output ${header} ${arg_CIRCUITS}
    DEPENDS generate_circuits VERBATIM)

  add_library(kernel_${name} OBJECT ${name}/kernel.cpp ${header})
  target_link_libraries(kernel_${name} PRIVATE kernel_options)
  target_compile_options(kernel_${name} PRIVATE ${arg_FLAGS})
  target_sources(pairslice_kernels PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

# Each multiplies quarters of 312 = 39 * 8 or 320 = 20 * 16 coefficients. The leaf must stay in the decoded-instruction
# cache, even when a sibling thread takes half of it; with two-input logic on x86, only the smaller one does.
if(PAIRSLICE_X86)
  add_bitsliced_kernel(portable CIRCUITS --leaf 20 --stages 3 1)
  add_bitsliced_kernel(avx2 CIRCUITS --leaf 20 --stages 2 2 FLAGS -mavx2)
  add_bitsliced_kernel(avx512 CIRCUITS --leaf 39 --stages 3 --registers 32 --ternary --schoolbook 10 FLAGS -mavx512f)
else()
  add_bitsliced_kernel(portable CIRCUITS --leaf 39 --stages 3 --registers 32 --memory-operands false)
endif()

add_subdirectory(device)
