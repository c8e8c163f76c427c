# A library, so that tests can run the commands.
add_library(sweepscope_app STATIC
    arms_command.cpp
    best_command.cpp
    command_line.cpp
    compare_command.cpp
    compared_sources.cpp
    demo_command.cpp
    evals_command.cpp
    export_command.cpp
    fetch_command.cpp
    front_command.cpp
    gui_application.cpp
    history_command.cpp
    invocation.cpp
    lint_command.cpp
    options.cpp
    points_command.cpp
    report_output.cpp
    review_command.cpp
    run_command.cpp
    simulate_command.cpp
    snapshot_command.cpp
    window_command.cpp
)
ignore_false_warning(maybe-uninitialized review_command.cpp)
target_link_libraries(sweepscope_app PUBLIC sweepscope_ui PRIVATE CLI11::CLI11)
target_compile_definitions(sweepscope_app PRIVATE SWEEPSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(sweepscope_app REUSE_FROM sweepscope_ui)

add_executable(sweepscope main.cpp)
target_link_libraries(sweepscope PRIVATE sweepscope_app)

# Loading allocates on all cores. The sanitizers need their own allocator.
find_library(MIMALLOC_LIBRARY mimalloc)
if(MIMALLOC_LIBRARY AND NOT SWEEPSCOPE_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_libraries(sweepscope_app INTERFACE -Wl,--push-state,--no-as-needed ${MIMALLOC_LIBRARY} -Wl,--pop-state)
endif()
