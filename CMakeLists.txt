cmake_minimum_required(VERSION 3.25)
project(Sweepscope VERSION 0.1.0 LANGUAGES CXX)

option(SWEEPSCOPE_TESTS "Build the tests" ON)
option(SWEEPSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
# A newer compiler's new warning should stop CI, not a user's build.
option(SWEEPSCOPE_WERROR "Treat compiler warnings as errors" $ENV{SWEEPSCOPE_WERROR})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache passes over every file that uses the precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
endif()

# Look for all before failing, so that one message names everything that is missing.
set(missingPackages "")
macro(require package description)
    find_package(${package} ${ARGN} QUIET)
    if(NOT ${package}_FOUND)
        string(APPEND missingPackages "\n  ${package}: ${description}")
    endif()
endmacro()
require(Qt6 "6.4 or later, with Widgets, Charts (which needs OpenGL), Svg, Concurrent and DBus"
    6.4 COMPONENTS Core Concurrent DBus Gui Widgets Charts Svg)
require(QCoro6 "coroutines for Qt 6" COMPONENTS Core)
require(CLI11 "command-line parsing")
require(fmt "text formatting")
require(simdjson "JSON parsing")
require(tl-expected "errors as values")
require(yaml-cpp "YAML parsing")
if(SWEEPSCOPE_TESTS)
    require(Catch2 "test framework, version 2 or 3")
    find_package(Qt6 QUIET COMPONENTS Test)
endif()
if(missingPackages)
    message(FATAL_ERROR "Sweepscope needs the development files of:${missingPackages}")
endif()

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${SWEEPSCOPE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an impossible overlap inside std::string's operator+ when optimising.
    add_compile_options(-Wno-restrict)
endif()
if(SWEEPSCOPE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(SWEEPSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
