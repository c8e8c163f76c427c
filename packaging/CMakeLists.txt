include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR})
set(icon ${PROJECT_SOURCE_DIR}/resources/icons/sweepscope.svg)
set(manual ${CMAKE_CURRENT_BINARY_DIR}/sweepscope.1)

add_custom_command(OUTPUT ${manual}.gz
    COMMAND ${CMAKE_COMMAND} -D program=$<TARGET_FILE:sweepscope> -D output=${manual} -D VERSION=${PROJECT_VERSION}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
    DEPENDS sweepscope manual.cmake sweepscope.1.in)
add_custom_target(sweepscope_manual ALL DEPENDS ${manual}.gz)

install(TARGETS sweepscope)
install(FILES sweepscope.desktop DESTINATION ${data}/applications)
install(FILES org.sweepscope.Sweepscope.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES snapshot-type.xml DESTINATION ${data}/mime/packages RENAME sweepscope.xml)
install(FILES ${icon} DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completions/sweepscope.bash DESTINATION ${data}/bash-completion/completions RENAME sweepscope)
install(FILES completions/sweepscope.fish DESTINATION ${data}/fish/vendor_completions.d)
# Debian's zsh looks in the one under /usr, and every zsh in the other under /usr/local.
install(CODE "
    set(folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr/?$\")
        set(folder vendor-completions)
    endif()
    file(INSTALL \"${CMAKE_CURRENT_SOURCE_DIR}/completions/sweepscope.zsh\"
        DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${data}/zsh/\${folder}\" RENAME _sweepscope)")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/plans DESTINATION ${data}/sweepscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/sweepscope)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md copyright
    DESTINATION ${data}/doc/sweepscope)

# Debian's policy, and apt changelog, want one in this form and place.
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(contact "The Sweepscope project <project@sweepscope.invalid>")
set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog)
configure_file(changelog.in ${changelog} @ONLY)
execute_process(COMMAND gzip -9nf ${changelog} COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${changelog}.gz DESTINATION ${data}/doc/sweepscope)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sweepscope)
set(CPACK_PACKAGE_CONTACT ${contact})
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "review tool for LLM-inference benchmarks")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Sweepscope draws Pareto fronts of benchmark results, and says whether they can
be believed. It lints sweeps and their recipes, compares runs, reviews pull
requests and launches small local runs, in a window or on the command line.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, which the linker does not know of.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-inter, git, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gh")
include(CPack)
