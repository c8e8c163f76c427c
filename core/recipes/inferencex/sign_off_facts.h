#pragma once

#include "core/recipes/documents.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// What a checkout holds for InferenceX's sign-off.
class SignOffFacts {
public:
    /// `checkout` ends in a slash, unless it is empty.
    SignOffFacts(Documents& documents, const std::string& checkout);

    SignOff of(const std::string& sweep) const;

private:
    bool m_isInferencex = false;
    std::vector<TextFilePtr> m_waivers;
    /// Each with the name or pattern of a sweep.
    std::vector<std::pair<std::string, Location>> m_appendOnly;
};

} // namespace sweepscope
