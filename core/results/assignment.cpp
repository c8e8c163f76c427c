#include "core/results/assignment.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/results/canonical_names.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

std::string canonicalText(Label label, std::string_view text)
{
    switch (label) {
    case Label::Hardware:
    case Label::Spec:
        return lowercase(text);
    case Label::Framework:
        return canonical::framework(text);
    case Label::Precision:
        return canonical::precision(text);
    default:
        return std::string(text);
    }
}

} // namespace

Outcome<std::pair<Field, std::string>> parseFieldAndValue(std::string_view text)
{
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) {
        return failure(fmt::format("expected FIELD=VALUE, found '{}'", text));
    }
    return fieldNamed(trimmed(text.substr(0, equals))).map([&](Field field) {
        return std::pair(field, std::string(trimmed(text.substr(equals + 1))));
    });
}

Outcome<Assignment> Assignment::parse(std::string_view text)
{
    const auto parsed = parseFieldAndValue(text);
    if (!parsed) {
        return failure(parsed.error());
    }
    const auto& [field, value] = *parsed;
    if (value.empty()) {
        return failure(fmt::format("'{}' needs a value", text));
    }
    if (const auto* label = std::get_if<Label>(&field)) {
        return Assignment(field, canonicalText(*label, value));
    }
    const auto* metric = std::get_if<Metric>(&field);
    if (!metric || info(*metric).group != MetricGroup::Setup) {
        return failure(
            fmt::format("{} cannot be set: only labels and the set-up can, such as hardware or gpus", name(field)));
    }
    const auto number = parseNumber(value);
    const bool mustBeWhole = *metric != Metric::RequestRate;
    if (!number || *number <= 0 || (mustBeWhole && !asCount(number))) {
        return failure(
            fmt::format("{} must be a {}number above 0, not '{}'", name(field), mustBeWhole ? "whole " : "", value));
    }
    return Assignment(field, exact(*number));
}

bool Assignment::applyTo(Point& point) const
{
    if (const Origin* origin = originOf(point, m_field)) {
        // What we derived may be wrong, except a GPU count that the file's own figures were divided by.
        const bool isDivisor = std::holds_alternative<Metric>(m_field) && point.figures.has(Metric::TotalTputPerGpu);
        if (origin->kind == Origin::Kind::Recorded || (origin->kind == Origin::Kind::Derived && isDivisor)) {
            return textOf(point, m_field) == m_text;
        }
    }
    if (const auto* label = std::get_if<Label>(&m_field)) {
        point.labels.set(*label, Symbol(m_text), Origin::user());
    } else {
        point.figures.set(std::get<Metric>(m_field), parseNumber(m_text).value_or(0), Origin::user());
    }
    return true;
}

} // namespace sweepscope
