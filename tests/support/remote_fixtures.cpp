#include "tests/support/remote_fixtures.h"

#include "core/sources/git.h"
#include "core/support/text.h"
#include "tests/support/compare_fixtures.h"
#include "tests/support/text_fixtures.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrlQuery>

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

constexpr int artifactsPerRun = 1000;
constexpr std::string_view notFound = R"({"message": "Not Found", "status": "404"})";

QString q(const std::string& text)
{
    return QString::fromStdString(text);
}

std::string sha256Of(const std::string& bytes)
{
    return QCryptographicHash::hash(QByteArray::fromStdString(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

QUrlQuery queryOf(const Exchange& exchange)
{
    return QUrlQuery(QUrl(q(exchange.path)));
}

std::string routeOf(const Exchange& exchange)
{
    return exchange.path.substr(0, exchange.path.find('?'));
}

void answerJson(const Exchange& exchange, const QJsonValue& value, const std::string& headers = {})
{
    const std::string body =
        (value.isArray() ? QJsonDocument(value.toArray()) : QJsonDocument(value.toObject())).toJson().toStdString();
    const std::string etag = fmt::format(R"(W/"{}")", sha256Of(body));
    const bool isKnown = exchange.headers.contains("if-none-match") && exchange.headers.at("if-none-match") == etag;
    exchange.answer(isKnown ? 304 : 200, isKnown ? "" : body, fmt::format("ETag: {}\r\n{}", etag, headers));
}

QJsonArray filesJson(const std::vector<std::string>& paths)
{
    QJsonArray files;
    for (const std::string& path : paths) {
        files << QJsonObject{{"filename", q(path)}, {"status", "modified"}};
    }
    return files;
}

QJsonArray commentsJson(const std::vector<FakeComment>& all)
{
    QJsonArray comments;
    for (const auto& [author, text] : all) {
        const QJsonObject user{{"login", q(author)}, {"type", author.ends_with("[bot]") ? "Bot" : "User"}};
        comments << QJsonObject{{"id", comments.size() + 1}, {"body", q(text)}, {"user", user}};
    }
    return comments;
}

Members scoreMembers(double score)
{
    return {{"em_strict", exact(score)}, {"em_strict_se", "0.006"}, {"n_eff", "1319"}};
}

Members evaluatedDeployment()
{
    return {{"hw", str("H200")},
            {"model", str("acme/Finch-9B")},
            {"framework", str("vllm")},
            {"precision", str("fp8")},
            {"spec_decoding", str("none")},
            {"is_multinode", "false"},
            {"tp", "4"},
            {"ep", "4"},
            {"conc", "64"},
            {"dp_attention", str("false")},
            {"isl", "8192"},
            {"osl", "1024"}};
}

std::string armOf(const std::string& name, const std::string& concurrencies)
{
    return fmt::format("{{conc-list: [{}], prefill: {{num-worker: 1, tp: 4, ep: 1, additional-settings: "
                       "[CONFIG_FILE=recipes/{}.yaml]}}, decode: {{num-worker: 1, tp: 4, ep: 1}}}}",
                       concurrencies, name);
}

std::string recipeWith(const std::string& client, const std::string& engine = {})
{
    const std::string worker = "tensor-parallel-size: 4\n" + engine;
    return recipe(client, worker, worker);
}

/// Each concurrency with its input length.
const std::vector<std::pair<int, int>> loads{{1, 1024},   {4, 1024},   {16, 1024},  {64, 1024},
                                             {128, 1024}, {256, 1024}, {512, 1024}, {8, 8192}};

Members deploymentOf(int isl)
{
    Members members{{"isl", std::to_string(isl)}, {"is_multinode", "true"}, {"disagg", "true"}};
    for (const std::string role : {"prefill", "decode"}) {
        members.insert(
            {{role + "_tp", "4"}, {role + "_ep", "1"}, {role + "_num_workers", "1"}, {"num_" + role + "_gpu", "4"}});
    }
    return members;
}

} // namespace

Repository::Repository()
{
    git({"init", "-q"});
}

std::string Repository::git(const std::vector<std::string>& arguments) const
{
    std::vector<std::string> words;
    for (const char* setting : {"user.name=Test", "user.email=test@example.org", "commit.gpgsign=false",
                                "init.defaultBranch=main", "core.hooksPath=none"}) {
        words.insert(words.end(), {"-c", setting});
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    const auto printed = runGit(path(), words, {{}, "file"});
    if (!printed) {
        throw std::runtime_error(printed.error());
    }
    return std::string(trimmed(*printed));
}

std::string Repository::commit(const Files& files) const
{
    for (const auto& [name, bytes] : files) {
        write(name, bytes);
    }
    git({"add", "."});
    git({"commit", "-q", "-m", "Change"});
    return git({"rev-parse", "HEAD"});
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : m_name(name), m_before(qgetenv(name))
{
    value.empty() ? qunsetenv(name) : qputenv(name, QByteArray::fromStdString(value));
}

ScopedVariable::~ScopedVariable()
{
    m_before.isNull() ? qunsetenv(m_name) : qputenv(m_name, m_before);
}

FakeArtifact artifactOf(const std::string& name, const std::string& json)
{
    return {name, archiveOf(ArchiveKind::Zip, {{"agg.json", json}})};
}

std::string collectedEval(double score, const Members& changes)
{
    Members members = evaluatedDeployment();
    members.merge(scoreMembers(score));
    members.insert({{"model_prefix", str("finch")},
                    {"task", str("gsm8k")},
                    {"score", exact(score)},
                    {"score_name", str("em_strict")}});
    return object(members, changes);
}

std::string publishedEval(double score, const std::string& date, const Members& changes)
{
    return object({{"model", str("finch")},
                   {"hardware", str("h200")},
                   {"framework", str("vllm")},
                   {"precision", str("fp8")},
                   {"spec_method", str("none")},
                   {"disagg", "true"},
                   {"is_multinode", "false"},
                   {"prefill_tp", "4"},
                   {"prefill_ep", "4"},
                   {"decode_tp", "4"},
                   {"decode_ep", "4"},
                   {"decode_dp_attention", "false"},
                   {"conc", "64"},
                   {"task", str("gsm8k")},
                   {"date", str(date)},
                   {"metrics", object(scoreMembers(score))}},
                  changes);
}

FakeArtifact evalOfJob(const std::string& name, double score, int concurrency)
{
    const std::string figures =
        object({{"exact_match,strict-match", exact(score)}, {"exact_match_stderr,strict-match", "0.006"}});
    const std::string scores = object({{"results", object({{"gsm8k", figures}})},
                                       {"lm_eval_version", str("0.4.9")},
                                       {"n-shot", R"({"gsm8k": 5})"},
                                       {"n-samples", R"({"gsm8k": {"original": 1319, "effective": 1319}})"}});
    const std::string labels =
        object(evaluatedDeployment(), {{"infmax_model_prefix", str("finch")}, {"conc", std::to_string(concurrency)}});
    return {name, archiveOf(ArchiveKind::Zip, {{"meta_env.json", labels},
                                               {"results_2026-03-01T09-00-00.json", scores},
                                               {"samples_gsm8k.jsonl", R"({"doc": "Natalia has 3 pens."})"}})};
}

FakeServices::FakeServices()
    : m_storage(by(&FakeServices::serveStorage)),
      m_rows(by(&FakeServices::serveRows)),
      m_api(by(&FakeServices::serveApi)),
      m_token("GH_TOKEN", std::string(token)),
      m_cache("SWEEPSCOPE_CACHE", m_folder.path("cache")),
      m_rowsApi("SWEEPSCOPE_INFERENCEX_API", m_rows.url() + "/api/v1")
{
}

void FakeServices::change(const std::function<void(State&)>& edit)
{
    const std::scoped_lock lock(m_mutex);
    edit(state);
}

bool FakeServices::hasStored(std::string_view text) const
{
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(m_folder.path()), [&](const auto& entry) {
        return entry.is_regular_file() &&
               contains(m_folder.read(entry.path().lexically_relative(m_folder.path()).string()), text);
    });
}

ScriptedServer::Script FakeServices::by(Handler handler)
{
    return [this, handler](const Exchange& exchange) {
        std::unique_lock lock(m_mutex);
        const auto intercept = state.intercept;
        // It may stall.
        lock.unlock();
        if (!intercept || !intercept(exchange)) {
            lock.lock();
            (this->*handler)(exchange);
        }
    };
}

void FakeServices::answerList(const Exchange& exchange, const QJsonArray& all, const QString& key) const
{
    QUrlQuery query = queryOf(exchange);
    const int size = query.hasQueryItem("per_page") ? std::min(query.queryItemValue("per_page").toInt(), 100) : 30;
    const int page = std::max(query.queryItemValue("page").toInt(), 1);
    QJsonArray items;
    for (int i = (page - 1) * size; i < page * size && i < all.size(); ++i) {
        items << all[i];
    }
    query.removeAllQueryItems("page");
    const std::string link =
        fmt::format("Link: <{0}&page=1>; rel=\"first\", <{0}&page={1}>; rel=\"next\"\r\n",
                    m_api.url() + replaced(routeOf(exchange), "/repos/acme/bench", "/repositories/42") + "?" +
                        query.query().toStdString(),
                    page + 1);
    answerJson(exchange, key.isEmpty() ? QJsonValue(items) : QJsonObject{{"total_count", all.size()}, {key, items}},
               qsizetype{page} * size < all.size() ? link : "");
}

QJsonObject FakeServices::runJson(int id) const
{
    const FakeRun& run = state.runs.at(static_cast<std::size_t>(id - 1));
    return {{"id", id},
            {"head_sha", q(run.commit)},
            {"run_attempt", run.attempt},
            {"event", run.title.empty() ? "pull_request" : "workflow_dispatch"},
            {"display_title", q(run.title)},
            {"status", run.conclusion.empty() ? "in_progress" : "completed"},
            {"conclusion", run.conclusion.empty() ? QJsonValue() : q(run.conclusion)},
            {"html_url", q(runUrl(id))},
            {"updated_at", "2026-03-01T12:00:00Z"},
            {"pull_requests", QJsonArray()},
            {"repository", QJsonObject{{"full_name", "acme/bench"}}}};
}

const FakeArtifact& FakeServices::artifact(int id) const
{
    return state.runs.at(static_cast<std::size_t>(id / artifactsPerRun - 1))
        .artifacts.at(static_cast<std::size_t>(id % artifactsPerRun));
}

void FakeServices::serveApi(const Exchange& exchange)
{
    const std::string route =
        replaced(replaced(routeOf(exchange), "/api/v3/repositories/42", ""), "/api/v3/repos/acme/bench", "");
    const auto parts = split(route, "/");
    const auto number = [&parts] { return std::stoi(std::string(parts.at(2))); };
    const bool isSignedIn = exchange.headers.contains("authorization");
    if (isSignedIn && exchange.headers.at("authorization") != fmt::format("Bearer {}", token)) {
        exchange.answer(401, R"({"message": "Bad credentials"})");
    } else if (route.starts_with("/actions/artifacts/")) {
        const int status = artifact(number()).isExpired ? 410 : 302;
        exchange.answer(isSignedIn ? status : 401, isSignedIn ? "" : R"({"message": "Requires authentication"})",
                        fmt::format("Location: {}/blob/{}?sig=signed%2Bsecret\r\n", m_storage.url(), number()));
    } else if (route == "/actions/runs") {
        QJsonArray runs;
        for (int id = static_cast<int>(state.runs.size()); id > 0; --id) {
            if (runJson(id)["head_sha"] == queryOf(exchange).queryItemValue("head_sha") ||
                runJson(id)["event"] == queryOf(exchange).queryItemValue("event")) {
                runs << runJson(id);
            }
        }
        answerList(exchange, runs, "workflow_runs");
    } else if (route.starts_with("/actions/runs/") && number() <= std::ssize(state.runs)) {
        serveRun(exchange, number(), route);
    } else if (route.starts_with("/issues/") || route == "/api/v3/user") {
        serveComments(exchange, route);
    } else {
        servePull(exchange, route);
    }
}

void FakeServices::servePull(const Exchange& exchange, const std::string& route)
{
    if (route == "/pulls/7") {
        const QJsonObject repository{{"full_name", "acme/bench"}, {"clone_url", q(state.cloneUrl)}};
        answerJson(exchange,
                   QJsonObject{{"number", 7},
                               {"title", "Tune <b>low</b> latency, @everyone"},
                               {"body", q(state.description)},
                               {"merged_at", state.merged.empty() ? QJsonValue() : q(state.merged)},
                               {"head", QJsonObject{{"sha", q(state.commits.back())},
                                                    {"ref", "tune"},
                                                    {"repo", QJsonObject{{"full_name", q(state.headRepository)}}}}},
                               {"created_at", "2026-02-27T08:00:00Z"},
                               {"base", QJsonObject{{"sha", q(state.base)}, {"repo", repository}}}});
    } else if (route == "/pulls/7/commits") {
        QJsonArray commits;
        for (const std::string& commit : state.commits) {
            commits << QJsonObject{{"sha", q(commit)}};
        }
        answerList(exchange, commits);
    } else if (route == "/pulls/7/files") {
        answerList(exchange, filesJson(state.pullFiles));
    } else if (route == "/pulls/7/reviews" || route == "/pulls/7/comments") {
        answerList(exchange, route.ends_with("/reviews") ? commentsJson(state.reviews) : QJsonArray());
    } else if (route.starts_with("/collaborators/")) {
        const auto known = state.permissions.find(std::string(fileNameOf(folderOf(route))));
        const bool isKnown = known != state.permissions.end();
        exchange.answer(isKnown ? 200 : 403, isKnown ? object({{"permission", str(known->second)}}) : "{}");
    } else if (route.starts_with("/compare/")) {
        answerJson(exchange, QJsonObject{{"merge_base_commit", QJsonObject{{"sha", q(state.mergeBase)}}},
                                         {"files", filesJson(state.changedFiles)}});
    } else {
        exchange.answer(404, std::string(notFound));
    }
}

void FakeServices::serveRun(const Exchange& exchange, int id, const std::string& route)
{
    const FakeRun& run = state.runs.at(static_cast<std::size_t>(id - 1));
    QJsonArray items;
    if (route.ends_with("/artifacts")) {
        for (const FakeArtifact& each : run.artifacts) {
            items << QJsonObject{{"id", id * artifactsPerRun + static_cast<int>(items.size())},
                                 {"name", q(each.name)},
                                 {"size_in_bytes", static_cast<qint64>(each.bytes.size())},
                                 {"expired", each.isExpired},
                                 {"created_at", q(each.created)},
                                 {"digest", each.hasDigest ? q("sha256:" + sha256Of(each.bytes)) : QJsonValue()}};
        }
        answerList(exchange, items, "artifacts");
    } else if (route.ends_with("/jobs")) {
        for (const FakeJob& job : run.jobs) {
            const QJsonArray steps{QJsonObject{{"name", "Set up job"}, {"conclusion", "success"}},
                                   QJsonObject{{"name", "Launch job script"}, {"conclusion", q(job.conclusion)}}};
            items << QJsonObject{{"id", 500 + static_cast<int>(items.size())},
                                 {"name", q(job.name)},
                                 {"conclusion", q(job.conclusion)},
                                 {"html_url", q(fmt::format("{}/job/{}", runUrl(id), 500 + items.size()))},
                                 {"steps", steps}};
        }
        answerList(exchange, items, "jobs");
    } else {
        answerJson(exchange, runJson(id));
    }
}

void FakeServices::serveComments(const Exchange& exchange, const std::string& route)
{
    const std::string body =
        QJsonDocument::fromJson(QByteArray::fromStdString(exchange.body))["body"].toString().toStdString();
    const std::string made = fmt::format(R"({{"html_url": "{}#issuecomment-1"}})", pullUrl());
    if (route.ends_with("/user")) {
        exchange.answer(state.login.empty() ? 403 : 200, object({{"login", str(state.login)}}));
    } else if (exchange.method == "POST") {
        state.comments.push_back({state.login.empty() ? "github-actions[bot]" : state.login, body});
        exchange.answer(201, made);
    } else if (exchange.method == "PATCH") {
        state.comments.at(std::stoul(std::string(fileNameOf(route))) - 1).body = body;
        exchange.answer(200, made);
    } else {
        answerList(exchange, commentsJson(state.comments));
    }
}

void FakeServices::serveStorage(const Exchange& exchange)
{
    if (exchange.headers.contains("authorization") || !exchange.path.ends_with("?sig=signed%2Bsecret")) {
        exchange.answer(400, "<Error>InvalidAuthenticationInfo</Error>");
    } else {
        exchange.answer(200, artifact(std::stoi(std::string(fileNameOf(routeOf(exchange))))).bytes);
    }
}

void FakeServices::serveRows(const Exchange& exchange)
{
    const std::string model = queryOf(exchange).queryItemValue("model", QUrl::FullyDecoded).toStdString();
    if (exchange.path == "/api/openapi.json") {
        std::vector<std::string> names;
        names.reserve(state.rows.size());
        for (const auto& [name, rows] : state.rows) {
            names.push_back(str(name));
        }
        const std::string parameter = object({{"name", str("model")}, {"schema", object({{"enum", array(names)}})}});
        exchange.answer(200, R"({"paths": {"/api/v1/benchmarks": {"get": {"parameters": [)" + parameter + "]}}}}");
    } else if (exchange.path == "/api/v1/evaluations") {
        exchange.answer(state.evals.empty() ? 404 : 200, state.evals);
    } else if (state.rows.contains(model)) {
        exchange.answer(200, archiveOf(ArchiveKind::Gz, {{"", state.rows.at(model)}}), "Content-Encoding: gzip\r\n");
    } else {
        exchange.answer(400, R"({"error": "Unknown model"})");
    }
}

MixedTemplateChange::MixedTemplateChange()
{
    const std::string plain = recipeWith("use_chat_template: false");
    base = repository.commit(
        {{masterPath, masterOf({armOf("low", "1, 4, 16, 64"), armOf("middle", "128, 256"), armOf("high", "512")}) +
                          "    - isl: 8192\n      osl: 1024\n      search-space:\n      - " + armOf("long", "8") +
                          "\n"},
         {recipePath("low.yaml"), plain},
         {recipePath("middle.yaml"), plain},
         {recipePath("high.yaml"), plain},
         {recipePath("long.yaml"), plain}});
    repository.git({"checkout", "-q", "-b", "tune"});
    head = repository.commit(
        {{recipePath("low.yaml"), recipeWith("use_chat_template: true", "tokenizer-mode: finch\nnuma-bind: true")}});
}

std::string MixedTemplateChange::rows(double speed, double speedOfLongPrompts)
{
    std::vector<std::string> all;
    for (const auto& [concurrency, isl] : loads) {
        Members members = deploymentOf(isl);
        members.insert({{"tp", "8"}, {"input_tput_per_gpu", ""}, {"output_tput_per_gpu", ""}});
        all.push_back(soundRow(concurrency, isl == 1024 ? speed : speedOfLongPrompts, members));
    }
    return array(all);
}

std::string MixedTemplateChange::apiRows(const std::string& runUrl)
{
    std::vector<std::string> all{soundApiRow(4, "2026-02-20")};
    for (const auto& [concurrency, isl] : loads) {
        Members members = deploymentOf(isl);
        members.insert({{"hardware", str("h200")},
                        {"framework", str("vllm")},
                        {"precision", str("fp8")},
                        {"run_url", str(runUrl)}});
        all.push_back(soundApiRow(concurrency, "2026-02-20", 1, members));
    }
    return array(all);
}

void MixedTemplateChange::publishOn(FakeServices& services) const
{
    FakeServices::State& state = services.state;
    state.commits = {head};
    state.base = state.mergeBase = base;
    state.cloneUrl = repository.path();
    state.rows = {{"Albatross-1", array({apiRow({{"model", str("albatross")}})})}, {"Finch-9B", apiRows()}};
}

} // namespace sweepscope::test
