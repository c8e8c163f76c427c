include(GNUInstallDirs)

install(TARGETS sweepscope)
install(FILES sweepscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/sweepscope.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/plans DESTINATION ${CMAKE_INSTALL_DATADIR}/sweepscope)
