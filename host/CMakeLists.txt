# A part links only those above it, and tools/check_includes.py holds its sources to the same order.
add_part(util)
target_link_libraries(pairslice_util
  PUBLIC pairslice_curve Threads::Threads PRIVATE fmt::fmt OpenSSL::Crypto simdjson::simdjson)

add_part(io)
target_link_libraries(pairslice_io PUBLIC pairslice_util PRIVATE fmt::fmt simdjson::simdjson ZLIB::ZLIB zstd)

set(cuda backend/device/cuda.cpp backend/device/cuda_driver.cpp)
set(opencl backend/device/opencl.cpp backend/device/opencl_loader.cpp backend/device/opencl_program.cpp)
add_part(backend EXCLUDE ${cuda} ${opencl})
target_link_libraries(pairslice_backend
  PUBLIC pairslice_util PRIVATE pairslice_kernels pairslice_device_kernels fmt::fmt ${CMAKE_DL_LIBS})

add_part(runtime)
target_compile_definitions(pairslice_runtime PRIVATE PAIRSLICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairslice_runtime PUBLIC pairslice_backend PRIVATE fmt::fmt)

add_part(algebra)
target_link_libraries(pairslice_algebra PUBLIC pairslice_runtime PRIVATE fmt::fmt)

add_part(pipeline)
target_link_libraries(pairslice_pipeline PUBLIC pairslice_io pairslice_runtime PRIVATE fmt::fmt)

add_part(jobs)
target_link_libraries(pairslice_jobs PUBLIC pairslice_algebra pairslice_pipeline PRIVATE fmt::fmt simdjson::simdjson)

set(setup ${CMAKE_CURRENT_SOURCE_DIR}/jobs/kzg/mainnet_setup.bin)
set_source_files_properties(jobs/kzg/mainnet_setup.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS PAIRSLICE_MAINNET_SETUP="${setup}" OBJECT_DEPENDS ${setup})

add_part(api)
target_compile_definitions(pairslice_api PRIVATE PAIRSLICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairslice_api PUBLIC pairslice_jobs PRIVATE fmt::fmt)
# A program that has this project as a subdirectory links the whole engine by this name.
add_library(pairslice_host ALIAS pairslice_api)

# The command has this, and the installed libraries do not.
add_part(rho)
target_link_libraries(pairslice_rho
  PUBLIC pairslice_pipeline
  PRIVATE pairslice_kernels pairslice_device_kernels fmt::fmt OpenSSL::Crypto simdjson::simdjson ZLIB::ZLIB)

# Turning the simulation on or off recompiles this one file.
set_property(SOURCE backend/rtl/backend.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
if(PAIRSLICE_RTL)
  set_property(SOURCE backend/rtl/backend.cpp PROPERTY COMPILE_DEFINITIONS PAIRSLICE_RTL)
  target_link_libraries(pairslice_backend PRIVATE pairslice_processor306)
endif()

# Only headers are needed: the drivers are opened at run time.
set(absent SOURCE backend/device/absent.cpp APPEND PROPERTY COMPILE_DEFINITIONS)
if(PAIRSLICE_NO_CUDA)
  set_property(${absent} PAIRSLICE_NO_CUDA="${PAIRSLICE_NO_CUDA}")
else()
  target_sources(pairslice_backend PRIVATE ${cuda})
  target_include_directories(pairslice_backend SYSTEM PRIVATE ${PAIRSLICE_CUDA_INCLUDE})
  string(REPLACE sm_ "" cubins "${PAIRSLICE_CUBINS}")
  string(REPLACE ";" , cubins "${cubins}")
  set_property(SOURCE backend/device/cuda.cpp PROPERTY COMPILE_DEFINITIONS
    PAIRSLICE_PTX_ARCHITECTURE=${PAIRSLICE_PTX_ARCHITECTURE} PAIRSLICE_CUBINS=${cubins}
    PAIRSLICE_CLMAD_ARCHITECTURE=${PAIRSLICE_CLMAD_ARCHITECTURE} PAIRSLICE_CLMAD_TOOLKIT=${PAIRSLICE_CLMAD_TOOLKIT})
endif()
if(PAIRSLICE_NO_OPENCL)
  set_property(${absent} PAIRSLICE_NO_OPENCL="${PAIRSLICE_NO_OPENCL}")
else()
  target_sources(pairslice_backend PRIVATE ${opencl})
  target_include_directories(pairslice_backend SYSTEM PRIVATE ${PAIRSLICE_OPENCL_INCLUDE})
endif()
