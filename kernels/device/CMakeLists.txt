# Each field's device source, as an OpenCL program and as a CUDA fat binary, both embedded by entry.cpp.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/device ${generated}/opencl ${generated}/cuda)
set(includes -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR})
file(GLOB headers CONFIGURE_DEPENDS *.h ../opencl/*.h ../cuda/*.cuh)

set(gf2m1223_circuits --leaf 39 --schoolbook 10)
set(gf3m509_circuits --leaf 16 --planes 2 --threads 96)

foreach(field gf2m1223 gf3m509 gfp381)
  set(circuits "")
  if(${field}_circuits)
    set(circuits ${generated}/device/${field}_circuits.h)
    add_custom_command(OUTPUT ${circuits}
      COMMAND generate_circuits --device ${${field}_circuits} --stages 4 --output ${circuits}
      DEPENDS generate_circuits VERBATIM)
  endif()

  # The preprocessor joins the files into one text.
  set(source ${PROJECT_SOURCE_DIR}/kernels/opencl/${field}.cl)
  add_custom_command(OUTPUT ${generated}/opencl/${field}.cl
    COMMAND ${CMAKE_C_COMPILER} -E -P -undef -nostdinc -x c ${includes} ${source} -o ${generated}/opencl/${field}.cl
    DEPENDS ${source} ${headers} ${circuits} VERBATIM)
  list(APPEND embedded ${generated}/opencl/${field}.cl)
  if(PAIRSLICE_NO_CUDA)
    continue()
  endif()

  # Every cubin is assembled from the one PTX, which is what the tests run. Line information lets compute-sanitizer
  # and tools/gpu/model.py name the source of an instruction.
  set(source ${PROJECT_SOURCE_DIR}/kernels/cuda/${field}.cu)
  set(ptx ${generated}/cuda/${field}.ptx)
  set(fatbin ${generated}/cuda/${field}.fatbin)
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
endforeach()

add_library(pairslice_device_kernels STATIC entry.cpp ${embedded})
target_compile_definitions(pairslice_device_kernels PRIVATE PAIRSLICE_OPENCL_SOURCES="${generated}/opencl")
if(NOT PAIRSLICE_NO_CUDA)
  target_compile_definitions(pairslice_device_kernels PRIVATE PAIRSLICE_CUDA_IMAGES="${generated}/cuda")
endif()
set_source_files_properties(entry.cpp PROPERTIES OBJECT_DEPENDS "${embedded}")
