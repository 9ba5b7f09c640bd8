# The one device source, as an OpenCL program and as a CUDA fat binary, both embedded by entry.cpp.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/device ${generated}/opencl ${generated}/cuda)
set(includes -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR})
file(GLOB headers CONFIGURE_DEPENDS *.h ../opencl/*.h ../cuda/*.cuh)

set(circuits ${generated}/device/gf2m1223_circuits.h)
add_custom_command(OUTPUT ${circuits}
  COMMAND generate_circuits --device --leaf 39 --schoolbook 10 --stages 4 --output ${circuits}
  DEPENDS generate_circuits VERBATIM)

# The preprocessor joins the files into one text.
set(source ${PROJECT_SOURCE_DIR}/kernels/opencl/gf2m1223.cl)
set(embedded ${generated}/opencl/gf2m1223.cl)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_C_COMPILER} -E -P -undef -nostdinc -x c ${includes} ${source} -o ${embedded}
  DEPENDS ${source} ${headers} ${circuits} VERBATIM)
set(definitions PAIRSLICE_OPENCL_SOURCES="${generated}/opencl")

# Every cubin is assembled from the one PTX, which is what the tests run. Line information lets compute-sanitizer
# and tools/gpu/model.py name the source of an instruction.
if(NOT PAIRSLICE_NO_CUDA)
  set(source ${PROJECT_SOURCE_DIR}/kernels/cuda/gf2m1223.cu)
  set(ptx ${generated}/cuda/gf2m1223.ptx)
  set(fatbin ${generated}/cuda/gf2m1223.fatbin)
  set(virtual compute_${PAIRSLICE_PTX_ARCHITECTURE})
  string(JOIN , targets ${PAIRSLICE_CUBINS} ${virtual})
  # nvcc only preprocesses with the host's compiler, so any version will do.
  set(nvcc ${PAIRSLICE_NVCC} -allow-unsupported-compiler -lineinfo)
  if(PAIRSLICE_WERROR)
    list(APPEND nvcc -Werror all-warnings)
  endif()
  add_custom_command(OUTPUT ${ptx} ${fatbin}
    COMMAND ${nvcc} -std=c++17 ${includes} -arch=${virtual} -ptx ${source} -o ${ptx}
    COMMAND ${nvcc} -arch=${virtual} -code=${targets} -fatbin ${ptx} -o ${fatbin}
    DEPENDS ${source} ${headers} ${circuits} VERBATIM)
  list(APPEND embedded ${fatbin})
  list(APPEND definitions PAIRSLICE_CUDA_IMAGES="${generated}/cuda")
endif()

add_library(pairslice_device_kernels STATIC entry.cpp ${embedded})
target_compile_definitions(pairslice_device_kernels PRIVATE ${definitions})
set_source_files_properties(entry.cpp PROPERTIES OBJECT_DEPENDS "${embedded}")
