#include "core/remote/inferencex_api.h"

#include "core/remote/fetched_folder.h"
#include "core/remote/published_evals.h"
#include "core/support/json/parser.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <fmt/format.h>

namespace sweepscope::remote {
namespace {

/// Its own CDN holds an answer for up to a day.
const Freshness recent{{}, std::chrono::minutes(10)};

QJsonValue resolved(const QJsonValue& value, const QJsonValue& contract)
{
    const QString reference = value["$ref"].toString();
    QJsonValue target = reference.isEmpty() ? value : contract;
    for (const QString& key : reference.split('/').mid(1)) {
        target = QJsonValue(target[key]);
    }
    return target;
}

std::vector<std::string> modelsIn(const QJsonValue& contract)
{
    std::vector<std::string> names;
    const QJsonObject paths = contract["paths"].toObject();
    for (const QString& path : paths.keys().filter("/benchmarks")) {
        for (const QJsonValue each : paths[path]["get"]["parameters"].toArray()) {
            const QJsonValue parameter = resolved(each, contract);
            const QJsonValue schema =
                parameter["name"] == "model" ? resolved(parameter["schema"], contract) : QJsonValue();
            for (const QJsonValue name : schema["enum"].toArray()) {
                addOnce(names, name.toString().toStdString());
            }
        }
    }
    return names;
}

std::string lettersAndDigits(std::string_view text)
{
    std::string kept = lowercase(text);
    std::erase_if(kept, [](char c) { return !isLetter(c) && !isDigit(c); });
    return kept;
}

/// Only for the order in which names are tried.
std::ptrdiff_t likeness(const std::string& name, const ModelKey& model)
{
    const std::string own = lettersAndDigits(name);
    const auto sharedStart = [&own](std::string_view other) {
        const std::string letters = lettersAndDigits(other);
        return std::ranges::mismatch(own, letters).in1 - own.begin();
    };
    return std::max(sharedStart(model.key), sharedStart(fileNameOf(model.checkpoint)));
}

std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

bool hasRowOf(const QByteArray& rows, const std::string& key)
{
    json::Parser parser;
    json::RecordSplitter records(viewOf(rows));
    for (auto record = records.next(); record; record = records.next()) {
        if (const auto row = contains(record->text, key) ? parser.parse(*record) : json::Value();
            row && (*row)["model"].text == key) {
            return true;
        }
    }
    return false;
}

} // namespace

InferencexApi::InferencexApi(const std::string& baseUrl, const Services& services, Activity& activity)
    : m_baseUrl(baseUrl.empty() ? services.rowsApi() : baseUrl),
      m_api({"the InferenceX API", m_baseUrl, "--inferencex-api"}, services, activity)
{
}

std::vector<std::string> InferencexApi::models()
{
    // The contract lies beside the versions: /api/openapi.json for /api/v1.
    const QUrl url = m_api.urlOf("").resolved(QUrl("openapi.json"));
    auto names = modelsIn(QJsonDocument::fromJson(m_api.get(url, "its list of models", recent).body).object());
    if (names.empty()) {
        throw RemoteError("the InferenceX API's contract lists no model; check the base URL (--inferencex-api)");
    }
    return names;
}

QByteArray InferencexApi::rowsOf(const RowsAddress& address)
{
    m_api.activity().say("getting the rows of " + address.model);
    const std::string what = "the rows of " + address.model;
    QByteArray rows = m_api.get(m_api.urlOf(address.route()), what, recent).body;
    if (!trimmed(viewOf(rows)).starts_with('[')) {
        throw RemoteError(fmt::format("the answer is not {}; check the base URL (--inferencex-api)", what));
    }
    return rows;
}

QByteArray InferencexApi::evals()
{
    QByteArray rows = m_api.get(m_api.urlOf("/evaluations"), "the evals", recent).body;
    if (!trimmed(viewOf(rows)).starts_with('[')) {
        throw RemoteError("the answer is no list of evals");
    }
    return rows;
}

/// The service does not say which key a name stands for; its rows do.
std::optional<std::string> InferencexApi::nameOf(const ModelKey& model)
{
    std::vector<std::string> names = models();
    std::ranges::stable_sort(names, std::greater(),
                             [&model](const std::string& name) { return likeness(name, model); });
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return hasRowOf(rowsOf({name}), model.key); });
    return found == names.end() ? std::nullopt : std::optional(*found);
}

std::optional<Fetched> InferencexApi::save(const std::vector<RowsAddress>& addresses, const FetchRequest& request,
                                           const std::string& ownRun)
{
    FetchedFolder folder(request.folder, describe(request.address), request.replaces);
    std::vector<std::pair<const RowsAddress*, QByteArray>> saved;
    for (const RowsAddress& address : addresses) {
        if (const QByteArray rows = rowsOf(address); rows.contains('{')) {
            folder.put("", address.model + ".json", rows.toStdString());
            saved.emplace_back(&address, rows);
        }
    }
    if (saved.empty()) {
        return std::nullopt;
    }
    Fetched fetched;
    fetched.manifest.withEvals = true;
    if (const auto all = attempt([this] { return evals(); })) {
        for (const auto& [address, rows] : saved) {
            if (const std::string own = evalsBeside(viewOf(rows), address->query, viewOf(*all), ownRun); !own.empty()) {
                folder.put(fetch_format::evalFolder, address->model + ".json", own);
            }
        }
    } else {
        m_api.activity().stopIfCancelled();
        fetched.manifest.lostEvals.push_back(fmt::format("The API's evals were not fetched: {}.", all.error().what()));
    }
    if (const auto caveat = m_api.caveat()) {
        fetched.manifest.caveats.push_back(*caveat);
    }
    folder.finish(fetched.manifest);
    return fetched;
}

std::optional<Fetched> InferencexApi::fetch(RowsAddress address, const FetchRequest& request)
{
    // The rows may be served where the contract is not.
    const std::vector<std::string> names = attempt([this] { return models(); }).value_or(std::vector{address.model});
    const auto named = std::ranges::find(names, lowercase(address.model), lowercase);
    const auto name = named != names.end() ? *named : nameOf({lowercase(address.model), {}});
    if (!name) {
        throw RemoteError(fmt::format("the InferenceX API has no model '{}'; it has {}", address.model, listed(names)));
    }
    address.model = *name;
    return save({address}, request);
}

std::optional<Fetched> InferencexApi::fetchBaseline(const std::vector<ModelKey>& models, const std::string& date,
                                                    const std::string& folder, const std::string& ownRun)
{
    std::vector<RowsAddress> addresses;
    for (const ModelKey& model : models) {
        if (const auto name = nameOf(model)) {
            addresses.push_back({*name, m_baseUrl, false, date.empty() ? "" : "date=" + date});
        }
    }
    return addresses.empty() ? std::nullopt : save(addresses, {addresses.front(), folder, {}, false, {}, true}, ownRun);
}

} // namespace sweepscope::remote
