# No Qt here, and the linker holds us to it.
add_library(sweepscope_core STATIC
    analysis/axis_choice.cpp
    analysis/caveats.cpp
    analysis/dataset.cpp
    analysis/filter.cpp
    analysis/panels.cpp
    analysis/pareto.cpp
    analysis/repeats.cpp
    analysis/series_key.cpp
    base/numbers.cpp
    base/symbol.cpp
    base/text.cpp
    base/text_file.cpp
    json/parser.cpp
    json/records.cpp
    json/value.cpp
    json/writer.cpp
    lint/agreement.cpp
    lint/linter.cpp
    lint/rules/mixed_chat_template.cpp
    lint/rules/mixed_host_tuning.cpp
    lint/rules/mixed_tokenizer.cpp
    plot/chart.cpp
    plot/presentation.cpp
    plot/series_style.cpp
    plot/ticks.cpp
    recipes/master_config.cpp
    recipes/recipe.cpp
    recipes/recipe_files.cpp
    recipes/variants.cpp
    report/fronts_report.cpp
    report/lint_report.cpp
    report/points_report.cpp
    report/table.cpp
    results/assignment.cpp
    results/canonical_names.cpp
    results/derive.cpp
    results/field.cpp
    results/hardware_table.cpp
    results/metric.cpp
    results/path_hints.cpp
    results/point.cpp
    results/readers/bench_serving_common.cpp
    results/readers/inferencex_agentic.cpp
    results/readers/inferencex_aggregate.cpp
    results/readers/inferencex_api.cpp
    results/readers/inferencex_common.cpp
    results/readers/inferencex_throughput.cpp
    results/readers/record_fields.cpp
    results/readers/sglang_bench.cpp
    results/readers/vllm_bench.cpp
    results/result_file.cpp
    results/source_record.cpp
    results/topology.cpp
    results/workload.cpp
    shell/arithmetic.cpp
    shell/condition.cpp
    shell/expander.cpp
    shell/printing.cpp
    shell/scanner.cpp
    shell/state.cpp
    shell/syntax.cpp
    shell/text.cpp
    shell/trace.cpp
    yaml/node.cpp
    yaml/parser.cpp
)
target_include_directories(sweepscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sweepscope_core
    PUBLIC fmt::fmt tl::expected
    PRIVATE simdjson::simdjson $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# Qt Core, but no widgets.
add_library(sweepscope_sources STATIC
    sources/decoding.cpp
    sources/folder_tree.cpp
    sources/loader.cpp
    sources/source.cpp
)
target_link_libraries(sweepscope_sources
    PUBLIC sweepscope_core Qt6::Core
    INTERFACE $<TARGET_OBJECTS:sweepscope_resources>)
add_dependencies(sweepscope_sources sweepscope_resources)
