#pragma once

#include "core/review/review.h"

namespace sweepscope::sign_off {

using State = SignOffFact::State;

/// What speaks for and against one check. Its state is the gravest that any clause has.
class Evidence {
public:
    Evidence() = default;
    Evidence(State state, std::string clause) { add(state, std::move(clause)); }

    void add(State state, std::string clause);
    /// Adds the clause only if there is none yet.
    void otherwise(State state, std::string clause);
    bool empty() const { return m_clauses.empty(); }

    /// Gives the fact its state, detail and evidence.
    void settle(SignOffFact& fact) const;

private:
    std::vector<std::pair<State, std::string>> m_clauses;
};

/// "a; b; c and 4 more"
std::string briefly(const std::vector<std::string>& names);

} // namespace sweepscope::sign_off
