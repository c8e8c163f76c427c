#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sweepscope::sign_off {

/// A CODEOWNERS file, as GitHub reads it.
class CodeOwners {
public:
    struct Line {
        std::string pattern;
        /// In lower case and without the @: "name", "org/team" or an e-mail address.
        std::vector<std::string> owners;

        bool isCatchAll() const { return pattern == "*" || pattern == "**" || pattern == "/**"; }
    };

    explicit CodeOwners(std::string_view text);

    /// The last that matches; null if none does.
    const Line* lineFor(std::string_view path) const;
    /// Whether any line names the user.
    bool names(std::string_view user) const;

private:
    std::vector<Line> m_lines;
};

} // namespace sweepscope::sign_off
