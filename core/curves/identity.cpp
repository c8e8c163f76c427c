#include "core/curves/identity.h"

#include "core/curves/repeats.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sweepscope {
namespace {

Symbol traitOf(const Point& point, Field field)
{
    if (field == Field(Metric::BatchSize)) {
        const auto burst = burstOf(point);
        return burst ? Symbol(exact(*burst)) : Symbol();
    }
    const auto* label = std::get_if<Label>(&field);
    return label ? point.label(*label) : Symbol(textOf(point, field));
}

} // namespace

const std::vector<Trait>& allTraits()
{
    static const std::vector<Trait> traits = [] {
        std::vector<Trait> all;
        const auto addLabels = [&all](LabelRole role, Trait::Kind kind) {
            for (const Label label : labelsOf(role)) {
                if (info(label).pairs) {
                    all.push_back({label, kind});
                }
            }
        };
        all.push_back({Attribute::Bucket, Trait::Kind::Curve});
        addLabels(LabelRole::Panel, Trait::Kind::Curve);
        all.push_back({Attribute::Workload, Trait::Kind::Curve});
        addLabels(LabelRole::Series, Trait::Kind::Curve);
        addLabels(LabelRole::Configuration, Trait::Kind::Deployment);
        all.insert(all.end(), {{Metric::Gpus, Trait::Kind::Deployment},
                               {Metric::PrefillGpus, Trait::Kind::Deployment},
                               {Metric::Concurrency, Trait::Kind::Load},
                               {Metric::RequestRate, Trait::Kind::Load},
                               {Metric::BatchSize, Trait::Kind::Load}});
        return all;
    }();
    return traits;
}

Outcome<void> IgnoredTraits::add(std::string_view name)
{
    const auto field = builtInFieldNamed(name);
    if (isOneOf(name, {"isl", "osl", "scenario"})) {
        add(Attribute::Workload);
    } else if (isOneOf(name, {"topology", "tp", "ep", "gpus"})) {
        // Each follows from the others.
        m_fields.insert({Label::Topology, Metric::Gpus, Metric::PrefillGpus});
    } else if (field && std::ranges::count(allTraits(), *field, &Trait::field) > 0) {
        add(*field);
    } else if (!field || !std::holds_alternative<Label>(*field)) {
        std::vector<std::string_view> names;
        std::ranges::transform(allTraits(), std::back_inserter(names),
                               [](const Trait& trait) { return sweepscope::name(trait.field); });
        return failure(fmt::format("'{}' is not what points are paired on: {}", name, fmt::join(names, ", ")));
    }
    return {};
}

std::vector<std::string> IgnoredTraits::names() const
{
    std::vector<std::string> all;
    std::ranges::transform(m_fields, std::back_inserter(all), [](Field field) { return std::string(name(field)); });
    return all;
}

void IgnoredTraits::addDeployment()
{
    for (const auto& [field, kind] : allTraits()) {
        if (kind != Trait::Kind::Load && !std::holds_alternative<Attribute>(field)) {
            add(field);
        }
    }
}

Identity Identity::of(const Point& point, const IgnoredTraits& ignored)
{
    Identity identity;
    identity.values.reserve(allTraits().size());
    for (const Trait& trait : allTraits()) {
        identity.values.push_back(ignored.has(trait.field) ? Symbol() : traitOf(point, trait.field));
    }
    return identity;
}

Symbol Identity::operator[](Field field) const
{
    return values.at(
        static_cast<std::size_t>(std::ranges::find(allTraits(), field, &Trait::field) - allTraits().begin()));
}

Identity Identity::part(Trait::Kind kind) const
{
    Identity kept = *this;
    for (std::size_t i = 0; i < values.size(); ++i) {
        kept.values[i] = allTraits()[i].kind == kind ? values[i] : Symbol();
    }
    return kept;
}

} // namespace sweepscope
