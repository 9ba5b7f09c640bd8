# Each folder of core and host is a static library, made of all the sources in it.

# Parsing and instantiating the same headers is most of what a small source costs. Within one unit, names in unnamed
# namespaces must differ.
function(compile_as_unit target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PAIRSLICE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# add_part(NAME [EXCLUDE file...]) builds the folder NAME, below the current one, as pairslice_NAME.
function(add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCLUDE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(REMOVE_ITEM sources "" ${arg_EXCLUDE})
  add_library(pairslice_${name} STATIC ${sources})
  # No part needs another's objects before the final link, so all compile side by side.
  set_target_properties(pairslice_${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  compile_as_unit(pairslice_${name})
endfunction()
