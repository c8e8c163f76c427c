#pragma once

#include "core/remote/github_types.h"
#include "core/remote/web_api.h"

#include <QJsonValue>

namespace sweepscope::remote {

/// One repository's part of GitHub's REST API.
class Github {
public:
    Github(const GithubAddress& address, const Services& services, Activity& activity);

    PullRequest pull(std::int64_t number);
    /// The newest first.
    std::vector<std::string> commitsOf(const PullRequest& pull);
    std::vector<std::string> filesOf(const PullRequest& pull);
    /// Comments and reviews, the oldest first, without those of bots.
    std::vector<Remark> remarksOn(const PullRequest& pull);
    bool mayWrite(const std::string& user);
    CommitRange compare(const std::string& base, const std::string& head);

    WorkflowRun run(std::int64_t id);
    std::vector<WorkflowRun> runsOf(const std::string& commit);
    /// A fork's pull request is swept by a run of the main branch, whose title names it. `commit` is then the start of
    /// the commit that the title gives.
    std::vector<WorkflowRun> runsDispatchedFor(const PullRequest& pull);
    std::vector<Artifact> artifactsOf(const WorkflowRun& run);
    /// Of each job, its newest attempt.
    std::vector<Job> jobsOf(const WorkflowRun& run);

    /// Posts the text under `marker`, or puts it in place of our own earlier comment with that. Returns its URL.
    std::string comment(std::int64_t pullNumber, std::string_view marker, const std::string& text);

    QUrl zipUrlOf(const Artifact& artifact) const;
    WebApi& api() { return m_api; }

private:
    QUrl urlOf(const std::string& route) const;
    QJsonValue object(const std::string& route, const std::string& what, const Freshness& freshness = {});
    /// Of all pages. `key` is empty where the answer is itself the array.
    std::vector<QJsonValue> list(const std::string& route, const QString& key, const std::string& what,
                                 const Freshness& freshness = {});
    void adoptName(const QJsonValue& repository);
    std::optional<QString> ownLogin();

    std::string m_repository;
    /// A renamed repository is reached only by a redirect, which no token crosses; so its present name is used.
    std::string m_presentName;
    WebApi m_api;
};

} // namespace sweepscope::remote
