find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# From Python 3.12 on, one module serves all later releases.
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS STABLE_ABI ${sources})
compile_as_unit(_core)
target_link_libraries(_core PRIVATE pairslice_host)
foreach(library nanobind-static nanobind-static-abi3)
  if(TARGET ${library})
    target_compile_options(${library} PRIVATE -w)
  endif()
endforeach()
# Another copy of the library in the same process must not be mixed with this one.
target_link_options(_core PRIVATE -Wl,--exclude-libs,ALL)

if(SKBUILD)
  if(NOT SKBUILD_PROJECT_VERSION STREQUAL PROJECT_VERSION)
    message(FATAL_ERROR "pyproject.toml and CMakeLists.txt give different versions")
  endif()
  install(TARGETS _core DESTINATION pairslice)
  install(TARGETS pairslice DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
