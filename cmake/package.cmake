# `cmake --install`, and CPack's .deb and tarball.

include(GNUInstallDirs)

function(pgon_install_manual destination component)
  install(FILES README.md DESTINATION ${destination} COMPONENT ${component} ${ARGN})
  install(DIRECTORY docs examples DESTINATION ${destination} COMPONENT ${component} ${ARGN})
endfunction()

# The program, on the system's libraries.
install(TARGETS pgon COMPONENT program)
pgon_install_manual(${CMAKE_INSTALL_DOCDIR} program)

# The program with its libraries, for any distribution. Only the tarball takes this.
install(CODE [[
  execute_process(COMMAND "$<TARGET_FILE:pgon>" bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}"
    COMMAND_ERROR_IS_FATAL ANY)
]] COMPONENT bundle EXCLUDE_FROM_ALL)
pgon_install_manual(. bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package_contents.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME pgon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The pgon project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A command and an HTTP service for courses in computer graphics.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, make, zip")
include(CPack)
