#pragma once

#include "core/support/shell/arithmetic.h"
#include "core/support/shell/state.h"
#include "core/support/shell/syntax.h"

namespace sweepscope::shell {

/// Turns words as written into the arguments that a command would get.
class Expander {
public:
    struct Hooks {
        /// What the commands of $( ) would print.
        std::function<Text(const Statement&)> outputOf;
        /// Whether a variable that the script has not set may have been set by someone else.
        std::function<bool(const std::string&)> mayBeInherited;
    };

    Expander(State& state, Hooks hooks) : m_state(state), m_hooks(std::move(hooks)) {}

    /// With word splitting, as for a command or an array.
    Words fields(const std::vector<Phrase>& words);
    /// Without, as for an assignment or a test.
    Text single(const Phrase& word);
    /// The same, but it keeps apart the values that a variable may have, where the word holds only one such.
    Words alternatives(const Phrase& word);
    Integer arithmetic(std::string_view expression) const;

    std::size_t bytesExpanded() const { return m_work; }
    /// From then on, every value is unknown.
    bool isSpent() const;

private:
    void addFields(const Phrase& word, Words& fields);
    Variable valueOf(const Part& part);
    Variable parameter(const Part& part);
    std::optional<Variable> lookUp(const Part& part) const;
    Variable withDefault(const Part& part, const std::optional<Variable>& value);

    State& m_state;
    Hooks m_hooks;
    std::size_t m_work = 0;
};

} // namespace sweepscope::shell
