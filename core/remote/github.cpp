#include "core/remote/github.h"

#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace sweepscope::remote {
namespace {

constexpr qsizetype perPage = 100;

std::string textOf(const QJsonValue& value)
{
    return value.toString().toStdString();
}

/// It goes into URLs and to git.
std::string commitIn(const QJsonValue& value)
{
    static const QRegularExpression hex(R"(\A[0-9a-f]{7,64}\z)");
    if (!hex.match(value.toString()).hasMatch()) {
        throw RemoteError("the answer names no commit, so it is not GitHub's; check the base URL (--github-api)");
    }
    return textOf(value);
}

/// The number and commit in "e2e Test - External PR #12 @ 0123456789ab". Only who may write can dispatch a run, whereas
/// the title of any other is that of a commit or pull request.
QRegularExpressionMatch subjectOf(const QJsonValue& run)
{
    static const QRegularExpression title(R"(\bPR #(\d+) @ ([0-9a-f]{7,64})\b)");
    return title.match(run["event"] == "workflow_dispatch" ? run["display_title"].toString() : QString());
}

WorkflowRun runIn(const QJsonValue& run)
{
    const QRegularExpressionMatch subject = subjectOf(run);
    return {run["id"].toInteger(),
            run["run_attempt"].toInt(1),
            textOf(run["html_url"]),
            subject.hasMatch() ? subject.captured(2).toStdString() : commitIn(run["head_sha"]),
            run["status"] != "completed",
            textOf(run["conclusion"]),
            textOf(run["updated_at"])};
}

Job jobIn(const QJsonValue& job)
{
    Job made{textOf(job["name"]), textOf(job["html_url"]), textOf(job["conclusion"]), {}};
    for (const QJsonValue step : job["steps"].toArray()) {
        made.step = made.step.empty() && step["conclusion"] == "failure" ? textOf(step["name"]) : made.step;
    }
    return made;
}

/// The lists of a finished run change only with the run.
Freshness whileUnchanged(const WorkflowRun& run)
{
    const bool isSettled = !run.isGoing && !run.updated.empty();
    return {isSettled ? QString::fromStdString(fmt::format("{} {}", run.attempt, run.updated)) : QString()};
}

void addFiles(const QJsonValue& file, std::vector<std::string>& files)
{
    for (const char* key : {"filename", "previous_filename"}) {
        if (file[key].isString()) {
            files.push_back(textOf(file[key]));
        }
    }
}

} // namespace

Github::Github(const GithubAddress& address, const Services& services, Activity& activity)
    : m_repository(address.repository),
      m_presentName(address.repository),
      m_api({"GitHub",
             services.githubApiFor(address),
             "--github-api",
             services.tokenFor(address),
             {{"Accept", "application/vnd.github+json"}, {"X-GitHub-Api-Version", "2022-11-28"}}},
            services, activity)
{
}

QUrl Github::urlOf(const std::string& route) const
{
    return m_api.urlOf(fmt::format("/repos/{}{}", m_presentName, route));
}

QJsonValue Github::object(const std::string& route, const std::string& what, const Freshness& freshness)
{
    return QJsonDocument::fromJson(m_api.get(urlOf(route), what, freshness).body).object();
}

std::vector<QJsonValue> Github::list(const std::string& route, const QString& key, const std::string& what,
                                     const Freshness& freshness)
{
    constexpr std::size_t mostPages = 200;
    std::vector<QJsonValue> items;
    std::set<QUrl> seen;
    // A list that grows between two pages repeats an item.
    std::set<qint64> ids;
    for (QUrl url = urlOf(fmt::format("{}{}per_page={}", route, contains(route, "?") ? '&' : '?', perPage));
         !url.isEmpty();) {
        if (!seen.insert(url).second || seen.size() > mostPages) {
            throw RemoteError(fmt::format("GitHub's pages of {} do not end; check the base URL (--github-api)", what));
        }
        const Page page = m_api.get(url, what, freshness);
        const QJsonDocument document = QJsonDocument::fromJson(page.body);
        if (key.isEmpty() ? !document.isArray() : !document[key].isArray()) {
            throw RemoteError(fmt::format("the answer is no list of {}; check the base URL (--github-api)", what));
        }
        for (const QJsonValue item : key.isEmpty() ? document.array() : document[key].toArray()) {
            if (!item["id"].isDouble() || ids.insert(item["id"].toInteger()).second) {
                items.push_back(item);
            }
        }
        url = page.next;
    }
    return items;
}

void Github::adoptName(const QJsonValue& repository)
{
    if (const auto address = pullAddressOf(textOf(repository["full_name"]) + "#1")) {
        m_presentName = address->repository;
    }
}

PullRequest Github::pull(std::int64_t number)
{
    // By the name that was given, under which the cache knows it.
    m_presentName = m_repository;
    const QJsonValue pull =
        object(fmt::format("/pulls/{}", number), fmt::format("pull request {} of {}", number, m_repository));
    adoptName(pull["base"]["repo"]);
    return {number,
            textOf(pull["title"]),
            commitIn(pull["head"]["sha"]),
            commitIn(pull["base"]["sha"]),
            textOf(pull["base"]["repo"]["clone_url"]),
            textOf(pull["merged_at"]),
            pull["head"]["repo"]["full_name"] != pull["base"]["repo"]["full_name"],
            textOf(pull["created_at"]),
            textOf(pull["closed_at"]),
            textOf(pull["body"])};
}

std::vector<std::string> Github::commitsOf(const PullRequest& pull)
{
    // The list stops at 250, and may then lack the head.
    std::vector<std::string> commits{pull.head};
    const auto listed = list(fmt::format("/pulls/{}/commits", pull.number), {}, "the pull request's commits",
                             {QString::fromStdString(pull.base + pull.head)});
    for (const QJsonValue& commit : listed | std::views::reverse) {
        addOnce(commits, commitIn(commit["sha"]));
    }
    return commits;
}

std::vector<std::string> Github::filesOf(const PullRequest& pull)
{
    std::vector<std::string> files;
    for (const QJsonValue& file : list(fmt::format("/pulls/{}/files", pull.number), {}, "the pull request's files",
                                       {QString::fromStdString(pull.base + pull.head)})) {
        addFiles(file, files);
    }
    return files;
}

std::vector<Remark> Github::remarksOn(const PullRequest& pull)
{
    std::vector<Remark> remarks;
    const auto add = [&](std::string_view kind, std::string_view part, const char* time) {
        const std::string route = fmt::format("/{}/{}/{}", kind, pull.number, part);
        for (const QJsonValue& each : list(route, {}, fmt::format("the pull request's {}", part))) {
            // A pending review is seen only by its author, and a dismissed one no longer counts.
            if (each["user"]["type"] != "Bot" && !isOneOf(textOf(each["state"]), {"PENDING", "DISMISSED"})) {
                remarks.push_back(
                    {textOf(each["user"]["login"]), textOf(each["body"]), textOf(each[time]), kind == "issues"});
            }
        }
    };
    add("issues", "comments", "created_at");
    add("pulls", "reviews", "submitted_at");
    add("pulls", "comments", "created_at");
    std::ranges::stable_sort(remarks, {}, &Remark::created);
    return remarks;
}

bool Github::mayWrite(const std::string& user)
{
    const std::string name = QUrl::toPercentEncoding(QString::fromStdString(user)).toStdString();
    const QJsonValue answer = object(fmt::format("/collaborators/{}/permission", name), "the rights of " + user);
    if (!answer["permission"].isString()) {
        throw RemoteError("GitHub's answer names no rights of " + user);
    }
    return isOneOf(textOf(answer["permission"]), {"admin", "maintain", "write"});
}

CommitRange Github::compare(const std::string& base, const std::string& head)
{
    const QJsonValue range =
        object(fmt::format("/compare/{}...{}?per_page=1", base, head), "the comparison of two commits", {"for ever"});
    CommitRange made{commitIn(range["merge_base_commit"]["sha"]), {}};
    for (const QJsonValue file : range["files"].toArray()) {
        addFiles(file, made.files);
    }
    return made;
}

WorkflowRun Github::run(std::int64_t id)
{
    m_presentName = m_repository;
    const QJsonValue run = object(fmt::format("/actions/runs/{}", id), fmt::format("run {} of {}", id, m_repository));
    adoptName(run["repository"]);
    return runIn(run);
}

std::vector<WorkflowRun> Github::runsOf(const std::string& commit)
{
    std::vector<WorkflowRun> runs;
    for (const QJsonValue& run :
         list("/actions/runs?head_sha=" + commit, "workflow_runs", "the runs of " + shortCommit(commit))) {
        if (textOf(run["head_sha"]) == commit && !subjectOf(run).hasMatch()) {
            runs.push_back(runIn(run));
        }
    }

    return runs;
}

std::vector<WorkflowRun> Github::runsDispatchedFor(const PullRequest& pull)
{
    // A filtered list stops at 1,000 runs, so it is kept to the days on which the pull request was open.
    const std::string opened = isoDate(pull.created);
    const std::string closed = isoDate(pull.closed);
    const std::string days = closed.empty() ? "%3E%3D" + opened : fmt::format("{}..{}", opened, closed);
    std::vector<WorkflowRun> runs;
    for (const QJsonValue& run :
         list("/actions/runs?event=workflow_dispatch" + (opened.empty() ? "" : "&created=" + days), "workflow_runs",
              "the dispatched runs")) {
        if (subjectOf(run).captured(1).toLongLong() == pull.number) {
            runs.push_back(runIn(run));
        }
    }
    return runs;
}

std::vector<Artifact> Github::artifactsOf(const WorkflowRun& run)
{
    std::vector<Artifact> artifacts;
    for (const QJsonValue& each : list(fmt::format("/actions/runs/{}/artifacts", run.id), "artifacts",
                                       fmt::format("the artifacts of run {}", run.id), whileUnchanged(run))) {
        const std::string digest = lowercase(textOf(each["digest"]));
        artifacts.push_back({each["id"].toInteger(), textOf(each["name"]), each["size_in_bytes"].toInteger(),
                             textOf(each["created_at"]), each["expired"].toBool(),
                             digest.starts_with("sha256:") ? digest.substr(digest.find(':') + 1) : ""});
    }
    return artifacts;
}

std::vector<Job> Github::jobsOf(const WorkflowRun& run)
{
    std::vector<Job> jobs;
    std::ranges::transform(list(fmt::format("/actions/runs/{}/jobs?filter=latest", run.id), "jobs",
                                fmt::format("the jobs of run {}", run.id), whileUnchanged(run)),
                           std::back_inserter(jobs), jobIn);
    return jobs;
}

QUrl Github::zipUrlOf(const Artifact& artifact) const
{
    return urlOf(fmt::format("/actions/artifacts/{}/zip", artifact.id));
}

/// Nothing for the token of a workflow or an app, which is no user.
std::optional<QString> Github::ownLogin()
{
    const auto user = attempt([this] { return m_api.send({m_api.urlOf("/user")}, "the token's user"); });
    if (!user && user.error().kind() != RemoteError::Kind::Forbidden &&
        user.error().kind() != RemoteError::Kind::NotFound) {
        throw RemoteError(user.error());
    }
    return user ? std::optional(QJsonDocument::fromJson(*user)["login"].toString()) : std::nullopt;
}

std::string Github::comment(std::int64_t pullNumber, std::string_view marker, const std::string& text)
{
    if (!m_api.http().hasToken()) {
        throw RemoteError("a comment needs a connection and a token: set GH_TOKEN or run gh auth login");
    }
    const auto login = ownLogin();
    const std::string route = fmt::format("/issues/{}/comments", pullNumber);
    Request request{urlOf(route), "POST"};
    for (const QJsonValue& comment : list(route, {}, "the pull request's comments")) {
        // Anyone can write the marker.
        const bool isOurs = login ? comment["user"]["login"] == *login : comment["user"]["type"] == "Bot";
        if (isOurs && textOf(comment["body"]).starts_with(marker)) {
            request = {urlOf(fmt::format("/issues/comments/{}", comment["id"].toInteger())), "PATCH"};
        }
    }
    if (m_api.outage()) {
        throw RemoteError("GitHub could not say whether there is an earlier comment, so none was posted; try again");
    }
    const QJsonObject body{{"body", QString::fromStdString(std::string(marker) + text)}};
    request.body = QJsonDocument(body).toJson(QJsonDocument::Compact);
    return textOf(QJsonDocument::fromJson(m_api.send(request, "the comment"))["html_url"]);
}

} // namespace sweepscope::remote
