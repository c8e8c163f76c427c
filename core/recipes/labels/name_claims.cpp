#include "core/recipes/labels/name_claims.h"

#include "core/model/canonical_names.h"
#include "core/recipes/recipe.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

namespace sweepscope {
namespace {

using Values = std::map<Subject, std::set<std::string>>;

std::string_view precisionOfWord(std::string_view word)
{
    if (isOneOf(word, {"fp4", "nvfp4", "mxfp4"})) {
        return "fp4";
    }
    if (isOneOf(word, {"fp8", "mxfp8"})) {
        return "fp8";
    }
    return isOneOf(word, {"int4", "int8", "bf16"}) ? word : "";
}

/// "8" for ("tp8", "tp"), and "8k" for ("in8k", "in"). Empty for a word of another form.
std::string_view numberAfter(std::string_view word, std::initializer_list<std::string_view> starts)
{
    for (const std::string_view start : starts) {
        const std::string_view rest = word.starts_with(start) ? word.substr(start.size()) : "";
        const std::string_view digits = rest.substr(0, rest.size() - (rest.ends_with('k') ? 1 : 0));
        if (!digits.empty() && std::ranges::all_of(digits, isDigit)) {
            return rest;
        }
    }
    return {};
}

bool isPartNumber(std::string_view word)
{
    static const std::regex part{std::string(canonical::partNumbers)};
    return word.size() > 2 && word.size() < 12 && isLetter(word.front()) && std::ranges::any_of(word, isDigit) &&
           std::regex_match(word.begin(), word.end(), part);
}

class NameReader {
public:
    explicit NameReader(std::string_view name) : m_name(lowercase(name)), m_words(split(m_name, "-_ :,[]")) {}

    Values read()
    {
        for (m_at = 0; m_at < m_words.size(); ++m_at) {
            readLengths();
            readSpeculation();
            readModelSize();
            add(Subject::Concurrency, numberAfter(word(0), {"conc", "concurrency"}));
            add(Subject::Topology, numberAfter(word(0), {"tp", "tep", "dep"}));
            add(Subject::Engine, frameworkOf(engineNamed(word(0))));
            add(Subject::Hardware, isPartNumber(word(0)) ? word(0) : "");
            readDataset();
            const auto isOfCache = [](std::string_view text) { return text.starts_with("kv") || text == "cache"; };
            add(Subject::Precision, isOfCache(word(-1)) || isOfCache(word(1)) ? "" : precisionOfWord(word(0)));
        }
        return std::move(m_values);
    }

private:
    std::string_view word(int ahead) const
    {
        const auto index = static_cast<std::size_t>(static_cast<long>(m_at) + ahead);
        return index < m_words.size() ? m_words[index] : "";
    }

    void add(Subject subject, std::string_view value)
    {
        if (!value.empty()) {
            m_values[subject].emplace(value);
        }
    }

    /// "random" is a plain word too, as in "random_routing". It names the dataset at the end, or before a size.
    void readDataset()
    {
        const bool isOfPrompts = word(1).empty() || word(1) == "dataset" || std::ranges::any_of(word(1), isDigit);
        add(Subject::Dataset, word(0) == "sharegpt" || (word(0) == "random" && isOfPrompts) ? word(0) : "");
    }

    void readLengths()
    {
        add(Subject::Isl, numberAfter(word(0), {"isl", "in"}));
        add(Subject::Osl, numberAfter(word(0), {"osl", "out"}));
        // "8k1k", and "random_128_2048"
        const std::size_t cut = word(0).find('k') + 1;
        const bool isPair = word(0).ends_with('k') && cut < word(0).size();
        const std::string_view first = numberAfter(isPair ? word(0).substr(0, cut) : word(1), {""});
        const std::string_view second = numberAfter(isPair ? word(0).substr(cut) : word(2), {""});
        if ((isPair || word(0) == "random") && !first.empty() && !second.empty()) {
            add(Subject::Isl, first);
            add(Subject::Osl, second);
        }
    }

    /// "llama70b", but neither the active parameters of "30b-a3b", "e4b" and "17b-16e", nor the experts of "8x7b".
    void readModelSize()
    {
        const std::string_view text = word(0);
        const std::size_t start = text.find_last_not_of("0123456789.", text.size() - 2) + 1;
        const std::string_view before = text.substr(0, start);
        const bool countsExperts = word(1).ends_with('e') && isDigit(word(1).front());
        if (text.ends_with('b') && start + 1 < text.size() && isDigit(text[start]) && before.size() != 1 &&
            std::ranges::all_of(before, isLetter) && !countsExperts) {
            add(Subject::ModelSize, text.substr(start));
        }
    }

    void readSpeculation()
    {
        const std::string_view drafts = numberAfter(word(0), {"mtp"});
        const bool speculates = !drafts.empty() || isOneOf(word(0), {"mtp", "eagle", "eagle3", "dspark", "dflash"});
        const bool isDenied = isOneOf(word(-1), {"no", "non", "without", "wo"}) || isOneOf(word(1), {"off", "0"});
        if (isOneOf(word(0), {"stp", "nomtp", "nospec", "mtp0"}) || (speculates && isDenied)) {
            add(Subject::Speculation, "none");
        } else if (speculates) {
            add(Subject::Speculation, "on");
            add(Subject::DraftLength, drafts);
        }
    }

    std::string m_name;
    std::vector<std::string_view> m_words;
    std::size_t m_at = 0;
    Values m_values;
};

std::string onlyValueIn(std::string_view name, Subject subject)
{
    const auto parts = split(name, "/");
    const std::set<std::string> values = NameReader(parts.empty() ? "" : parts.back()).read()[subject];
    return values.size() == 1 ? *values.begin() : "";
}

} // namespace

std::vector<Claim> claimsOfName(std::string_view name, const Location& at)
{
    std::map<Subject, std::pair<std::set<std::string>, std::string_view>> last;
    for (const std::string_view part : split(name, "/")) {
        for (auto& [subject, values] : NameReader(part).read()) {
            last[subject] = {std::move(values), part};
        }
    }
    std::vector<Claim> claims;
    for (const auto& [subject, said] : last) {
        if (said.first.size() == 1) {
            Location place = at;
            place.value = said.second;
            claims.push_back({subject, *said.first.begin(), std::move(place), Severity::Warning});
        }
    }
    return claims;
}

std::vector<Claim> claimsOfPath(const TextFilePtr& file)
{
    return claimsOfName(fmt::format("{}/{}", folderOf(file->path()), stemOf(file->path())),
                        Location::named(file, {}, "path"));
}

std::string precisionIn(std::string_view name)
{
    return onlyValueIn(name, Subject::Precision);
}

std::string modelSizeIn(std::string_view name)
{
    return onlyValueIn(name, Subject::ModelSize);
}

std::string hardwareIn(std::string_view name)
{
    return onlyValueIn(name, Subject::Hardware);
}

std::string engineIn(std::string_view name)
{
    return onlyValueIn(name, Subject::Engine);
}

} // namespace sweepscope
