#pragma once

#include "core/model/steering.h"
#include "core/recipes/commands/server_command.h"

#include <chrono>

namespace sweepscope {

enum class Api : std::uint8_t { Chat, Completions };
enum class Arrival : std::uint8_t { Poisson, Constant };

std::string_view name(Api api);
std::string_view name(Arrival arrival);

using Seconds = std::chrono::duration<double>;
using NamedTexts = std::map<std::string, std::string>;

struct Timeouts {
    /// Large models load for many minutes.
    Seconds start{1800};
    /// Requests may queue for minutes too.
    Seconds firstToken{900};
    /// Between tokens.
    Seconds stall{120};
    /// From SIGTERM to SIGKILL.
    Seconds stop{15};
};

/// What the plan says of a server. Each is empty where it is not known.
struct ServerLabels {
    std::string hardware;
    std::string precision;
    std::string framework;
    std::string spec;
    std::string image;
    std::optional<int> gpus;
};

/// One server, with all that it inherits from the plan.
struct PlanArm {
    /// Empty in a plan without arms.
    std::string name;
    /// With its placeholders. Empty for an endpoint.
    CommandLine serve;
    /// Set where the command names its own port.
    std::optional<int> fixedPort;
    NamedTexts env;
    NamedTexts headers;
    /// Request i is pinned to rank i mod this.
    std::optional<int> ranks;
    ServerLabels labels;
};

struct Lengths {
    int isl = 0;
    int osl = 0;

    auto operator<=>(const Lengths&) const = default;
};

/// A closed loop, a rate, or a rate under a cap.
struct Load {
    std::optional<int> concurrency;
    std::optional<double> rate;

    bool operator==(const Load&) const = default;
};

/// Something outside the plan, and the line that names it.
struct Mention {
    std::string text;
    int line = 1;

    explicit operator bool() const { return !text.empty(); }
};

struct GatePlan {
    bool isOn = true;
    /// Empty for the built-in ones, or those of the reference.
    std::vector<std::string> prompts;
    std::optional<int> maxTokens;
    Mention reference;
};

/// A checked plan for a local run.
struct Plan {
    std::string name;
    std::string model;
    /// Never empty.
    std::vector<PlanArm> arms;
    /// Without "/v1". Empty where the arms start their own servers.
    std::string endpoint;
    /// Where a server that is started answers.
    std::string host = "127.0.0.1";
    Mention apiKeyVariable;
    /// Run after each server has been stopped.
    CommandLine stop;
    /// Measures in place of the built-in load generator.
    CommandLine client;

    /// Empty for a replay, or a client that brings its own prompts.
    std::vector<Lengths> lengths;
    Mention replay;
    Mention replaySha256;
    Api api = Api::Chat;
    bool ignoresEos = true;

    /// Empty for a search.
    std::vector<Load> loads;
    Steering steering;
    Arrival arrival = Arrival::Poisson;
    /// At most one of these two.
    std::optional<int> requests;
    std::optional<int> requestsPerConcurrency;
    int warmup = 2;
    int repeats = 1;
    std::optional<int> seed;
    GatePlan gate;
    Timeouts timeouts;
};

/// One measurement. It points into its plan.
struct PlannedPoint {
    const PlanArm* arm = nullptr;
    std::optional<Lengths> lengths;
    Load load;
    int requests = 0;
    /// From 1.
    int repeat = 1;

    /// "base_128x64_c0004_r1": unique in its plan, and a file's name that sorts by concurrency.
    std::string name() const;
    /// "base, 128/64, concurrency 4, repeat 1"
    std::string description() const;
    bool hasLoadOf(const PlannedPoint& other) const { return lengths == other.lengths && load == other.load; }
};

/// Every arm with every length, as points that have no load yet.
std::vector<PlannedPoint> curvesOf(const Plan& plan);

/// Those of a grid, or the top of a search of concurrencies.
std::vector<Load> highestLoadsOf(const Plan& plan);

/// Whether the number of requests follows from the points before: in a search of rates that gives none.
bool choosesRequests(const Plan& plan);

/// How many requests a point sends. `replayRows` is the default of a replay.
int requestsOf(const Plan& plan, const Load& load, std::size_t replayRows);

/// Unique in its plan, and fit for a file's name.
std::string fileStemOf(const PlanArm& arm);

} // namespace sweepscope
