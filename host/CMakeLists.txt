add_library(pairslice_formats STATIC
  records.cpp
  formats/byte_source.cpp formats/csv_reader.cpp formats/csv_row.cpp formats/fields.cpp formats/hex.cpp
  formats/json_parser.cpp formats/json_reader.cpp formats/reader.cpp formats/schema.cpp formats/text.cpp
  formats/text_stream.cpp formats/writer.cpp)
target_link_libraries(pairslice_formats PRIVATE fmt::fmt simdjson::simdjson)

add_library(pairslice_host STATIC
  cpu.cpp cpu_backend.cpp crypto.cpp diagnostics.cpp engine.cpp measure.cpp planner.cpp rate_cache.cpp
  registry.cpp runner.cpp scheduler.cpp staging.cpp thread_pool.cpp
  jobs/batch.cpp jobs/pairings.cpp jobs/sample.cpp jobs/signing.cpp jobs/task.cpp jobs/validate.cpp
  jobs/verify.cpp)
target_compile_definitions(pairslice_host PRIVATE PAIRSLICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairslice_host
  PUBLIC pairslice_core pairslice_formats Threads::Threads
  PRIVATE pairslice_kernels fmt::fmt OpenSSL::Crypto)
