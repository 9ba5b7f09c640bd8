find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS native/module.cpp native/pieces.cpp native/shared_engine.cpp
  native/without_gil.cpp)
target_link_libraries(_core PRIVATE pairslice_host)
target_compile_options(nanobind-static PRIVATE -w)
# Another copy of the library in the same process must not be mixed with this one.
target_link_options(_core PRIVATE -Wl,--exclude-libs,ALL)

if(SKBUILD)
  if(NOT SKBUILD_PROJECT_VERSION STREQUAL PROJECT_VERSION)
    message(FATAL_ERROR "pyproject.toml and CMakeLists.txt give different versions")
  endif()
  install(TARGETS _core DESTINATION pairslice)
  install(TARGETS pairslice DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
