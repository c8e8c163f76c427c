#include "core/support/lists.h"
#include "core/support/shell/tracer.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sweepscope::shell {
namespace {

using Kind = Statement::Kind;

constexpr int deepestCalls = 200;
constexpr std::size_t mostRounds = 256;

/// Neither unknown, nor a pattern or range that the shell would expand.
bool isDefinite(const Word& word)
{
    return !word.uncertain && word.text.known() && word.text.str().find_first_of("*?") == std::string::npos &&
           !contains(word.text.str(), "..");
}

} // namespace

Tracer::Tracer(const Sources& sources, const Surroundings& surroundings, const CommandHandler& onCommand)
    : m_sources(sources),
      m_surroundings(surroundings),
      m_onCommand(onCommand),
      m_expander(m_state, {[this](const Statement& body) { return outputOf(body); },
                           [this](const std::string& name) { return mayBeInherited(name); }})
{
    for (const auto& [name, value] : surroundings.environment) {
        m_state.set(name, {{{value}}, false, true, value.offsetOf(0)});
    }
    if (surroundings.hasNoArguments) {
        m_state.set("@", {{}, true});
    }
}

Truth Tracer::run(const Statement& statement)
{
    m_steps += m_depth > deepestCalls ? mostSteps : 1;
    if (m_state.ended || gaveUp()) {
        return Truth::Maybe;
    }
    ++m_depth;
    const Truth status = runRedirected(statement);
    --m_depth;
    return statement.negated ? opposite(status) : status;
}

bool Tracer::mayBeInherited(const std::string& name) const
{
    return name.empty() || !isLetter(name.front()) || m_hasHiddenAssignments || m_surroundings.mayBeInherited(name);
}

State Tracer::snapshot()
{
    m_steps += (m_state.variables.size() + m_state.files.size()) / variablesPerStep;
    return m_state;
}

Text Tracer::outputOf(const Statement& body)
{
    State outer = snapshot();
    m_state.output = {};
    ++m_captures;
    run(body);
    --m_captures;
    return std::exchange(m_state, std::move(outer)).output;
}

void Tracer::print(const Text& text)
{
    if (m_captures > 0) {
        m_state.output.append(text);
    }
}

Truth Tracer::runRedirected(const Statement& statement)
{
    const Redirect* target = nullptr;
    for (const Redirect& redirect : statement.redirects) {
        target = isOneOf(redirect.operation, {">", ">>", ">&", "&>", "&>>"}) ? &redirect : target;
    }
    if (!target) {
        return runBare(statement);
    }
    Text outer = std::exchange(m_state.output, {});
    ++m_captures;
    const Truth status = runBare(statement);
    --m_captures;
    const Text written = std::exchange(m_state.output, std::move(outer));
    Text& file = m_state.files[m_expander.single(target->target).str()];
    file = target->operation.ends_with(">>") ? file : Text();
    file.append(written);
    return status;
}

Truth Tracer::runBare(const Statement& statement)
{
    switch (statement.kind) {
    case Kind::Simple:
        return runSimple(statement);
    case Kind::Chain:
        return runChain(statement);
    case Kind::If:
    case Kind::Case:
        return runChoice(statement);
    case Kind::Loop:
    case Kind::CountedLoop:
        return runLoop(statement);
    case Kind::Test:
        return runTest(statement);
    case Kind::Arithmetic:
        return runArithmetic(statement);
    case Kind::Function:
        m_functions[statement.name] = &statement.children.front();
        return Truth::Yes;
    case Kind::Pipeline:
    case Kind::Subshell:
        return runApart(statement);
    case Kind::Sequence:
        break;
    }
    Truth status = Truth::Yes;
    for (const Statement& child : statement.children) {
        status = run(child);
    }
    return status;
}

Truth Tracer::runApart(const Statement& statement)
{
    State outer = snapshot();
    for (const Statement& child : statement.children) {
        run(child);
    }
    outer.files = std::move(m_state.files);
    m_state = std::move(outer);
    print(Text::unknown(statement.offset));
    return Truth::Maybe;
}

State Tracer::branch(Truth condition, const Statement& statement, bool isUncertain, Truth& status)
{
    State others = snapshot();
    others.ended = others.ended || condition == Truth::Yes;
    m_uncertainty += isUncertain ? 1 : 0;
    status = run(statement);
    m_uncertainty -= isUncertain ? 1 : 0;
    return std::exchange(m_state, std::move(others));
}

Truth Tracer::runPerhaps(const Statement& statement)
{
    Truth status = Truth::Maybe;
    const State taken = branch(Truth::Maybe, statement, true, status);
    m_state.merge(taken, statement.offset);
    return status;
}

Truth Tracer::runChain(const Statement& chain)
{
    Truth status = Truth::Yes;
    for (const Statement& child : chain.children) {
        if (status == Truth::Maybe) {
            const Truth own = runPerhaps(child);
            status = child.isFallback ? std::max(status, own) : std::min(status, own);
        } else if (child.isFallback == (status == Truth::No)) {
            status = run(child);
        }
    }
    return status;
}

Truth Tracer::selects(const Statement& choice, std::size_t body)
{
    if (choice.kind == Kind::If) {
        return body % 2 == 1 ? run(choice.children[body - 1]) : Truth::Yes;
    }
    Truth found = Truth::No;
    for (const Phrase& pattern : choice.children[body].words) {
        found = std::max(found, matches(m_expander.single(choice.words.front()), m_expander.single(pattern)));
    }
    return found;
}

Truth Tracer::runChoice(const Statement& choice)
{
    std::vector<State> taken;
    Truth status = Truth::Yes;
    for (std::size_t i = 0; i < choice.children.size() && !m_state.ended; ++i) {
        const bool isCondition = choice.kind == Kind::If && i % 2 == 0 && i + 1 < choice.children.size();
        const Truth condition = isCondition ? Truth::No : selects(choice, i);
        if (condition == Truth::Yes && taken.empty()) {
            return run(choice.children[i]);
        }
        if (condition != Truth::No) {
            taken.push_back(branch(condition, choice.children[i], true, status));
        }
    }
    for (const State& state : taken) {
        m_state.merge(state, choice.offset);
    }
    return taken.empty() ? Truth::Yes : Truth::Maybe;
}

Truth Tracer::runLoop(const Statement& loop)
{
    m_loops.emplace_back();
    if (!runRounds(loop)) {
        forget(loop.name, loop.offset);
        runPerhaps(loop.children.back());
        rejoin(m_loops.back().continued, loop.offset);
    }
    rejoin(m_loops.back().broken, loop.offset);
    m_loops.pop_back();
    return Truth::Maybe;
}

bool Tracer::runRounds(const Statement& loop)
{
    if (loop.kind == Kind::CountedLoop) {
        return runCounted(loop);
    }
    return loop.name.empty() ? runWhileDecided(loop) : runForEach(loop);
}

bool Tracer::runForEach(const Statement& loop)
{
    Words values = m_expander.fields(loop.words);
    if (values.empty() || values.size() > mostRounds || !std::ranges::all_of(values, isDefinite)) {
        return false;
    }
    for (Word& value : std::span(values).subspan(1)) {
        if (m_steps > mostSteps / 2) {
            return false;
        }
        m_state.set(loop.name, {{std::move(value)}});
        run(loop.children.back());
        rejoin(m_loops.back().continued, loop.offset);
    }
    return true;
}

bool Tracer::runWhileDecided(const Statement& loop)
{
    // "while true" waits for something, and its rounds are all alike.
    const std::string condition = literalsOf(loop.children.front());
    const std::size_t rounds = isOneOf(trimmed(condition), {"", "true", ":"}) ? 0 : mostRounds / 4;
    for (std::size_t round = 0; round < rounds && m_steps < mostSteps / 2; ++round) {
        if (const Truth goesOn = run(loop.children.front()); goesOn != Truth::Yes) {
            return goesOn == Truth::No;
        }
        run(loop.children.back());
        rejoin(m_loops.back().continued, loop.offset);
    }
    return false;
}

bool Tracer::runCounted(const Statement& loop)
{
    const std::string header = m_expander.single(loop.words.front()).str();
    const auto clauses = split(header, ";");
    if (clauses.size() != 3) {
        return false;
    }
    compute(clauses[0], loop.offset);
    // One with more rounds than a sweep has is waiting for something.
    for (std::size_t round = 0; round < mostRounds / 4 && m_steps < mostSteps / 2; ++round) {
        const Integer goesOn = compute(clauses[1], loop.offset);
        if (!goesOn) {
            break;
        }
        if (*goesOn == 0) {
            return true;
        }
        run(loop.children.back());
        rejoin(m_loops.back().continued, loop.offset);
        compute(clauses[2], loop.offset);
    }
    forget(std::string(trimmed(clauses[0].substr(0, clauses[0].find('=')))), loop.offset);
    return false;
}

void Tracer::rejoin(std::vector<State>& paths, std::size_t offset)
{
    for (const State& path : std::exchange(paths, {})) {
        m_state.merge(path, offset);
    }
}

Truth Tracer::runTest(const Statement& test)
{
    std::vector<Text> words;
    words.reserve(test.words.size());
    for (const Phrase& word : test.words) {
        words.push_back(m_expander.single(word));
    }
    return decide(words, m_surroundings.exists);
}

Truth Tracer::runArithmetic(const Statement& statement)
{
    const Integer value = compute(m_expander.single(statement.words.front()).str(), statement.offset);
    return value ? truthOf(*value != 0) : Truth::Maybe;
}

Integer Tracer::compute(std::string_view expression, std::size_t offset)
{
    const auto assignment = assignmentIn(expression);
    const Integer value = m_expander.arithmetic(assignment ? assignment->expression : expression);
    if (!assignment) {
        return value;
    }
    if (value) {
        const Variable* before = m_state.find(assignment->name);
        m_state.set(assignment->name,
                    {{{Text(std::to_string(*value), offset)}}, false, before != nullptr && before->exported, offset});
    } else {
        forget(assignment->name, offset);
    }
    return std::nullopt;
}

Effort trace(const Statement& script, const Sources& sources, const Surroundings& surroundings,
             const CommandHandler& onCommand)
{
    Tracer tracer(sources, surroundings, onCommand);
    tracer.run(script);
    return {tracer.steps(), !tracer.gaveUp()};
}

} // namespace sweepscope::shell
