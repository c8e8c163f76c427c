#pragma once

#include "tests/support/server_fixtures.h"
#include "tests/support/temp_folder.h"

#include <QJsonArray>

#include <optional>

// GitHub, its storage host and the InferenceX API, on loopback. Routes, members and statuses follow GitHub's OpenAPI
// description (@octokit/openapi 24).
namespace sweepscope::test {

class Repository : public TempFolder {
public:
    Repository();
    /// What it prints, trimmed.
    std::string git(const std::vector<std::string>& arguments) const;
    /// Returns the commit's id.
    std::string commit(const Files& files) const;
};

/// Sets a variable of the environment, or with no value removes it, while it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value);
    ~ScopedVariable();
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
    const char* m_name;
    QByteArray m_before;
};

struct FakeArtifact {
    std::string name;
    std::string bytes;
    std::string created = "2026-03-01T10:00:00Z";
    bool isExpired = false;
    bool hasDigest = true;
};

/// A zip of one JSON file.
FakeArtifact artifactOf(const std::string& name, const std::string& json);

/// A GSM8K score of the deployment of `aggregateRow`, as a run collects it and as the API gives it.
std::string collectedEval(double score, const Members& changes = {});
std::string publishedEval(double score, const std::string& date, const Members& changes = {});
/// What the job that made that score uploads. Its samples hold the word "Natalia".
FakeArtifact evalOfJob(const std::string& name, double score, int concurrency = 64);

struct FakeJob {
    std::string name;
    std::string conclusion = "failure";
};

struct FakeRun {
    std::string commit = std::string(40, 'a');
    std::vector<FakeArtifact> artifacts = {};
    std::vector<FakeJob> jobs = {};
    /// Empty while it is going.
    std::string conclusion = "success";
    int attempt = 1;
    /// Set for a run that was dispatched.
    std::string title = {};
};

struct FakeComment {
    std::string author;
    std::string body;
};

/// The repository acme/bench of an Enterprise host, with one pull request. While it lives, the environment has a token,
/// an empty cache, and this InferenceX API.
class FakeServices {
public:
    static constexpr std::string_view token = "ghp_invented0token0for0tests";

    struct State {
        /// The first has the id 1.
        std::vector<FakeRun> runs;
        /// Of the pull request, the oldest first.
        std::vector<std::string> commits{std::string(40, 'a')};
        std::string base = std::string(40, 'b');
        std::string mergeBase = std::string(40, 'b');
        std::string cloneUrl;
        std::string merged;
        std::string headRepository = "acme/bench";
        std::vector<std::string> pullFiles;
        /// Of any comparison.
        std::vector<std::string> changedFiles;
        std::vector<FakeComment> comments;
        std::vector<FakeComment> reviews;
        std::string description;
        /// By user. Asking for another's is refused.
        std::map<std::string, std::string> permissions;
        /// Empty for a workflow's token.
        std::string login = "reviewer";
        /// JSON arrays, by the model's display name.
        std::map<std::string, std::string> rows;
        /// A JSON array of all models; empty for an API without that route.
        std::string evals = "[]";
        /// Sees each request to any of the servers first, and says whether it has answered.
        std::function<bool(const Exchange&)> intercept;
    };

    FakeServices();

    /// For a change while a request may be on its way.
    void change(const std::function<void(State&)>& edit);
    State state;

    std::string pullUrl() const { return m_api.url() + "/acme/bench/pull/7"; }
    std::string runUrl(int id = 1) const { return m_api.url() + "/acme/bench/actions/runs/" + std::to_string(id); }
    const ScriptedServer& api() const { return m_api; }
    const ScriptedServer& storage() const { return m_storage; }
    const ScriptedServer& rows() const { return m_rows; }
    /// Of the cache and of whatever a test puts beside it.
    const TempFolder& folder() const { return m_folder; }
    /// Whether any file of that folder has the text.
    bool hasStored(std::string_view text) const;

private:
    using Handler = void (FakeServices::*)(const Exchange&);

    ScriptedServer::Script by(Handler handler);
    void serveApi(const Exchange& exchange);
    void servePull(const Exchange& exchange, const std::string& route);
    void serveRun(const Exchange& exchange, int id, const std::string& route);
    void serveComments(const Exchange& exchange, const std::string& route);
    void serveStorage(const Exchange& exchange);
    void serveRows(const Exchange& exchange);
    void answerList(const Exchange& exchange, const QJsonArray& all, const QString& key = {}) const;
    QJsonObject runJson(int id) const;
    const FakeArtifact& artifact(int id) const;

    std::recursive_mutex m_mutex;
    TempFolder m_folder;
    ScriptedServer m_storage;
    ScriptedServer m_rows;
    ScriptedServer m_api;
    ScopedVariable m_token;
    ScopedVariable m_cache;
    ScopedVariable m_rowsApi;
};

/// InferenceX PR 1163 in small: of three recipes of a 1k/1k sweep, the change gives one the chat template, a tokenizer
/// mode and NUMA binding. The 8k/1k recipe stays.
struct MixedTemplateChange {
    Repository repository;
    std::string base;
    std::string head;

    MixedTemplateChange();
    /// Of all four recipes.
    static std::string rows(double speed = 1, double speedOfLongPrompts = 1);
    /// The same as the API gives them.
    static std::string apiRows(const std::string& runUrl = {});
    /// As the pull request, with the baseline in the API and no run yet.
    void publishOn(FakeServices& services) const;
};

} // namespace sweepscope::test
