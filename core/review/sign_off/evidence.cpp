#include "core/review/sign_off/evidence.h"

#include "core/support/lists.h"
#include "core/support/text.h"

namespace sweepscope::sign_off {

void Evidence::add(State state, std::string clause)
{
    addOnce(m_clauses, {state, std::move(clause)});
}

void Evidence::otherwise(State state, std::string clause)
{
    if (empty()) {
        add(state, std::move(clause));
    }
}

void Evidence::settle(SignOffFact& fact) const
{
    std::vector<std::string> shown;
    for (const State state : {State::Fails, State::NotChecked, State::Open, State::Holds}) {
        for (const auto& [own, clause] : m_clauses) {
            if (own != state) {
                continue;
            }
            fact.state = fact.evidence.empty() ? state : fact.state;
            fact.evidence.push_back(clause);
            // What is in order would read as a part of the fault.
            if (state != State::Holds || fact.state == State::Holds) {
                shown.push_back(clause);
            }
        }
    }
    fact.detail = briefly(shown) + ".";
}

std::string briefly(const std::vector<std::string>& names)
{
    return joinAtMost(names, 4, "; ");
}

} // namespace sweepscope::sign_off
