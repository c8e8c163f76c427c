#include "core/recipes/commands/command_text.h"

#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope::console {
namespace {

constexpr auto npos = std::string_view::npos;

bool isBeyondAscii(char character)
{
    return static_cast<unsigned char>(character) > 0x7F;
}

/// Where line breaks were lost, the next sentence stands right against the closing quote. A quote within a word is
/// an apostrophe.
std::size_t endAtQuotes(std::string_view text)
{
    for (std::size_t open = text.find_first_of("'\""); open != npos; open = text.find_first_of("'\"", open + 1)) {
        if (open > 0 && isLetter(text[open - 1])) {
            return open;
        }
        std::size_t close = text.find(text[open], open + 1);
        while (close != npos && text[open] == '"' && text[close - 1] == '\\') {
            close = text.find('"', close + 1);
        }
        if (close == npos || close + 1 == text.size()) {
            break;
        }
        if (const char next = text[close + 1]; isLetter(next) || isDigit(next) || isBeyondAscii(next)) {
            return close + 1;
        }
        open = close;
    }
    return text.size();
}

bool opensASentence(std::string_view word)
{
    return isBeyondAscii(word.front()) || word.front() == '(' ||
           isOneOf(lowercase(word),
                   {"and", "but", "then", "the",   "this", "that", "with", "without", "which", "when",  "while", "i",
                    "we",  "it",  "is",   "gives", "so",   "to",   "for",  "as",      "here",  "after", "before"});
}

bool isPlainWord(std::string_view word)
{
    return !word.empty() && !isFlag(word) &&
           (isBeyondAscii(word.front()) || word.front() == '(' ||
            std::ranges::all_of(word.substr(0, word.find_last_not_of(".,:;!?)") + 1), isLetter));
}

/// The first word that is neither a flag nor its value, if a sentence begins there.
std::size_t startOfProse(const std::vector<std::string>& words)
{
    const auto firstFlag = static_cast<std::size_t>(std::ranges::find_if(words, isFlag) - words.begin());
    for (std::size_t i = firstFlag + 1; i < words.size(); ++i) {
        const std::string& before = words[i - 1];
        if (!isPlainWord(words[i])) {
            continue;
        }
        const bool mayBeItsValue = isFlag(before) && !contains(before, "=") &&
                                   !contains(".,:", before.substr(before.size() - 1)) &&
                                   (!isSwitch(before) || parseBool(words[i]));
        // A flag may take a second value, but hardly two more words.
        const bool goesOn = i + 1 == words.size() || !isFlag(words[i + 1]);
        if (goesOn && (!mayBeItsValue || opensASentence(words[i]))) {
            return i;
        }
    }
    return words.size();
}

/// Less the full stop, or the word that was glued to it: "8The" and "--enforce-eagerThe".
void trimLastWord(std::string& word, bool isBeforeProse)
{
    const auto beginsAWord = [&word](std::size_t at) {
        const bool isCapitalised =
            word[at] >= 'A' && word[at] <= 'Z' &&
            (at + 1 == word.size() ? word[at] == 'I' : isLetter(word[at + 1]) && word[at + 1] >= 'a');
        return isBeyondAscii(word[at]) || isCapitalised;
    };
    for (std::size_t at = 1; at < word.size(); ++at) {
        const std::string_view head = std::string_view(word).substr(0, at);
        const bool isWhole = parseNumber(head) || (head.starts_with("--") && !contains(head, "="));
        if (beginsAWord(at) && (isWhole || (isBeforeProse && isPlainWord(head) && opensASentence(word.substr(at))))) {
            word.resize(at);
        }
    }
    if (const std::size_t last = word.find_last_not_of(".,:"); last != npos && word[last] != '/') {
        word.resize(last + 1);
    }
}

} // namespace

bool isFlag(std::string_view word)
{
    return word.size() > 1 && word.front() == '-' && (word[1] == '-' || isLetter(word[1]));
}

bool isSwitch(std::string_view flag)
{
    const auto words = split(flag, "-_");
    return !words.empty() && isOneOf(words.front(), {"enable", "disable", "no", "use", "trust", "enforce", "skip",
                                                     "ignore", "allow", "save", "apply", "flush"});
}

std::string optionName(std::string_view flag)
{
    return replaced(flag.substr(std::min(flag.find_first_not_of('-'), flag.size())), "-", "_");
}

std::vector<std::string> argumentsIn(std::string_view text)
{
    for (const std::string_view end : {"`", " | ", " && ", " > ", " 2>", " & ", "; ", "</"}) {
        text = text.substr(0, text.find(end));
    }
    std::vector<std::string> words =
        shell::splitArguments(replaced(replaced(text.substr(0, endAtQuotes(text)), " \\ ", " "), " —", " --"));
    const std::size_t count = startOfProse(words);
    const bool hasProse = count < words.size();
    words.resize(count);
    if (!words.empty()) {
        trimLastWord(words.back(), hasProse);
    }
    return words;
}

} // namespace sweepscope::console
