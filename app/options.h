#pragma once

#include "app/invocation.h"

namespace CLI {
class App;
} // namespace CLI

// The groups of options that commands are put together from.
namespace sweepscope::options {

void addSources(CLI::App& app, Arguments& arguments);
void addReading(CLI::App& app, Arguments& arguments);
void addFormat(CLI::App& app, Arguments& arguments);
void addLint(CLI::App& app, Arguments& arguments);
void addAxes(CLI::App& app, Arguments& arguments);
void addReadOff(CLI::App& app, Arguments& arguments);
void addRate(CLI::App& app, Arguments& arguments);
void addTop(CLI::App& app, Arguments& arguments);
void addSeries(CLI::App& app, Arguments& arguments);
void addThreshold(CLI::App& app, Arguments& arguments);
void addComparison(CLI::App& app, Arguments& arguments);
void addCandidate(CLI::App& app, Arguments& arguments);
void addLook(CLI::App& app, Arguments& arguments);
void addTheme(CLI::App& app, Arguments& arguments);
void addWithinOne(CLI::App& app, Arguments& arguments);
void addImage(CLI::App& app, Arguments& arguments);
void addReport(CLI::App& app, Arguments& arguments);
void addSnapshot(CLI::App& app, Arguments& arguments);
void addVerification(CLI::App& app, Arguments& arguments);
void addDemoFolder(CLI::App& app, Arguments& arguments);
void addRun(CLI::App& app, Arguments& arguments);
/// Makes one value of what follows --slurm, up to the command's own next option.
std::vector<std::string> withSbatchArgumentsJoined(const CLI::App& app, const std::vector<std::string>& words);
void addEngine(CLI::App& app, Arguments& arguments);
void addServices(CLI::App& app, Arguments& arguments);
void addFetch(CLI::App& app, Arguments& arguments);
void addReview(CLI::App& app, Arguments& arguments);
void addMetricsFooter(CLI::App& app, Arguments& arguments);

} // namespace sweepscope::options
