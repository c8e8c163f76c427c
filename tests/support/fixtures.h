#pragma once

#include "core/analysis/dataset.h"

#include <map>

// Invented results, in the shapes that the real tools write.
namespace sweepscope::test {

using Files = std::map<std::string, std::string>;
/// JSON members: each value is JSON text, and an empty one removes the member.
using Members = std::map<std::string, std::string>;

std::string object(Members members, const Members& changes = {});
std::string array(const std::vector<std::string>& elements);
std::string str(std::string_view text);

/// H200 vllm FP8 on 4 GPUs at 1k/1k: 50 tok/s/user and 1,000 tok/s per GPU.
std::string aggregateRow(const Members& changes = {});
/// An aggregate row at the given spot of the default chart.
std::string rowAt(double interactivity, double tputPerGpu, int concurrency, Members changes = {});
std::string apiRow(const Members& changes = {}, const Members& metricChanges = {});
/// 100 requests of 1000 in and 200 out at concurrency 8: 40 tok/s/user and 6,000 tok/s.
std::string vllmResult(const Members& changes = {});
std::string sglangResult(const Members& changes = {});

Dataset datasetOf(const Files& files, const std::vector<std::string>& assignments = {});
/// The one point of a file.
Point pointOf(const std::string& text, const std::string& path = "result.json");
PointList everyPoint(const Dataset& dataset);

} // namespace sweepscope::test
