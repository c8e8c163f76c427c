#pragma once

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

// Invented console output, exports and archives, in the shapes that the real tools write.
namespace sweepscope::test {

/// The run of vllmResult, as vLLM prints it. An empty value removes a row.
std::string vllmBlock(const Members& changes = {});
/// 20 requests of 4096 in and 1 out at concurrency 4.
std::string sglangBlock(const std::string& totalTput = "8194.00");

/// Three files of one AIPerf run at concurrency 2: TTFTs of 10, 20 and 60.25 ms, and one error.
std::string aiperfSummary(const Members& changes = {});
std::string aiperfCsv();
std::string aiperfRequests();

/// Two engines at concurrency 1 and 4, a server that never started, a patched one, direct batches, traces and a gate.
std::string openInferPage();

enum class ArchiveKind : std::uint8_t { Zip, TarGz, Gz };
std::string archiveOf(ArchiveKind kind, const Files& members);

inline double figure(const Point& point, Metric metric)
{
    return orNan(point.figures[metric]);
}

/// Empty if the point has none of that name.
std::string settingOf(const Point& point, std::string_view name);

} // namespace sweepscope::test
