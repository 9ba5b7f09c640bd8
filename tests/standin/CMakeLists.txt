set(ptx ${PROJECT_BINARY_DIR}/generated/cuda/gf2m1223.ptx)
set(translated ${CMAKE_CURRENT_BINARY_DIR}/gf2m1223.cpp)
add_custom_command(OUTPUT ${translated}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/translate_ptx.py ${ptx} ${translated}
  DEPENDS translate_ptx.py pairslice_device_kernels VERBATIM)

add_library(standin SHARED driver.cpp gpu.cpp machine.cpp replay.cpp ${translated})
target_include_directories(standin SYSTEM PRIVATE ${PAIRSLICE_CUDA_INCLUDE})
target_compile_definitions(standin PRIVATE STANDIN_FATBIN="${PROJECT_BINARY_DIR}/generated/cuda/gf2m1223.fatbin")
# The kernel checks its own accesses, and is too slow to test under a sanitizer.
set_source_files_properties(${translated} PROPERTIES COMPILE_OPTIONS "-O2;-g0;-w;-fno-strict-aliasing;-fno-sanitize=all")
