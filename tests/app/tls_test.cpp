#include "tests/support/catch.h"
#include "tests/support/command_runner.h"
#include "tests/support/remote_fixtures.h"

#include <QProcess>
#include <QTcpServer>

namespace sweepscope::test {

TEST_CASE("SSL_CERT_FILE names the authorities that are trusted", "[remote]")
{
    const auto answer = [](const std::string& body) {
        return "HTTP/1.0 200 OK\r\nConnection: close\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" +
               body;
    };
    const TempFolder folder(
        {{"api/openapi.json", answer("{}")}, {"api/v1/benchmarks?model=finch", answer(array({apiRow()}))}});
    QProcess openssl;
    openssl.setWorkingDirectory(QString::fromStdString(folder.path()));
    openssl.startCommand("openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj "
                         "/CN=localhost -addext subjectAltName=IP:127.0.0.1");
    REQUIRE(openssl.waitForFinished());

    QTcpServer portFinder;
    REQUIRE(portFinder.listen(QHostAddress::LocalHost));
    const std::string address = "127.0.0.1:" + std::to_string(portFinder.serverPort());
    portFinder.close();
    openssl.startCommand(
        QString::fromStdString("openssl s_server -HTTP -cert cert.pem -key key.pem -accept " + address));
    while (!openssl.readAllStandardOutput().contains("ACCEPT")) {
        REQUIRE(openssl.waitForReadyRead());
    }

    const auto fetchTrusting = [&](const std::string& file) {
        const ScopedVariable authorities("SSL_CERT_FILE", file);
        const std::string api = "https://" + address + "/api/v1";
        return run({"fetch", api + "/benchmarks?model=finch", "--inferencex-api", api, "-o", folder.path("out"),
                    "--cache", folder.path("cache"), "--timeout", "5", "--format", "json"});
    };
    CHECK(fetchTrusting("").status == 2);
    const Run trusted = fetchTrusting(folder.path("cert.pem"));
    INFO(trusted.err);
    CHECK(trusted.json()["points"] == 1);
    openssl.kill();
    openssl.waitForFinished();
}

} // namespace sweepscope::test
