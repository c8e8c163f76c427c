#include "core/model/tag.h"

#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {

std::string tagKeyOf(std::string_view name)
{
    std::string key = lowercase(shortened(name, 60));
    std::ranges::replace_if(
        key, [](char c) { return !isLetter(c) && !isDigit(c) && static_cast<unsigned char>(c) < 0x80; }, ' ');
    return replaced(squeezed(key), " ", "_");
}

bool mayBePrivate(std::string_view key)
{
    return mayNameACredential(key) || std::ranges::any_of(split(key, "_"), [](std::string_view word) {
               return isOneOf(word, {"user",    "username", "owner",    "author", "operator", "customer", "email",
                                     "account", "host",     "hostname", "ip",     "address",  "url",      "uri",
                                     "cmd",     "command",  "args",     "env",    "prompt",   "header",   "headers"});
           });
}

std::string shownValueOf(std::string_view key, std::string_view value)
{
    constexpr std::size_t longestSetting = 48;
    constexpr std::size_t mostWords = 6;
    const std::string_view name = value.starts_with('/') || value.starts_with('~') ? fileNameOf(value) : value;
    const bool isASetting = mayBePrivate(key) ? parseBool(value) || (parseNumber(value) && !mayNameACredential(key))
                                              : name.size() <= longestSetting && split(name, " ").size() <= mostWords &&
                                                    !contains(name, "://") && !contains(name, "@");
    return isASetting ? std::string(name) : "#" + Digest::of(value).substr(0, 8);
}

std::string Tag::shownValue() const
{
    return kind == Kind::Field && !namesSeries ? shownValueOf(key.text(), value.text()) : value.text();
}

bool mayBeASetting(std::string_view key, double value)
{
    const std::string words = tagKeyOf(key);
    const bool isMeasured = std::ranges::any_of(split(words, "_"), [](std::string_view word) {
        return isOneOf(word, {"mean",       "avg",        "median",   "std",      "peak",       "total",   "used",
                              "ms",         "s",          "sec",      "duration", "throughput", "goodput", "latency",
                              "concurrent", "acceptance", "accepted", "drafts",   "decode",     "hit",     "hits",
                              "util",       "temp",       "power",    "rtfx",     "errors",     "success"});
    });
    const auto isStepOf = [value](double step) { return std::abs(std::remainder(value, step)) < 1e-9; };
    return !isMeasured && (value <= 1 ? isStepOf(0.05) : isStepOf(value <= 64 ? 1 : 16) || isStepOf(50));
}

std::string describeTag(std::string_view key, std::string_view value)
{
    return isOneOf(key, {tag_keys::source, tag_keys::sourceFile, tag_keys::comparedAs, tag_keys::fileName,
                         tag_keys::sheet, tag_keys::heading, tag_keys::table})
               ? std::string(value)
               : fmt::format("{}={}", key, value);
}

} // namespace sweepscope
