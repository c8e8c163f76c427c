#include "core/remote/services.h"

#include <QHostAddress>
#include <QProcess>
#include <QStandardPaths>
#include <QUrl>

#include <algorithm>
#include <array>

namespace sweepscope::remote {
namespace {

constexpr std::array tokenVariables{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"};

std::string variable(const char* name)
{
    return qEnvironmentVariable(name).trimmed().toStdString();
}

std::string firstOf(std::initializer_list<std::string> choices)
{
    const auto* found = std::ranges::find_if(choices, [](const std::string& each) { return !each.empty(); });
    const std::string chosen = found == choices.end() ? "" : *found;
    return chosen.substr(0, chosen.find_last_not_of('/') + 1);
}

QString hostOf(const std::string& url)
{
    return QUrl(QString::fromStdString(url)).host();
}

std::string apiThatWasSet(const Services& services, const GithubAddress& address)
{
    // In a workflow, GITHUB_API_URL is that of the server that runs it, which a URL need not be on.
    const std::string server = variable("GITHUB_SERVER_URL");
    const bool isOnThatServer = server.empty() || hostOf(server) == hostOf(address.origin);
    return firstOf(
        {services.githubApi, variable("SWEEPSCOPE_GITHUB_API"), isOnThatServer ? variable("GITHUB_API_URL") : ""});
}

std::string tokenOfGh(const QString& host)
{
    // It would hand out these for any host.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : tokenVariables) {
        environment.remove(name);
    }
    QProcess gh;
    gh.setProcessEnvironment(environment);
    gh.start("gh", {"auth", "token", "--hostname", host}, QIODevice::ReadOnly);
    const bool answered = gh.waitForFinished(10'000) && gh.exitStatus() == QProcess::NormalExit && gh.exitCode() == 0;
    return answered ? gh.readAllStandardOutput().trimmed().toStdString() : "";
}

} // namespace

std::string Services::githubApiFor(const GithubAddress& address) const
{
    const std::string host = hostOf(address.origin).toStdString();
    const bool hasApiHost = host == "github.com" || host.ends_with(".ghe.com");
    return firstOf({apiThatWasSet(*this, address), hasApiHost ? "https://api." + host : address.origin + "/api/v3"});
}

std::string Services::rowsApi() const
{
    return firstOf(
        {inferencexApi, variable("SWEEPSCOPE_INFERENCEX_API"), "https://inferencex.semianalysis.com/api/v1"});
}

std::string Services::cache() const
{
    return firstOf(
        {cacheFolder, variable("SWEEPSCOPE_CACHE"),
         QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString() + "/sweepscope"});
}

std::string Services::tokenFor(const GithubAddress& address) const
{
    const std::string api = githubApiFor(address);
    if (caching == Caching::Offline || (!api.starts_with("https://") && !isLoopback(api))) {
        return {};
    }
    const QString host = hostOf(address.origin);
    const bool isPublic = host == "github.com";
    std::string token;
    if (isPublic || isLoopback(api) || !apiThatWasSet(*this, address).empty() ||
        host == hostOf("https://" + variable("GH_HOST"))) {
        for (std::size_t i = isPublic ? 2 : 0; i < tokenVariables.size() && token.empty(); ++i) {
            token = variable(tokenVariables.at(i));
        }
    }
    token = token.empty() ? tokenOfGh(host) : token;
    return std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; }) ? token : "";
}

bool isLoopback(const std::string& url)
{
    return hostOf(url) == "localhost" || QHostAddress(hostOf(url)).isLoopback();
}

} // namespace sweepscope::remote
