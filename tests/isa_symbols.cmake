# Fails if an object file built for one ISA defines anything visible besides its entry tables, or runs code at
# start-up. The linker could hand such a symbol to baseline code.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object} OUTPUT_VARIABLE visible COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${NM} ${object} OUTPUT_VARIABLE all COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[^\n]* [DR] [^\n]*k(Gf[0-9]m[0-9]+|Prime|PrimeByFma|Rho|Sha256)E\n" "" others "${visible}")
  if(others STREQUAL visible OR NOT others STREQUAL "" OR all MATCHES "_GLOBAL__sub_I")
    message(FATAL_ERROR "${object} must export its entry tables and nothing else:\n${visible}")
  endif()
endforeach()
