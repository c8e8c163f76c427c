add_library(sweepscope_test_support INTERFACE)
target_link_libraries(sweepscope_test_support INTERFACE Catch2::Catch2)
target_compile_definitions(sweepscope_test_support INTERFACE
    SWEEPSCOPE_CATCH_MAJOR=${Catch2_VERSION_MAJOR} SWEEPSCOPE_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")

add_subdirectory(fuzz)

# Apart from the rest, as these need no widgets and compile faster with a smaller precompiled header.
add_library(sweepscope_core_tests OBJECT
    core/analysis/accuracy_test.cpp
    core/analysis/arms_and_history_test.cpp
    core/analysis/best_test.cpp
    core/analysis/gate_test.cpp
    core/analysis/pairing_test.cpp
    core/analysis/power_test.cpp
    core/analysis/recipe_join_test.cpp
    core/analysis/steering_test.cpp
    core/analysis/verdict_test.cpp
    core/bench/carried_plan_test.cpp
    core/bench/generator_test.cpp
    core/bench/plan_test.cpp
    core/bench/prompts_test.cpp
    core/bench/reply_test.cpp
    core/bench/run_parts_test.cpp
    core/bench/simulator_test.cpp
    core/bench/speculation_test.cpp
    core/curves/identity_test.cpp
    core/curves/panels_test.cpp
    core/curves/pareto_test.cpp
    core/curves/read_off_test.cpp
    core/curves/same_run_test.cpp
    core/fuzz_test.cpp
    core/lint/client_rules_test.cpp
    core/lint/config_edit_test.cpp
    core/lint/config_test.cpp
    core/lint/coverage_test.cpp
    core/lint/fix_test.cpp
    core/lint/label_rules_test.cpp
    core/lint/layouts_test.cpp
    core/lint/master_rules_test.cpp
    core/lint/matrix_test.cpp
    core/lint/mixed_rules_test.cpp
    core/lint/novelty_test.cpp
    core/lint/recipe_rules_test.cpp
    core/lint/result_rules_test.cpp
    core/lint/sign_off_test.cpp
    core/model/hardware_table_test.cpp
    core/readers/bench_serving_test.cpp
    core/readers/console_test.cpp
    core/readers/evals_test.cpp
    core/readers/inference_test.cpp
    core/readers/inferencex_test.cpp
    core/readers/job_name_test.cpp
    core/readers/numbers_test.cpp
    core/readers/offline_tools_test.cpp
    core/readers/other_tools_test.cpp
    core/readers/typed_table_test.cpp
    core/recipes/master_config_test.cpp
    core/recipes/settings_test.cpp
    core/remote/address_test.cpp
    core/render/chart_test.cpp
    core/render/table_test.cpp
    core/review/sign_off_parts_test.cpp
    core/sources/archive_test.cpp
    core/sources/live_test.cpp
    core/sources/loader_test.cpp
    core/sources/redactor_test.cpp
    core/sources/relint_test.cpp
    core/sources/round_trip_test.cpp
    core/sources/scale_test.cpp
    core/support/json_test.cpp
    core/support/parser_test.cpp
    core/support/text_test.cpp
    core/support/trace_test.cpp
    fuzz/targets.cpp
    support/compare_fixtures.cpp
    support/eval_fixtures.cpp
    support/fixtures.cpp
    support/recipe_fixtures.cpp
    support/remote_fixtures.cpp
    support/server_fixtures.cpp
    support/text_fixtures.cpp
    support/tool_fixtures.cpp
)
target_link_libraries(sweepscope_core_tests PRIVATE sweepscope_bench sweepscope_review sweepscope_test_support LibArchive::LibArchive)
target_precompile_headers(sweepscope_core_tests PRIVATE ../core/pch.h support/catch.h <QDir>)

add_executable(sweepscope_tests
    app/answers_test.cpp
    app/command_line_test.cpp
    app/compare_test.cpp
    app/disclosure_test.cpp
    app/docs_test.cpp
    app/engines_test.cpp
    app/fetch_evals_test.cpp
    app/fetch_faults_test.cpp
    app/fetch_test.cpp
    app/lint_test.cpp
    app/llama_test.cpp
    app/own_output_test.cpp
    app/pasted_sides_test.cpp
    app/pasted_tables_test.cpp
    app/reading_test.cpp
    app/report_test.cpp
    app/review_test.cpp
    app/run_lifecycle_test.cpp
    app/run_steering_test.cpp
    app/run_test.cpp
    app/series_test.cpp
    app/sign_off_recipes_test.cpp
    app/sign_off_results_test.cpp
    app/slurm_test.cpp
    app/snapshot_test.cpp
    app/surroundings_test.cpp
    app/tls_test.cpp
    app/view_test.cpp
    app/workbook_test.cpp
    app/web_page_test.cpp
    support/main.cpp
    support/window_driver.cpp
    ui/answers_test.cpp
    ui/compare_page_test.cpp
    ui/drawing_test.cpp
    ui/explore_page_test.cpp
    ui/lint_page_test.cpp
    ui/main_window_test.cpp
    ui/newest_job_test.cpp
    ui/overview_page_test.cpp
    ui/remote_test.cpp
    ui/runs_page_test.cpp
    ui/sharing_test.cpp
    ui/sources_test.cpp
    ui/tables_test.cpp
    ui/workspace_test.cpp
)
target_link_libraries(sweepscope_tests PRIVATE sweepscope_app sweepscope_core_tests sweepscope_test_support Qt6::Network Qt6::Test)
target_compile_definitions(sweepscope_tests PRIVATE
    SWEEPSCOPE_DOCS="${PROJECT_SOURCE_DIR}/docs" SWEEPSCOPE_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}")
# It has Catch2 define its runner, which must be the first to include that.
set_property(SOURCE support/main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(sweepscope_tests sweepscope)
target_precompile_headers(sweepscope_tests REUSE_FROM sweepscope_ui)

foreach(part IN ITEMS core app ui remote docs browser run llama slurm)
    add_test(NAME ${part} COMMAND sweepscope_tests "[${part}]")
    set_tests_properties(${part} PROPERTIES
        ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0")
endforeach()

set_tests_properties(browser PROPERTIES SKIP_REGULAR_EXPRESSION "there is no chromium")
set_tests_properties(llama PROPERTIES SKIP_REGULAR_EXPRESSION "there is no llama.cpp")
set_tests_properties(slurm PROPERTIES SKIP_REGULAR_EXPRESSION "there is no Slurm")
# These wait on real clocks, which tests beside them would disturb.
set_tests_properties(run llama slurm PROPERTIES RUN_SERIAL ON)

list(TRANSFORM coreFolders PREPEND core/ OUTPUT_VARIABLE layers)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DLAYERS=${layers};ui"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME expected COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expected/check.sh $<TARGET_FILE:sweepscope>)
add_test(NAME rule_manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expected/rule_manual.sh $<TARGET_FILE:sweepscope>)
add_test(NAME manual COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/manual.py $<TARGET_FILE:sweepscope>)
add_test(NAME starts_without_display COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY --unset=WAYLAND_DISPLAY
    --unset=QT_QPA_PLATFORM $<TARGET_FILE:sweepscope> export --demo -o ${CMAKE_CURRENT_BINARY_DIR}/demo.png)
set_tests_properties(expected rule_manual manual starts_without_display PROPERTIES
    ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0")
