# No Qt here, and the linker holds us to it.
add_library(sweepscope_core STATIC
    analysis/axis_choice.cpp
    analysis/breaks.cpp
    analysis/caveats.cpp
    analysis/dataset.cpp
    analysis/failed_jobs.cpp
    analysis/filter.cpp
    analysis/panels.cpp
    analysis/pareto.cpp
    analysis/read_off.cpp
    analysis/recipe_join.cpp
    analysis/repeats.cpp
    analysis/same_run.cpp
    analysis/series_key.cpp
    base/dates.cpp
    base/line_diff.cpp
    base/lines.cpp
    base/numbers.cpp
    base/parallel.cpp
    base/quick_hash.cpp
    base/symbol.cpp
    base/text.cpp
    base/text_file.cpp
    compare/arms.cpp
    compare/compared_curves.cpp
    compare/compared_findings.cpp
    compare/comparison.cpp
    compare/differences.cpp
    compare/front_ratio.cpp
    compare/gaps.cpp
    compare/history.cpp
    compare/identity.cpp
    compare/judgement.cpp
    compare/likeness.cpp
    compare/movement.cpp
    compare/noise.cpp
    compare/pair.cpp
    compare/pairing.cpp
    compare/sides.cpp
    compare/statistics.cpp
    compare/summary.cpp
    console/command_text.cpp
    console/launch.cpp
    console/launch_facts.cpp
    console/rows.cpp
    console/transcript.cpp
    fix/alignment.cpp
    fix/fix.cpp
    fix/flag_edits.cpp
    fix/text_edit.cpp
    fix/yaml_edits.cpp
    json/parser.cpp
    json/records.cpp
    json/value.cpp
    json/writer.cpp
    lint/agreement.cpp
    lint/config.cpp
    lint/finding.cpp
    lint/inspection.cpp
    lint/linter.cpp
    lint/matrix.cpp
    lint/namesakes.cpp
    lint/novelty.cpp
    lint/result_checks.cpp
    lint/result_inspection.cpp
    lint/rule.cpp
    lint/rules/acceptance_not_golden.cpp
    lint/rules/architecture_override.cpp
    lint/rules/arms_with_endpoint.cpp
    lint/rules/cache_contamination.cpp
    lint/rules/client_bound.cpp
    lint/rules/concurrency_mismatch.cpp
    lint/rules/context_too_short.cpp
    lint/rules/dp_imbalance.cpp
    lint/rules/duplicate_arm.cpp
    lint/rules/duplicate_key.cpp
    lint/rules/failed_requests.cpp
    lint/rules/few_samples.cpp
    lint/rules/flat_scaling.cpp
    lint/rules/gpu_count_mismatch.cpp
    lint/rules/gpu_count_unknown.cpp
    lint/rules/identical_arms.cpp
    lint/rules/image_mismatch.cpp
    lint/rules/inconsistent_metrics.cpp
    lint/rules/length_drift.cpp
    lint/rules/missing_recipe.cpp
    lint/rules/mixed_chat_template.cpp
    lint/rules/mixed_client.cpp
    lint/rules/mixed_engine_version.cpp
    lint/rules/mixed_host_tuning.cpp
    lint/rules/mixed_precision.cpp
    lint/rules/mixed_prefix_caching.cpp
    lint/rules/mixed_sample_size.cpp
    lint/rules/mixed_setting.cpp
    lint/rules/mixed_stream_interval.cpp
    lint/rules/mixed_tokenizer.cpp
    lint/rules/mixed_workload.cpp
    lint/rules/noisy_repeats.cpp
    lint/rules/queue_bound.cpp
    lint/rules/rate_not_reached.cpp
    lint/rules/router_version_mismatch.cpp
    lint/rules/seq_len_mismatch.cpp
    lint/rules/simulated_routing.cpp
    lint/rules/spec_decode_without_chat_template.cpp
    lint/rules/topology_mismatch.cpp
    lint/rules/unpinned_dataset.cpp
    lint/rules/unpinned_version.cpp
    lint/rules/unverified_output.cpp
    lint/waivers.cpp
    plan/arm_reader.cpp
    plan/placeholders.cpp
    plan/plan.cpp
    plan/plan_editing.cpp
    plan/plan_reader.cpp
    plan/private_values.cpp
    plan/secrets.cpp
    plan/section.cpp
    plan/server_command.cpp
    plot/chart.cpp
    plot/comparison_chart.cpp
    plot/presentation.cpp
    plot/series_style.cpp
    plot/ticks.cpp
    posix/file_stamp.cpp
    posix/large_pages.cpp
    posix/system.cpp
    recipes/arm_labels.cpp
    recipes/command_flags.cpp
    recipes/documents.cpp
    recipes/earlier_sweeps.cpp
    recipes/file_kinds.cpp
    recipes/golden_curves.cpp
    recipes/image_name.cpp
    recipes/label_fit.cpp
    recipes/launchers.cpp
    recipes/location.cpp
    recipes/loose_recipes.cpp
    recipes/master_config.cpp
    recipes/measure.cpp
    recipes/measure_client.cpp
    recipes/measure_engine.cpp
    recipes/measure_workers.cpp
    recipes/measured.cpp
    recipes/moved_sweep.cpp
    recipes/recipe.cpp
    recipes/recipe_routing.cpp
    recipes/repeated_keys.cpp
    recipes/resolve.cpp
    recipes/script_recipe.cpp
    recipes/script_routing.cpp
    recipes/serving_file.cpp
    recipes/srt_recipe.cpp
    recipes/sweep.cpp
    recipes/variants.cpp
    recipes/workflow.cpp
    recipes/written.cpp
    report/arms_report.cpp
    report/comparison_report.cpp
    report/comparison_tables.cpp
    report/fix_report.cpp
    report/fronts_report.cpp
    report/github_annotations.cpp
    report/history_report.cpp
    report/lint_prose.cpp
    report/lint_report.cpp
    report/matrix_report.cpp
    report/own_output.cpp
    report/points_report.cpp
    report/prose.cpp
    report/rule_manual.cpp
    report/sarif.cpp
    report/table.cpp
    results/assignment.cpp
    results/canonical_names.cpp
    results/captions.cpp
    results/derive.cpp
    results/failure.cpp
    results/fetch_manifest.cpp
    results/field.cpp
    results/file_reading.cpp
    results/hardware_table.cpp
    results/histogram.cpp
    results/job_name.cpp
    results/json_results.cpp
    results/metric.cpp
    results/path_hints.cpp
    results/point.cpp
    results/prefetch.cpp
    results/readers/aiperf_common.cpp
    results/readers/aiperf_json.cpp
    results/readers/aiperf_requests.cpp
    results/readers/aiperf_table.cpp
    results/readers/bench_serving_common.cpp
    results/readers/block_context.cpp
    results/readers/console_log.cpp
    results/readers/failed_job.cpp
    results/readers/genai_perf_json.cpp
    results/readers/guidellm.cpp
    results/readers/inferencex_agentic.cpp
    results/readers/inferencex_aggregate.cpp
    results/readers/inferencex_api.cpp
    results/readers/inferencex_common.cpp
    results/readers/inferencex_throughput.cpp
    results/readers/latency_keys.cpp
    results/readers/llama_batched.cpp
    results/readers/llama_bench.cpp
    results/readers/openinfer_common.cpp
    results/readers/openinfer_markdown.cpp
    results/readers/openinfer_matrix.cpp
    results/readers/openinfer_snapshot.cpp
    results/readers/record_fields.cpp
    results/readers/row_record.cpp
    results/readers/sglang_bench.cpp
    results/readers/sweepscope_run.cpp
    results/readers/typed_table.cpp
    results/readers/vllm_bench.cpp
    results/recorded.cpp
    results/result_file.cpp
    results/row_stream.cpp
    results/run_manifest.cpp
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
    tables/cell.cpp
    tables/columns.cpp
    tables/delimited.cpp
    tables/grid.cpp
    tables/heading.cpp
    tables/heading_words.cpp
    tables/piped.cpp
    tables/reshape.cpp
    tables/row_values.cpp
    tables/surroundings.cpp
    yaml/node.cpp
    yaml/parser.cpp
    yaml/sections.cpp
)
target_include_directories(sweepscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sweepscope_core SYSTEM PRIVATE ${DTL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
# dtl 1.20 has a faulty member that we never use, and that Clang 19 and later would reject on sight.
set_property(SOURCE base/line_diff.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing>)
target_link_libraries(sweepscope_core
    PUBLIC fmt::fmt tl::expected Threads::Threads
    PRIVATE Boost::headers date::date simdjson::simdjson $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_precompile_headers(sweepscope_core PRIVATE pch.h)

set(qtCoreHeaders pch.h <QDir> <QJsonObject> <QObject> <QUrl>)

# Qt Core, but no widgets.
add_library(sweepscope_sources STATIC
    privacy/chart_redaction.cpp
    privacy/disclosure.cpp
    privacy/redactor.cpp
    publish/documents.cpp
    publish/local_paths.cpp
    publish/pr_report.cpp
    publish/report_command.cpp
    publish/report_folder.cpp
    publish/report_gathering.cpp
    publish/run_tables.cpp
    snapshot/format.cpp
    snapshot/reading.cpp
    snapshot/source_index.cpp
    snapshot/stored_checks.cpp
    snapshot/stored_point.cpp
    snapshot/stored_recipes.cpp
    snapshot/verification.cpp
    snapshot/writing.cpp
    sources/archive.cpp
    sources/decoding.cpp
    sources/folder_tree.cpp
    sources/git.cpp
    sources/git_tree.cpp
    sources/load_cache.cpp
    sources/loader.cpp
    sources/recipe_loader.cpp
    sources/result_config.cpp
    sources/result_files.cpp
    sources/saving.cpp
    sources/source.cpp
    sources/survey.cpp
)
target_link_libraries(sweepscope_sources
    PUBLIC sweepscope_core Qt6::Core
    PRIVATE ICU::i18n ICU::uc LibArchive::LibArchive simdjson::simdjson
    INTERFACE $<TARGET_OBJECTS:sweepscope_resources>)
add_dependencies(sweepscope_sources sweepscope_resources)
target_precompile_headers(sweepscope_sources PRIVATE ${qtCoreHeaders})

# What opens sockets, without Qt: the load generator and the simulated engine.
add_library(sweepscope_load STATIC
    load/calibration.cpp
    load/event_loop.cpp
    load/generator.cpp
    load/http.cpp
    load/measurement.cpp
    load/prometheus.cpp
    load/prompt_maker.cpp
    load/replay.cpp
    load/reply.cpp
    load/request_style.cpp
    load/server_facts.cpp
    load/speculation.cpp
    load/sse.cpp
    load/transfer.cpp
    simulate/batcher.cpp
    simulate/completion.cpp
    simulate/server.cpp
)
target_include_directories(sweepscope_load SYSTEM PRIVATE ${LIBEVENT_INCLUDE_DIR})
target_link_libraries(sweepscope_load PUBLIC sweepscope_core PRIVATE CURL::libcurl simdjson::simdjson ${LIBEVENT_LIBRARY})
target_compile_definitions(sweepscope_load PRIVATE SWEEPSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(sweepscope_load PRIVATE pch.h)

add_library(sweepscope_run STATIC
    run/arm_run.cpp
    run/arm_server.cpp
    run/built_in_client.cpp
    run/child_process.cpp
    run/client_result.cpp
    run/gate.cpp
    run/log_tail.cpp
    run/plan_preview.cpp
    run/prepared_run.cpp
    run/records.cpp
    run/run_context.cpp
    run/run_folder.cpp
    run/runner.cpp
    run/time_left.cpp
    run/vllm_shape.cpp
    run/worker.cpp
)
target_link_libraries(sweepscope_run PUBLIC sweepscope_sources sweepscope_load PRIVATE Qt6::Concurrent QCoro6::Core)
target_compile_definitions(sweepscope_run PRIVATE SWEEPSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(sweepscope_run PRIVATE ${qtCoreHeaders})

# GitHub and the InferenceX API, and the review of a pull request.
add_library(sweepscope_remote STATIC
    remote/address.cpp
    remote/artifact_choice.cpp
    remote/artifact_contents.cpp
    remote/cache.cpp
    remote/downloads.cpp
    remote/fetch.cpp
    remote/fetched_folder.cpp
    remote/git_mirror.cpp
    remote/github.cpp
    remote/http_client.cpp
    remote/inferencex_api.cpp
    remote/run_fetch.cpp
    remote/run_finder.cpp
    remote/services.cpp
    remote/web_api.cpp
    review/judging.cpp
    review/recipe_change.cpp
    review/review.cpp
    review/review_report.cpp
    review/reviewing.cpp
    review/sign_off.cpp
)
target_link_libraries(sweepscope_remote PUBLIC sweepscope_sources PRIVATE Qt6::Network QCoro6::Core QCoro6::Network)
target_compile_definitions(sweepscope_remote PRIVATE SWEEPSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(sweepscope_remote PRIVATE ${qtCoreHeaders})
