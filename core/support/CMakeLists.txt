# Text, JSON, YAML, shell and POSIX.
add_core_library(support plain
    dates.cpp
    line_diff.cpp
    lines.cpp
    numbers.cpp
    parallel.cpp
    quick_hash.cpp
    symbol.cpp
    text.cpp
    text_file.cpp
    json/parser.cpp
    json/records.cpp
    json/value.cpp
    json/writer.cpp
    posix/system.cpp
    shell/arithmetic.cpp
    shell/condition.cpp
    shell/expander.cpp
    shell/printing.cpp
    shell/scanner.cpp
    shell/sources.cpp
    shell/state.cpp
    shell/syntax.cpp
    shell/text.cpp
    shell/trace.cpp
    shell/trace_commands.cpp
    shell/trace_scripts.cpp
    yaml/node.cpp
    yaml/parser.cpp
)
target_link_libraries(sweepscope_support
    PUBLIC fmt::fmt tl::expected Threads::Threads
    PRIVATE date::date simdjson::simdjson $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_include_directories(sweepscope_support PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sweepscope_support SYSTEM PRIVATE ${DTL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
# dtl 1.20 has a faulty member that we never use, and that Clang 19 and later would reject on sight.
set_property(SOURCE line_diff.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing>)
ignore_false_warning(maybe-uninitialized dates.cpp)
