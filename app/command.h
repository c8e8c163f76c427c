#pragma once

#include <cstdint>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

namespace sweepscope {

enum class ExitStatus : std::uint8_t { Fine = 0, Finding = 1, BadInput = 2 };

/// Results go to `out`; progress and problems to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Takes what a command has loaded, if the process is about to end: freeing it would only cost time.
    std::vector<std::shared_ptr<const void>>* leftovers = nullptr;
};

struct Invocation;

ExitStatus runPoints(const Invocation& invocation, Console console);
ExitStatus runFront(const Invocation& invocation, Console console);
ExitStatus runBest(const Invocation& invocation, Console console);
ExitStatus runEvals(const Invocation& invocation, Console console);
ExitStatus runLint(const Invocation& invocation, Console console);
ExitStatus runCompare(const Invocation& invocation, Console console);
ExitStatus runArms(const Invocation& invocation, Console console);
ExitStatus runHistory(const Invocation& invocation, Console console);
ExitStatus runExport(const Invocation& invocation, Console console);
ExitStatus runSnapshotSave(const Invocation& invocation, Console console);
ExitStatus runSnapshotVerify(const Invocation& invocation, Console console);
ExitStatus runRun(const Invocation& invocation, Console console);
ExitStatus runSimulate(const Invocation& invocation, Console console);
ExitStatus runFetch(const Invocation& invocation, Console console);
ExitStatus runReview(const Invocation& invocation, Console console);
ExitStatus runDemo(const Invocation& invocation, Console console);
ExitStatus runWindow(const Invocation& invocation, Console console);

/// Parses `words`, the arguments after the program's name, and runs the command that they name.
ExitStatus runCommandLine(std::vector<std::string> words, Console console);

} // namespace sweepscope
