# Defines pairslice::pairslice. With COMPONENTS static it also defines pairslice::pairslice_static, which needs
# the development packages of the libraries that pairslice uses.
include(CMakeFindDependencyMacro)
include(${CMAKE_CURRENT_LIST_DIR}/pairslice-shared.cmake)

foreach(_component IN LISTS pairslice_FIND_COMPONENTS)
  if(_component STREQUAL "static")
    find_dependency(fmt)
    find_dependency(OpenSSL COMPONENTS Crypto)
    find_dependency(simdjson)
    find_dependency(Threads)
    find_dependency(ZLIB)
    include(${CMAKE_CURRENT_LIST_DIR}/pairslice-static.cmake)
    set(pairslice_static_FOUND TRUE)
  elseif(pairslice_FIND_REQUIRED_${_component})
    set(pairslice_FOUND FALSE)
    set(pairslice_NOT_FOUND_MESSAGE "The only component is static, not ${_component}")
  endif()
endforeach()

# A project in C alone cannot be asked for a C++ standard.
foreach(_target pairslice::pairslice pairslice::pairslice_static)
  if(TARGET ${_target} AND CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(${_target} PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_20)
  endif()
endforeach()
unset(_component)
unset(_target)
