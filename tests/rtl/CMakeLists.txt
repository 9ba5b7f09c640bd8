function(add_rtl_tests name widths)
  add_executable(${name} ${ARGN})
  string(REGEX REPLACE "[0-9]+" "rtl::simulate<\\0>" simulations "${widths}")
  string(REPLACE ";" "," simulations "${simulations}")
  target_compile_definitions(${name} PRIVATE "PAIRSLICE_SIMULATIONS=${simulations}")
  target_compile_options(${name} PRIVATE -O0)
  list(TRANSFORM widths PREPEND pairslice_processor)
  target_link_libraries(${name} PRIVATE test_data ${widths})
endfunction()

add_rtl_tests(rtl_tests 306 command_test.cpp compiler_test.cpp port_test.cpp units_test.cpp ../cli/child.cpp)
add_dependencies(rtl_tests pairslice)
target_compile_definitions(rtl_tests PRIVATE PAIRSLICE_COMMAND="$<TARGET_FILE:pairslice>")
target_link_libraries(rtl_tests PRIVATE emulators)
gtest_discover_tests(rtl_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST TEST_FILTER "-SlowRtl*" PROPERTIES LABELS rtl)
gtest_discover_tests(rtl_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "SlowRtl*" PROPERTIES LABELS slow TIMEOUT 900)

# The other widths take minutes to compile, so `make test-rtl-full` builds and runs this by name.
add_rtl_tests(rtl_width_tests "153;612" EXCLUDE_FROM_ALL units_test.cpp)
