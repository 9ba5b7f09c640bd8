# libpairslice.so and libpairslice.a: every part's objects in one file.
get_property(library_objects GLOBAL PROPERTY PAIRSLICE_KERNEL_OBJECTS)
foreach(part ir field curve util io backend runtime algebra pipeline jobs api kernels device_kernels)
  list(APPEND library_objects $<TARGET_OBJECTS:pairslice_${part}>)
endforeach()
if(PAIRSLICE_RTL)
  list(APPEND library_objects $<TARGET_OBJECTS:pairslice_microcode> $<TARGET_OBJECTS:pairslice_processor306>)
endif()

add_library(pairslice_shared SHARED ${library_objects})
add_library(pairslice_static STATIC ${library_objects})
foreach(library pairslice_shared pairslice_static)
  add_dependencies(${library} pairslice_kernels)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE
    fmt::fmt simdjson::simdjson OpenSSL::Crypto ZLIB::ZLIB zstd Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME pairslice LINKER_LANGUAGE CXX)
endforeach()
# A C program's linker does not add these by itself.
target_link_libraries(pairslice_static INTERFACE $<LINK_ONLY:stdc++> $<LINK_ONLY:m>)

set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(pairslice_shared PROPERTIES
  EXPORT_NAME pairslice VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
target_link_options(pairslice_shared PRIVATE -Wl,--version-script=${exports})
add_library(pairslice::pairslice ALIAS pairslice_shared)
add_library(pairslice::pairslice_static ALIAS pairslice_static)
