#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sweepscope {

// Letter case here is ASCII's, so that no locale changes a result.
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
/// With only the first letter changed.
std::string capitalised(std::string_view text);
std::string uncapitalised(std::string_view text);

inline bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isLetter(char character);

inline std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text.empty() ? std::string_view() : text;
}

bool contains(std::string_view text, std::string_view part);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The non-empty parts between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b, c and 4 more"
std::string joinAtMost(const std::vector<std::string>& parts, std::size_t most, std::string_view separator = ", ");

/// "a, b and c"
std::string listed(std::vector<std::string> parts);
/// Takes out of `names` the words that all have, and returns those. None is left empty.
std::string takeSharedWords(std::vector<std::string>& names);

/// "1 point", "1,200 points"
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

/// How many characters must be added, dropped or changed.
std::size_t editDistance(std::string_view from, std::string_view to);

/// Orders runs of digits by value: "tp4" before "tp16".
bool naturalLess(std::string_view left, std::string_view right);

/// One line that is safe for a terminal, a label or XML: control characters are spelled out.
std::string printable(std::string_view text);

/// `text` with no line that a CI runner would take for a command.
std::string withoutWorkflowCommands(std::string_view text);
/// At most `bytes` bytes and an ellipsis, never cutting a UTF-8 character.
std::string shortened(std::string_view text, std::size_t bytes);
std::size_t characterCount(std::string_view text);

/// With * for any text and ? for any one character.
bool matchesGlob(std::string_view text, std::string_view glob);

/// `text` with each run of blanks as one space, and none at its ends.
std::string squeezed(std::string_view text);

/// Whether a key or flag of this name may hold a credential.
bool namesASecret(std::string_view key);
/// The same, or it has a word such as "auth", "pass" or "pat", which harmless names may have too.
bool mayNameACredential(std::string_view key);

std::string_view fileNameOf(std::string_view path);
std::string_view folderOf(std::string_view path);
/// "b/c" for the last two of "a/b/c".
std::string lastComponents(std::string_view path, std::size_t count);
/// For each path, the fewest last components that no other has.
std::map<std::string, std::string> distinctEnds(const std::set<std::string>& paths);
/// In lower case, without the dot, and looking past ".gz".
std::string extensionOf(std::string_view path);
/// The file's name without that extension.
std::string_view stemOf(std::string_view path);

/// true/false, yes/no and on/off, in any case.
std::optional<bool> parseBool(std::string_view text);

} // namespace sweepscope
