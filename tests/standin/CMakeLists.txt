foreach(field IN LISTS PAIRSLICE_DEVICE_KERNELS PAIRSLICE_CLMAD_KERNELS)
  add_custom_command(OUTPUT ${field}.cpp
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/translate_ptx.py
      ${PROJECT_BINARY_DIR}/generated/cuda/${field}.ptx ${field}.cpp
    DEPENDS translate_ptx.py pairslice_device_kernels VERBATIM)
  list(APPEND translated ${CMAKE_CURRENT_BINARY_DIR}/${field}.cpp)
endforeach()

add_library(standin SHARED driver.cpp gpu.cpp machine.cpp replay.cpp ${translated})
set_target_properties(standin PROPERTIES CXX_VISIBILITY_PRESET default)
target_include_directories(standin SYSTEM PRIVATE ${PAIRSLICE_CUDA_INCLUDE})
target_compile_definitions(standin PRIVATE STANDIN_FATBINS="${PROJECT_BINARY_DIR}/generated/cuda")
# The kernels check their own accesses, and are too slow to test under a sanitizer.
set_source_files_properties(${translated} machine.cpp PROPERTIES COMPILE_OPTIONS "-O2;-g0;-w;-fno-strict-aliasing;-fno-sanitize=all")
