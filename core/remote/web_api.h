#pragma once

#include "core/remote/cache.h"
#include "core/remote/http_client.h"
#include "core/remote/services.h"

namespace sweepscope::remote {

/// When a cached page serves without a request. Otherwise the server is asked whether it has changed.
struct Freshness {
    /// Where this is not empty, and is what the page was kept under.
    QString version = {};
    std::chrono::seconds age{0};
};

/// One JSON service behind the cache. What fails is thrown, in words that say what to do.
class WebApi {
public:
    struct Description {
        /// "GitHub"
        std::string name;
        std::string baseUrl;
        /// The option that sets that.
        std::string option;
        std::string token = {};
        Headers headers = {};
    };

    WebApi(Description description, const Services& services, Activity& activity);

    /// `route` follows the base URL.
    QUrl urlOf(const std::string& route) const;
    /// `what` is as in "the pull request".
    Page get(const QUrl& url, const std::string& what, const Freshness& freshness = {});
    /// Past the cache.
    QByteArray send(Request request, const std::string& what);

    RemoteError errorOf(const Reply& reply, const std::string& what) const;

    /// Set once the server has failed and the cache stood in. Nothing more is then asked of it until `reconnect`.
    const std::optional<std::string>& outage() const { return m_outage; }
    /// A sentence, if any page came from the cache for want of the server.
    std::optional<std::string> caveat() const;
    void reconnect();

    HttpClient& http() { return m_http; }
    const Cache& cache() const { return m_cache; }
    Activity& activity() { return *m_activity; }

private:
    Page standIn(std::optional<Page> cached, const std::string& what);
    std::string adviceFor(const Reply& reply) const;

    Description m_description;
    Services::Caching m_caching;
    Activity* m_activity;
    Cache m_cache;
    HttpClient m_http;
    std::optional<std::string> m_outage;
    QDateTime m_oldestStandIn;
};

} // namespace sweepscope::remote
