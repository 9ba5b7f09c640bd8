add_library(pairslice_formats STATIC
  records.cpp
  formats/byte_source.cpp formats/chain_info.cpp formats/key_reader.cpp
  formats/decompressor.cpp formats/file_piece.cpp formats/csv_reader.cpp formats/csv_row.cpp formats/fields.cpp formats/hex.cpp
  formats/json_object.cpp formats/json_parser.cpp formats/json_reader.cpp formats/reader.cpp formats/schema.cpp formats/text.cpp
  formats/text_stream.cpp formats/writer.cpp)
target_link_libraries(pairslice_formats PRIVATE fmt::fmt simdjson::simdjson ZLIB::ZLIB zstd)

add_library(pairslice_host STATIC
  cache_file.cpp cpu.cpp cpu_backend.cpp cpu_backends.cpp cpu_planner.cpp crypto.cpp diagnostics.cpp engine.cpp
  latency_model.cpp measure.cpp miller_split.cpp planner.cpp rate_cache.cpp registry.cpp runner.cpp scheduler.cpp staging.cpp
  files.cpp networks.cpp team.cpp thread_pool.cpp waker.cpp
  arrays/c_api.cpp arrays/columns.cpp
  device/absent.cpp device/device_backend.cpp device/encoding.cpp device/executor.cpp device/known_answers.cpp
  device/library.cpp device/pace.cpp device/patience.cpp device/trial.cpp
  jobs/batch.cpp jobs/pairings.cpp jobs/sample.cpp jobs/signing.cpp jobs/task.cpp jobs/validate.cpp
  jobs/beacons.cpp jobs/claims.cpp jobs/deposits.cpp jobs/equations.cpp jobs/key_table.cpp jobs/msm.cpp
  jobs/precompile.cpp jobs/scheme.cpp jobs/shape.cpp jobs/verify.cpp jobs/verify_supersingular.cpp)
target_compile_definitions(pairslice_host PRIVATE PAIRSLICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairslice_host
  PUBLIC pairslice_core pairslice_formats Threads::Threads
  PRIVATE pairslice_kernels pairslice_device_kernels fmt::fmt OpenSSL::Crypto ${CMAKE_DL_LIBS})

# The command has this, and the installed libraries do not.
add_library(pairslice_rho STATIC
  rho/challenge.cpp rho/collider.cpp rho/cpu_walker.cpp rho/curve.cpp rho/device_walker.cpp rho/errands.cpp
  rho/field.cpp rho/hunter.cpp rho/index.cpp rho/integer.cpp rho/measure.cpp rho/methods.cpp rho/plan.cpp
  rho/program.cpp rho/search.cpp rho/slot_walker.cpp rho/store.cpp rho/walker.cpp)
target_link_libraries(pairslice_rho
  PUBLIC pairslice_host
  PRIVATE pairslice_kernels pairslice_device_kernels fmt::fmt OpenSSL::Crypto simdjson::simdjson ZLIB::ZLIB)

# Only headers are needed: the drivers are opened at run time.
if(PAIRSLICE_NO_CUDA)
  set_property(SOURCE device/absent.cpp APPEND PROPERTY COMPILE_DEFINITIONS PAIRSLICE_NO_CUDA="${PAIRSLICE_NO_CUDA}")
else()
  target_sources(pairslice_host PRIVATE device/cuda.cpp device/cuda_driver.cpp)
  target_include_directories(pairslice_host SYSTEM PRIVATE ${PAIRSLICE_CUDA_INCLUDE})
  set_property(SOURCE device/cuda.cpp PROPERTY COMPILE_DEFINITIONS PAIRSLICE_PTX_ARCHITECTURE=${PAIRSLICE_PTX_ARCHITECTURE})
endif()
if(PAIRSLICE_NO_OPENCL)
  set_property(SOURCE device/absent.cpp APPEND PROPERTY COMPILE_DEFINITIONS PAIRSLICE_NO_OPENCL="${PAIRSLICE_NO_OPENCL}")
else()
  target_sources(pairslice_host PRIVATE device/opencl.cpp device/opencl_loader.cpp device/opencl_program.cpp)
  target_include_directories(pairslice_host SYSTEM PRIVATE ${PAIRSLICE_OPENCL_INCLUDE})
endif()
