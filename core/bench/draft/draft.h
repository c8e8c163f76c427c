#pragma once

#include "core/bench/plan/plan.h"
#include "core/model/point.h"
#include "core/recipes/sweep.h"

namespace sweepscope {

/// What goes into a carried plan, as it is gathered.
struct Draft {
    /// "concurrency 8 of results.json"
    std::string origin;
    std::string model;
    std::string precision;
    /// As results are labelled.
    std::string framework;
    CommandLine flags;
    NamedTexts env;

    std::optional<int> isl;
    std::optional<int> osl;
    std::optional<Api> api;
    bool ignoresEos = true;
    std::vector<int> concurrencies;
    std::optional<double> rate;
    std::string requests;
    std::string ranks;

    /// Each a sentence.
    std::vector<std::string> losses;

    void lose(std::string sentence);
    /// Adds a flag of the engine, unless the run decides that itself or it must not be copied. `values` may be none.
    void addFlag(const std::string& flag, const CommandLine& values);
    /// The engine within a framework such as dynamo-vllm.
    std::string engine() const;
    /// Says how the built-in client's prompts differ from these. Each is empty where it is not known.
    void compareWith(const std::string& dataset, const std::string& rangeRatio);

    std::string text() const;
};

/// The comment that a carried plan starts with.
std::string headingOf(const std::string& origin, const std::vector<std::string>& losses);

void takeServer(const Recipe& recipe, Draft& draft);
void takeClient(const Recipe& recipe, Draft& draft);
void takeServer(const Point& point, Draft& draft);
void takeClient(const Point& point, Draft& draft);

} // namespace sweepscope
