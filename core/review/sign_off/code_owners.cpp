#include "core/review/sign_off/code_owners.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <span>

namespace sweepscope::sign_off {
namespace {

/// As in .gitignore, but that "docs/*" does not reach into subfolders.
bool matchesPath(std::string_view pattern, std::string_view path)
{
    std::vector<std::string_view> globs = split(pattern, "/");
    if (globs.empty()) {
        return false;
    }
    if (globs.size() == 1 && !pattern.starts_with('/')) {
        globs.insert(globs.begin(), "**");
    }
    const std::vector<std::string_view> names = split(path, "/");
    // How many of the names the globs so far can have used up.
    std::set<std::size_t> ends{0};
    for (const std::string_view glob : globs) {
        std::set<std::size_t> next;
        for (const std::size_t end : ends) {
            for (std::size_t later = end; glob == "**" && later < names.size(); ++later) {
                next.insert(later);
            }
            if (end < names.size() && matchesGlob(names[end], glob)) {
                next.insert(end + 1);
            }
        }
        ends = std::move(next);
    }
    const bool isFile = ends.erase(names.size()) > 0;
    return (isFile && !pattern.ends_with('/')) || (!ends.empty() && !pattern.ends_with("/*"));
}

} // namespace

CodeOwners::CodeOwners(std::string_view text)
{
    for (const std::string_view line : split(text, "\n")) {
        const auto words = split(line.substr(0, line.find('#')), " \t\r");
        if (words.empty()) {
            continue;
        }
        m_lines.push_back({std::string(words.front()), {}});
        for (const std::string_view owner : std::span(words).subspan(1)) {
            m_lines.back().owners.push_back(lowercase(owner.substr(owner.starts_with('@') ? 1 : 0)));
        }
    }
}

const CodeOwners::Line* CodeOwners::lineFor(std::string_view path) const
{
    const Line* last = nullptr;
    for (const Line& line : m_lines) {
        last = matchesPath(line.pattern, path) ? &line : last;
    }
    return last;
}

bool CodeOwners::names(std::string_view user) const
{
    return std::ranges::any_of(m_lines, [user](const Line& line) { return isAmong(lowercase(user), line.owners); });
}

} // namespace sweepscope::sign_off
