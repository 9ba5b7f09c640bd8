add_library(pairslice_generator STATIC
  generator/bases.cpp generator/binary_transform.cpp generator/circuit.cpp generator/descent.cpp
  generator/device_header.cpp generator/emit.cpp generator/karatsuba.cpp generator/karatsuba_header.cpp
  generator/library.cpp generator/linear_maps.cpp generator/matrix.cpp generator/prime_header.cpp
  generator/planes.cpp generator/schedule.cpp generator/simulate.cpp generator/small_field.cpp
  generator/sums.cpp generator/ternary_transform.cpp generator/transform_header.cpp generator/verify.cpp)
target_link_libraries(pairslice_generator PUBLIC fmt::fmt)
compile_as_unit(pairslice_generator)
set_source_files_properties(generator/ternary_transform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# When cross-compiling, this runs through CMAKE_CROSSCOMPILING_EMULATOR.
add_executable(generate_circuits generator/main.cpp)
target_link_libraries(generate_circuits PRIVATE pairslice_generator CLI11::CLI11)
# It only reads options, and every kernel waits for it.
target_compile_options(generate_circuits PRIVATE -O0)
