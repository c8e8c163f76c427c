#pragma once

#include "core/remote/activity.h"

#include <QByteArray>
#include <QCoroTask>
#include <QUrl>

#include <chrono>
#include <map>

class QFile;
class QNetworkAccessManager;

namespace sweepscope::remote {

using Seconds = std::chrono::duration<double>;
using Headers = std::map<QByteArray, QByteArray>;

struct Reply {
    /// 0 if no whole answer came, and then `fault` says why.
    int status = 0;
    std::string fault;
    /// Asking again cannot help.
    bool isHopeless = false;
    QByteArray body;
    /// By name in lower case.
    Headers headers;
    /// Where the answer came from, after any redirect.
    QUrl url;

    QByteArray header(const QByteArray& name) const { return headers.contains(name) ? headers.at(name) : ""; }
    /// How long a rate limit asks us to wait; nothing for any other answer.
    std::optional<Seconds> rateLimit() const;
};

struct Request {
    QUrl url;
    QByteArray method = "GET";
    QByteArray body = {};
    Headers headers = {};
    /// Takes the body of a 200, which is then not in the reply.
    QFile* file = nullptr;
    /// Says what is wrong with a 200, if anything; it then counts as cut. It may unpack the body.
    std::function<std::string(Reply&)> check = {};
    /// The caller has an older answer, and would rather use that than wait.
    bool hasFallback = false;
};

/// Requests with a timeout, redirects and bounded retries. Use it on one thread. It throws nothing.
class HttpClient {
public:
    static constexpr int mostTries = 4;
    /// A rate limit that asks for more is an error instead.
    static constexpr Seconds longestWait{120};

    /// `token` goes to the origin of `api` and nowhere else, and never after a redirect.
    HttpClient(QUrl api, std::string token, Seconds timeout, Activity& activity);
    ~HttpClient();
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;

    QCoro::Task<Reply> send(Request request);

    bool hasToken() const { return !m_token.empty(); }
    bool isOnApi(const QUrl& url) const;
    /// For what a server says, which may quote the request.
    std::string withoutToken(std::string_view text) const;

private:
    QCoro::Task<Reply> follow(Request request);
    QCoro::Task<Reply> exchange(Request request, bool withToken);
    std::optional<Seconds> pauseAfter(const Request& request, const Reply& reply, int tries) const;

    QUrl m_api;
    std::string m_token;
    Seconds m_timeout;
    Activity* m_activity;
    std::unique_ptr<QNetworkAccessManager> m_network;
};

/// Ends early on a cancel.
QCoro::Task<> pause(Seconds duration, const Progress* progress);

} // namespace sweepscope::remote
