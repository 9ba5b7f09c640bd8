# What `cmake --install` and CPack deliver. Every file finds the others by relative paths.
include(CMakePackageConfigHelpers)
set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})

# Installs what the command prints for the remaining arguments.
function(install_printed name folder)
  add_custom_command(OUTPUT ${staged}/${name}
    COMMAND pairslice ${ARGN} > ${staged}/${name} DEPENDS pairslice VERBATIM)
  install(FILES ${staged}/${name} DESTINATION ${folder})
  set(printed ${printed} ${staged}/${name} PARENT_SCOPE)
endfunction()
install_printed(pairslice.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
install_printed(pairslice ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
install_printed(pairslice.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
# Under /usr, Debian's zsh looks only in a folder of its own.
install_printed(_pairslice ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
install(FILES ${staged}/_pairslice DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

add_custom_target(installable ALL DEPENDS ${printed})
add_dependencies(installable pairslice pairslice_shared pairslice_static)

install(TARGETS pairslice)
install(TARGETS pairslice_shared EXPORT shared)
install(TARGETS pairslice_static EXPORT static)
install(DIRECTORY include/pairslice TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/pairslice)
foreach(kind shared static)
  install(EXPORT ${kind} NAMESPACE pairslice:: FILE pairslice-${kind}.cmake DESTINATION ${package})
endforeach()
write_basic_package_version_file(${staged}/pairslice-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/pairslice-config.cmake ${staged}/pairslice-config-version.cmake DESTINATION ${package})

file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/pairslice.pc.in ${staged}/pairslice.pc @ONLY)
install(FILES ${staged}/pairslice.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME pairslice-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The pairslice project")
set(CPACK_PACKAGE_VENDOR pairslice)
set(CPACK_PACKAGE_DESCRIPTION "The command, the C and C++ libraries and their headers, for pairings and BLS\n"
  "signatures on BLS12-381 and two supersingular curves.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
# With any other generator, CPack would first build the tests.
set(CPACK_CMAKE_GENERATOR Ninja)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libsimdjson-dev, libssl-dev, libzstd-dev, zlib1g-dev")
include(CPack)
