#pragma once

#include "core/support/shell/expander.h"
#include "core/support/shell/trace.h"

#include <deque>
#include <span>

namespace sweepscope::shell {

/// The working of trace().
class Tracer {
public:
    Tracer(const Sources& sources, const Surroundings& surroundings, const CommandHandler& onCommand);

    std::size_t steps() const { return m_steps + m_expander.bytesExpanded() / bytesPerStep; }
    bool gaveUp() const { return m_steps > mostSteps || m_expander.isSpent(); }

    Truth run(const Statement& statement);

private:
    static constexpr std::size_t mostSteps = 300'000;
    static constexpr std::size_t variablesPerStep = 8;
    static constexpr std::size_t bytesPerStep = 32;

    /// A function or sourced file being followed.
    struct Call {
        /// The paths that have returned.
        std::vector<std::pair<State, Truth>> returned;
        std::map<std::string, std::shared_ptr<const Variable>> shadowed;
    };

    /// The paths that have left a loop's body early.
    struct Loop {
        std::vector<State> continued;
        std::vector<State> broken;
    };

    // The flow of control. In trace.cpp.
    bool mayBeInherited(const std::string& name) const;
    State snapshot();
    Text outputOf(const Statement& body);
    void print(const Text& text);
    Truth runRedirected(const Statement& statement);
    Truth runBare(const Statement& statement);
    /// In a process of its own: the files that it writes last, its variables do not.
    Truth runApart(const Statement& statement);
    /// Runs `statement` on the paths where `condition` holds. Returns their state; the others' stays current.
    State branch(Truth condition, const Statement& statement, bool isUncertain, Truth& status);
    Truth runPerhaps(const Statement& statement);
    Truth runChain(const Statement& chain);
    Truth selects(const Statement& choice, std::size_t body);
    Truth runChoice(const Statement& choice);
    Truth runLoop(const Statement& loop);
    /// Each is false if there may be more rounds than it has followed.
    bool runRounds(const Statement& loop);
    bool runForEach(const Statement& loop);
    bool runWhileDecided(const Statement& loop);
    bool runCounted(const Statement& loop);
    void rejoin(std::vector<State>& paths, std::size_t offset);
    Truth runTest(const Statement& test);
    Truth runArithmetic(const Statement& statement);
    /// An assignment is carried out, and has no value.
    Integer compute(std::string_view expression, std::size_t offset);

    // Assignments, built-in commands and functions. In trace_commands.cpp.
    void forget(const std::string& name, std::size_t offset);
    void assign(const Assignment& assignment, bool exports);
    void shadow(const std::string& name);
    Truth declare(const Statement& command, const Words& words);
    Truth runSimple(const Statement& command);
    std::optional<Text> inputOf(const Statement& command);
    Truth runWords(const Statement& command, const Words& words);
    /// exit, return, break and continue. Nothing for any other command.
    std::optional<Truth> leave(const Words& words);
    std::optional<Truth> runBuiltIn(const Statement& command, const Words& words);
    /// Of the built-in commands that set variables.
    void noteAssignments(const Statement& command, const Words& words);
    void shift(Integer count, std::size_t offset);
    void read(const Text& input, const Words& words);
    Truth call(const Statement& body, const Words& words);
    /// Runs the body of the call that was last begun.
    Truth finishCall(const Statement& body);

    // From one script into another. In trace_scripts.cpp.
    std::string pathFromHere(const std::string& path) const;
    /// Null if it is not there, or is being followed already.
    const Statement* opened(const std::string& path, std::size_t offset) const;
    /// Null if it is no script.
    const Statement* parsed(const Text& text);
    Truth evaluate(const Statement& command, const Words& words);
    Truth include(const std::string& path, std::size_t offset);
    /// The script that a command starts, whether by itself or through bash, sbatch, srun or docker.
    void followStartedScript(const Words& words, std::size_t offset);
    /// `wrapper` is the words before the script, which may give it variables.
    void runAsProcess(const Statement& script, std::span<const Word> wrapper, std::span<const Word> arguments);

    const Sources& m_sources;
    const Surroundings& m_surroundings;
    const CommandHandler& m_onCommand;
    State m_state;
    Expander m_expander;
    std::map<std::string, const Statement*> m_functions;
    std::vector<Call> m_calls;
    std::vector<Loop> m_loops;
    /// Those being followed.
    std::vector<const Statement*> m_scripts;
    /// What eval and bash -c were given. Their functions outlive them.
    std::deque<Statement> m_parsed;
    std::size_t m_steps = 0;
    int m_depth = 0;
    int m_uncertainty = 0;
    int m_captures = 0;
    bool m_hasHiddenAssignments = false;
};

} // namespace sweepscope::shell
