# Each field's device source, as an OpenCL program and as a CUDA fat binary, both embedded in the library.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/device ${generated}/opencl ${generated}/cuda)
set(includes -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR})
file(GLOB headers CONFIGURE_DEPENDS *.h ../opencl/*.h ../cuda/*.cuh ../rho/*.h)

set(gf2m1223_circuits --leaf 39 --stages 4 --schoolbook 10)
set(gf3m509_circuits --leaf 16 --stages 4 --planes 2 --threads 96)
set(rho41_circuits --normal 41 --leaf 21 --stages 1 --schoolbook 11 --threads 64)
set(rho83_circuits --normal 83 --leaf 21 --stages 2 --schoolbook 11 --threads 64)
set(rho131_circuits --normal 131 --leaf 33 --stages 2 --schoolbook 9 --threads 64)
set(each_prime "")
foreach(field IN LISTS PAIRSLICE_PRIME_FIELDS)
  set(${field}_circuits --prime ${field})
  string(APPEND each_prime " X(${field})")
endforeach()
file(CONFIGURE OUTPUT ${generated}/device/prime_fields.h CONTENT "#define PAIRSLICE_EACH_PRIME_FIELD(X)${each_prime}\n")

# Every cubin is assembled from the one PTX, which is what the tests run. Line information lets compute-sanitizer
# and tools/gpu/model.py name the source of an instruction. The remaining arguments are generated headers.
function(add_fat_binary name stem compiler architecture options)
  set(source ${PROJECT_SOURCE_DIR}/kernels/cuda/${stem}.cu)
  set(ptx ${generated}/cuda/${name}.ptx)
  set(fatbin ${generated}/cuda/${name}.fatbin)
  set(virtual compute_${architecture})
  set(targets ${virtual})
  foreach(cubin IN LISTS PAIRSLICE_CUBINS)
    string(REPLACE sm_ "" number ${cubin})
    if(number GREATER_EQUAL architecture)
      string(APPEND targets ,${cubin})
    endif()
  endforeach()
  # nvcc only preprocesses with the host's compiler, so any version will do.
  set(nvcc ${compiler} -allow-unsupported-compiler -lineinfo)
  if(PAIRSLICE_WERROR)
    list(APPEND nvcc -Werror all-warnings)
  endif()
  add_custom_command(OUTPUT ${ptx} ${fatbin}
    COMMAND ${nvcc} -std=c++17 ${options} -arch=${virtual} -ptx ${source} -o ${ptx}
    COMMAND ${nvcc} -arch=${virtual} -code=${targets} -fatbin ${ptx} -o ${fatbin}
    DEPENDS ${source} ${headers} ${ARGN} VERBATIM)
  set(embedded ${embedded} ${fatbin} PARENT_SCOPE)
endfunction()

foreach(field IN LISTS PAIRSLICE_DEVICE_KERNELS)
  string(REGEX REPLACE "^rho.*" rho stem ${field})
  if(field IN_LIST PAIRSLICE_PRIME_FIELDS)
    set(stem prime)
  endif()
  set(options ${includes} -DPAIRSLICE_KERNEL=run_${field} "-DPAIRSLICE_CIRCUITS=\"generated/device/${field}_circuits.h\"")
  set(circuits "")
  if(${field}_circuits)
    set(circuits ${generated}/device/${field}_circuits.h)
    add_custom_command(OUTPUT ${circuits}
      COMMAND generate_circuits --device ${${field}_circuits} --output ${circuits}
      DEPENDS generate_circuits VERBATIM)
  endif()

  # The preprocessor joins the files into one text.
  set(source ${PROJECT_SOURCE_DIR}/kernels/opencl/${stem}.cl)
  add_custom_command(OUTPUT ${generated}/opencl/${field}.cl
    COMMAND ${CMAKE_C_COMPILER} -E -P -undef -nostdinc -x c ${options} ${source} -o ${generated}/opencl/${field}.cl
    DEPENDS ${source} ${headers} ${circuits} VERBATIM)
  list(APPEND embedded ${generated}/opencl/${field}.cl)
  if(NOT PAIRSLICE_NO_CUDA)
    add_fat_binary(${field} ${stem} ${PAIRSLICE_NVCC} ${PAIRSLICE_PTX_ARCHITECTURE} "${options}" ${circuits})
  endif()
endforeach()
foreach(name IN LISTS PAIRSLICE_CLMAD_KERNELS)
  add_fat_binary(${name} ${name} ${PAIRSLICE_CLMAD_NVCC} ${PAIRSLICE_CLMAD_ARCHITECTURE} "${includes}")
endforeach()

add_library(pairslice_device_kernels STATIC entry.cpp rho_entry.cpp ${embedded})
target_compile_definitions(pairslice_device_kernels PRIVATE PAIRSLICE_OPENCL_SOURCES="${generated}/opencl")
if(NOT PAIRSLICE_NO_CUDA)
  target_compile_definitions(pairslice_device_kernels PRIVATE PAIRSLICE_CUDA_IMAGES="${generated}/cuda")
endif()
if(PAIRSLICE_CLMAD_KERNELS)
  target_compile_definitions(pairslice_device_kernels PRIVATE PAIRSLICE_HAS_CLMAD)
endif()
target_include_directories(pairslice_device_kernels SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
set_source_files_properties(entry.cpp rho_entry.cpp PROPERTIES OBJECT_DEPENDS "${embedded}")
