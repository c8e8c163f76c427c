// The two spellings are those of benchmark-tmpl.yml and benchmark-multinode-tmpl.yml in InferenceX, of April and August
// 2026.

#include "core/readers/job_name.h"

#include "core/model/canonical_names.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <map>
#include <regex>

namespace sweepscope {
namespace {

/// std::regex recurses once per character.
constexpr std::size_t longestJobName = 400;

struct JobPatterns {
    std::regex series{R"(([\w.-]+?)(?:_\d+k\d+k\S*)? ((?:nv|mx)?(?:fp|bf|int)\d+\S*) (\S+) ([\w.-]+) )"
                      R"((?:\| )?((?:\d+p |p)?\(?tp=?\d.*))"};
    std::regex lengths{R"((?:\b|_)(\d{1,4})k(\d{1,4})k)"};
    std::regex roles{R"(^(?:(\d{1,4})p |p)\(([^)]*)\) (?:x (\d{1,4})d |d)\(([^)]*)\))"};
    std::regex size{R"(\b(tp|ep|pp|dcp|pcp|nw)=?(\d{1,5})\b)"};
    std::regex dpAttention{R"(/dpa\b|\bdpa=true|/dptrue)"};
    std::regex concurrencies{R"( (?:c|conc-)(\d{1,7}(?:x\d{1,7})*)(?: |$))"};
    std::regex spec{R"(\bspec-(\w+) |(?:\)|^tp\d\S*) (?!x )([a-z]\w*) (?!kv ))"};
    std::regex offload{R"((\S+) kv offload)"};
};

const JobPatterns& jobPatterns()
{
    static const JobPatterns all;
    return all;
}

Role roleIn(const std::string& text, std::optional<int> workers)
{
    Role role{workers, {}, 1, 1, {}, {}, {}, std::regex_search(text, jobPatterns().dpAttention)};
    const std::map<std::string, std::optional<int>*> sizes{{"tp", &role.tp},   {"ep", &role.ep},
                                                           {"pp", &role.pp},   {"dcp", &role.dcp},
                                                           {"pcp", &role.pcp}, {"nw", &role.workers}};
    for (std::sregex_iterator size(text.begin(), text.end(), jobPatterns().size); size != std::sregex_iterator();
         ++size) {
        *sizes.at(size->str(1)) = std::stoi(size->str(2));
    }
    return role;
}

Topology topologyOfJob(const std::string& text)
{
    std::smatch roles;
    if (!std::regex_search(text, roles, jobPatterns().roles)) {
        return contains(text, "p(") || contains(text, "p (") ? Topology() : Topology{{}, roleIn(text, {})};
    }
    const Role prefill = roleIn(roles.str(2), asCount(parseNumber(roles.str(1))));
    const Role decode = roleIn(roles.str(4), asCount(parseNumber(roles.str(3))));
    // One aggregated pool is written as prefill.
    return decode.workers == 0 ? Topology{{}, prefill} : Topology{prefill, decode};
}

void readJobDeployment(const std::string& text, JobName& job)
{
    job.topology = topologyOfJob(text);
    std::smatch match;
    if (std::regex_search(text, match, jobPatterns().concurrencies)) {
        const std::string list = match.str(1);
        for (const std::string_view each : split(list, "x")) {
            job.concurrencies.push_back(std::stoi(std::string(each)));
        }
        const std::string before = match.prefix().str() + " ";
        job.spec = std::regex_search(before, match, jobPatterns().spec) ? match.str(1) + match.str(2) : "none";
    }
    if (std::regex_search(text, match, jobPatterns().offload)) {
        job.offload = match.str(1);
    }
}

} // namespace

std::optional<JobName> JobName::parse(std::string_view name)
{
    const std::string text = squeezed(lowercase(name.substr(0, longestJobName)));
    std::smatch series;
    if (!std::regex_search(text, series, jobPatterns().series)) {
        return std::nullopt;
    }
    std::string framework = replaced(series.str(4), "dyn-", "dynamo-");
    framework = contains(framework, "sglang") ? framework : replaced(framework, "sgl", "sglang");
    JobName job{canonical::modelOfPrefix(series.str(1)), canonical::precision(series.str(2)),
                canonical::hardwareOfRunner(series.str(3)), canonical::framework(framework)};
    readJobDeployment(series.str(5), job);
    job.isAgentic = contains(series.prefix().str(), "agentic");
    job.isEvalOnly = text.ends_with("eval-only") || contains(series.prefix().str(), "eval /");
    job.evaluates = job.isEvalOnly || text.ends_with(" eval");
    job.isCanary = contains(series.prefix().str(), "canary /");
    if (std::smatch lengths; std::regex_search(text, lengths, jobPatterns().lengths)) {
        job.lengths.emplace(1024 * std::stoi(lengths.str(1)), 1024 * std::stoi(lengths.str(2)));
    }
    return job;
}

} // namespace sweepscope
