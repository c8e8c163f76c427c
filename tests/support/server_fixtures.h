#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace sweepscope::test {

struct HttpRequest {
    std::string method;
    std::string path;
    /// By name in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
};

/// One request, and its connection to write any bytes to. That closes when the script returns.
class Exchange : public HttpRequest {
public:
    Exchange(HttpRequest request, int socket) : HttpRequest(std::move(request)), m_socket(socket) {}

    bool isCompletion() const { return path.ends_with("completions"); }

    void send(std::string_view bytes) const;
    /// `moreHeaders` are whole lines.
    void answer(int status, const std::string& content, const std::string& moreHeaders = {}) const;
    void beginStream() const;
    void sendChunk(const std::string& bytes) const;
    void endStream() const;
    /// A whole, sound chat stream.
    void stream(int tokens, const std::string& text = " word") const;
    /// Says nothing more until the client hangs up.
    void stall() const;

private:
    int m_socket;
};

/// An HTTP server on loopback that runs a script for each request, each on a thread of its own.
class ScriptedServer {
public:
    using Script = std::function<void(const Exchange&)>;

    explicit ScriptedServer(Script script);
    ~ScriptedServer();
    ScriptedServer(const ScriptedServer&) = delete;
    ScriptedServer& operator=(const ScriptedServer&) = delete;

    int port() const { return m_port; }
    std::string url() const { return "http://127.0.0.1:" + std::to_string(m_port); }
    /// Those whose path ends so, in the order in which they came.
    std::vector<HttpRequest> requests(std::string_view pathEnd = {}) const;

private:
    void acceptAll();
    void serve(int socket);

    Script m_script;
    int m_listener = -1;
    int m_port = 0;
    std::atomic<bool> m_isClosing = false;
    mutable std::mutex m_mutex;
    std::vector<HttpRequest> m_requests;
    std::vector<std::thread> m_connections;
    std::thread m_acceptor;
};

/// Answers completions by `script`, and everything else with 404.
ScriptedServer::Script completionsBy(ScriptedServer::Script script);

// Server-sent events of a chat stream.
std::string event(const std::string& data);
std::string deltaEvent(const std::string& members);
std::string tokenEvent(const std::string& text = " word");
/// The finish reason, the usage and "[DONE]".
std::string endEvents(int tokens, int promptTokens = 10);

void pauseMs(int milliseconds);

} // namespace sweepscope::test
