file(GLOB_RECURSE folderFiles CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} demo/* plans/* tutorial/* web/*)
set(entries "")
foreach(file IN LISTS folderFiles ITEMS hardware.yaml icons/sweepscope.svg)
    string(APPEND entries "<file alias=\"${file}\">${CMAKE_CURRENT_SOURCE_DIR}/${file}</file>\n")
endforeach()
file(CONFIGURE OUTPUT sweepscope.qrc CONTENT "<RCC><qresource prefix=\"/\">\n${entries}</qresource></RCC>\n")

# An object library, as a static one would lose the initialiser that registers the files.
qt_add_resources(compiled ${CMAKE_CURRENT_BINARY_DIR}/sweepscope.qrc)
add_library(sweepscope_resources OBJECT ${compiled})
target_link_libraries(sweepscope_resources PRIVATE Qt6::Core)
