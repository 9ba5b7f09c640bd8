find_package(verilator 5 REQUIRED HINTS ENV VERILATOR_ROOT)

add_library(pairslice_microcode STATIC compiler.cpp driver.cpp lowering.cpp microcode.cpp renaming.cpp scheduler.cpp)
target_link_libraries(pairslice_microcode PUBLIC pairslice_curve)
compile_as_unit(pairslice_microcode)

# The back end has the 306-bit core. Only the report and the full tests build the other two.
file(STRINGS sources.f sources)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.f)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
foreach(width 153 306 612)
  set(model pairslice_processor${width})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/processor${width})
  add_library(${model} STATIC EXCLUDE_FROM_ALL simulation.cpp)
  verilate(${model} SOURCES ${sources} TOP_MODULE processor PREFIX Processor${width} DIRECTORY ${folder}
    VERILATOR_ARGS -GWIDTH=${width} -O3 --x-assign fast --x-initial unique
    OPT_FAST -O1 -w OPT_SLOW -O0 -w OPT_GLOBAL -O1 -w)
  target_include_directories(${model} SYSTEM PRIVATE ${folder} ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
  set_property(TARGET ${model} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")
  target_compile_definitions(${model} PRIVATE
    PAIRSLICE_RTL_WIDTH=${width} PAIRSLICE_RTL_MODEL=Processor${width} PAIRSLICE_RTL_HEADER="Processor${width}.h")
  target_link_libraries(${model} PUBLIC pairslice_microcode)
endforeach()
