#include "core/support/text.h"

#include "core/support/lists.h"
#include "core/support/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sweepscope {
namespace {

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Removes the leading digits from `text` and returns them without leading zeros.
std::string_view takeDigits(std::string_view& text)
{
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

} // namespace

std::string lowercase(std::string_view text)
{
    std::string result(text);
    for (char& character : result) {
        if (character >= 'A' && character <= 'Z') {
            character = static_cast<char>(character - 'A' + 'a');
        }
    }
    return result;
}

std::string uppercase(std::string_view text)
{
    std::string result(text);
    for (char& character : result) {
        if (character >= 'a' && character <= 'z') {
            character = static_cast<char>(character - 'a' + 'A');
        }
    }
    return result;
}

bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

std::string capitalised(std::string_view text)
{
    return uppercase(text.substr(0, 1)).append(text.substr(text.empty() ? 0 : 1));
}

std::string uncapitalised(std::string_view text)
{
    // An initialism, such as SSL, stays as it is.
    if (text.size() > 1 && text[1] >= 'A' && text[1] <= 'Z') {
        return std::string(text);
    }
    return lowercase(text.substr(0, 1)).append(text.substr(text.empty() ? 0 : 1));
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        parts.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string joinAtMost(const std::vector<std::string>& parts, std::size_t most, std::string_view separator)
{
    if (parts.size() <= most) {
        return join(parts, separator);
    }
    const auto end = parts.begin() + static_cast<std::ptrdiff_t>(most);
    return fmt::format("{} and {} more", fmt::join(parts.begin(), end, separator), parts.size() - most);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural)
{
    const std::string number = readable(static_cast<double>(count));
    if (count == 1) {
        return fmt::format("{} {}", number, singular);
    }
    return plural.empty() ? fmt::format("{} {}s", number, singular) : fmt::format("{} {}", number, plural);
}

bool naturalLess(std::string_view left, std::string_view right)
{
    const bool plainLess = left < right;
    while (!left.empty() && !right.empty()) {
        if (isDigit(left.front()) && isDigit(right.front())) {
            const auto a = takeDigits(left);
            const auto b = takeDigits(right);
            if (a != b) {
                return std::pair(a.size(), a) < std::pair(b.size(), b);
            }
        } else if (left.front() != right.front()) {
            return left.substr(0, 1) < right.substr(0, 1);
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? plainLess : left.empty();
}

std::string printable(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : '\0');
        if (byte == '\n' || byte == '\r' || byte == '\t') {
            result += ' ';
        } else if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next <= 0x9F) { // C1 controls also drive terminals
            result += fmt::format("\\x{:02x}", next);
            ++i;
        } else if (byte == 0xEF &&
                   isOneOf(text.substr(i + 1, 2), {"\xBF\xBE", "\xBF\xBF"})) { // XML has no such characters
            result += text[i + 2] == '\xBE' ? "\\ufffe" : "\\uffff";
            i += 2;
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string withoutWorkflowCommands(std::string_view text)
{
    std::string safe = replaced(text, "##[", "##\\[");
    for (std::size_t at = safe.find("::"); at != std::string::npos; at = safe.find("::", at + 2)) {
        const std::size_t start = safe.rfind('\n', at) + 1;
        // The runner also passes over blanks outside ASCII.
        if (std::ranges::all_of(std::string_view(safe).substr(start, at - start),
                                [](char c) { return c == ' ' || static_cast<unsigned char>(c) >= 0x80; })) {
            safe.insert(at++, 1, '\\');
        }
    }
    return safe;
}

std::string listed(std::vector<std::string> parts)
{
    if (parts.size() < 2) {
        return join(parts, "");
    }
    const std::string last = std::move(parts.back());
    parts.pop_back();
    return join(parts, ", ") + " and " + last;
}

std::string shortened(std::string_view text, std::size_t bytes)
{
    if (text.size() <= bytes) {
        return std::string(text);
    }
    while (bytes > 0 && continuesCharacter(text[bytes])) {
        --bytes;
    }
    return std::string(text.substr(0, bytes)) + "…";
}

std::size_t characterCount(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

bool matchesGlob(std::string_view text, std::string_view glob)
{
    std::size_t at = 0;
    std::size_t next = 0;
    std::optional<std::pair<std::size_t, std::size_t>> lastStar;
    while (at < text.size()) {
        if (next < glob.size() && glob[next] == '*') {
            lastStar.emplace(at, ++next);
        } else if (next < glob.size() && (glob[next] == '?' || glob[next] == text[at])) {
            ++at;
            ++next;
        } else if (lastStar) {
            at = ++lastStar->first;
            next = lastStar->second;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', next) == std::string_view::npos;
}

std::string squeezed(std::string_view text)
{
    std::string result;
    for (const std::string_view word : split(text, " \t\r\n")) {
        result.append(result.empty() ? "" : " ").append(word);
    }
    return result;
}

bool namesASecret(std::string_view key)
{
    const std::string name = replaced(lowercase(key), "-", "_");
    return name.ends_with("_key") || name.ends_with("apikey") || name.ends_with("_token") || name == "token" ||
           contains(name, "secret") || contains(name, "password") || contains(name, "authorization");
}

bool mayNameACredential(std::string_view key)
{
    const std::string name = lowercase(key);
    return namesASecret(key) || std::ranges::any_of(split(name, "_-."), [](std::string_view word) {
               return isOneOf(word, {"auth", "pass", "passwd", "passphrase", "pw", "pat", "key", "keys", "credential",
                                     "credentials", "creds", "cookie", "dsn"});
           });
}

std::string_view stemOf(std::string_view path)
{
    std::string_view name = fileNameOf(path);
    name.remove_suffix(name.ends_with(".gz") ? 3 : 0);
    const auto dot = name.rfind('.');
    const bool hasExtension = dot != std::string_view::npos && dot + 1 < name.size() && !isDigit(name[dot + 1]);
    return hasExtension ? name.substr(0, dot) : name;
}

std::string extensionOf(std::string_view path)
{
    const auto parts = split(fileNameOf(path).substr(stemOf(path).size()), ".");
    return parts.empty() ? "" : lowercase(parts.front());
}

std::string_view fileNameOf(std::string_view path)
{
    const auto slash = path.rfind('/');
    return slash == std::string_view::npos ? path : path.substr(slash + 1);
}

std::string_view folderOf(std::string_view path)
{
    const auto slash = path.rfind('/');
    return slash == std::string_view::npos ? std::string_view() : path.substr(0, slash);
}

std::optional<bool> parseBool(std::string_view text)
{
    if (text == "true" || text == "false") {
        return text == "true";
    }
    const std::string word = lowercase(trimmed(text));
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    return std::nullopt;
}

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            diagonal = std::exchange(
                row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (character == to[i - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

std::string lastComponents(std::string_view path, std::size_t count)
{
    const auto parts = split(path, "/");
    const auto kept = static_cast<std::ptrdiff_t>(std::min(count, parts.size()));
    return join({parts.end() - kept, parts.end()}, "/");
}

std::map<std::string, std::string> distinctEnds(const std::set<std::string>& paths)
{
    std::map<std::string, std::string> ends;
    for (std::size_t count = 1; ends.size() < paths.size(); ++count) {
        std::map<std::string, int> uses;
        for (const std::string& path : paths) {
            ++uses[lastComponents(path, count)];
        }
        for (const std::string& path : paths) {
            if (const std::string end = lastComponents(path, count); uses[end] == 1 || count > path.size()) {
                ends.try_emplace(path, end);
            }
        }
    }
    return ends;
}

std::string takeSharedWords(std::vector<std::string>& names)
{
    // A lone number or sign belongs to its neighbour, as in "8 GPUs".
    const auto isAName = [](std::string_view word) {
        return std::ranges::any_of(word, isLetter) && !word.starts_with("GPU");
    };
    std::vector<std::vector<std::string_view>> words;
    std::ranges::transform(names, std::back_inserter(words), [](const std::string& name) { return split(name, " "); });
    std::vector<std::string> shared;
    for (const std::string_view word :
         names.size() > 1 ? std::vector(words.front()) : std::vector<std::string_view>()) {
        const auto canSpareIt = [word](const auto& own) {
            return std::ranges::count(own, word) == 1 &&
                   std::ranges::count_if(own, [](std::string_view each) { return each != "·"; }) > 1;
        };
        if (isAName(word) && std::ranges::all_of(words, canSpareIt)) {
            shared.emplace_back(word);
            std::ranges::for_each(words, [word](auto& own) { std::erase(own, word); });
        }
    }
    for (std::size_t i = 0; i < names.size() && !shared.empty(); ++i) {
        names[i] = join(
            {words[i].begin() + (words[i].front() == "·" ? 1 : 0), words[i].end() - (words[i].back() == "·" ? 1 : 0)},
            " ");
    }
    return join(shared, " ");
}

} // namespace sweepscope
