#include "core/support/posix/system.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <fstream>

namespace sweepscope::posix {
namespace {

std::atomic<Progress*> stopOnSignal = nullptr;
std::atomic<Progress*> hurryOnSignal = nullptr;

void takeInterrupt(int /*signal*/)
{
    Progress* stop = stopOnSignal;
    (stop->cancelled() ? hurryOnSignal.load() : stop)->cancel();
}

std::vector<std::filesystem::path> entriesOf(const char* folder)
{
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    return entries;
}

/// From a file of "name: value" lines.
std::string valueIn(const std::filesystem::path& path, std::string_view name)
{
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(name) && contains(line, ":")) {
            return squeezed(line.substr(line.find(':') + 1));
        }
    }
    return {};
}

} // namespace

std::size_t allowManyOpenFiles()
{
    constexpr rlim_t enough = 65'536;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{std::max(limit.rlim_cur, std::min(limit.rlim_max, enough)), limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

void ignoreBrokenPipes()
{
    std::signal(SIGPIPE, SIG_IGN);
}

void ignoreHangUps()
{
    std::signal(SIGHUP, SIG_IGN);
}

std::chrono::duration<double> threadCpuTime()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Outcome<Listener> listenOnLoopback(int port)
{
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    fcntl(listener, F_SETFL, O_NONBLOCK);
    const int on = 1;
    // Connections that an earlier server has closed do not hold its port.
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener, general, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, general, &size) == 0) {
        return Listener{listener, ntohs(address.sin_port)};
    }
    const std::string cause = uncapitalised(std::generic_category().message(errno));
    close(listener);
    return failure(port == 0 ? "no port is free: " + cause : fmt::format("port {} is not free: {}", port, cause));
}

Outcome<int> freePort(int port)
{
    return listenOnLoopback(port).map([](const Listener& trial) {
        close(trial.socket);
        return trial.port;
    });
}

void leadNewSession()
{
    setsid();
    // An ignored signal stays so across exec, and Qt ignores this one.
    std::signal(SIGPIPE, SIG_DFL);
}

void signalGroup(std::int64_t group, Signal signal)
{
    // 0 and 1 would mean our own group, and every process.
    if (group > 1) {
        kill(-static_cast<pid_t>(group), signal == Signal::Kill ? SIGKILL : SIGTERM);
    }
}

bool groupIsAlive(std::int64_t group)
{
    if (group <= 1 || (kill(-static_cast<pid_t>(group), 0) != 0 && errno == ESRCH)) {
        return false;
    }
    // In a container there may be no one to reap the orphans.
    const auto processes = entriesOf("/proc");
    return processes.empty() || std::ranges::any_of(processes, [group](const std::filesystem::path& process) {
               std::string line;
               std::getline(std::ifstream(process / "stat"), line);
               // After the name in brackets: state, parent, group, and 18th the number of threads.
               const auto fields = split(std::string_view(line).substr(line.rfind(')') + 1), " ");
               return fields.size() > 17 && fields[2] == std::to_string(group) &&
                      (fields[0] != "Z" || fields[17] != "1");
           });
}

std::vector<std::string> guardCommand(std::int64_t group, std::chrono::duration<double> grace,
                                      const std::vector<std::string>& last)
{
    constexpr std::string_view script = R"(read -r _; kill -s TERM -- "-$1"; n=$2; )"
                                        R"(while kill -s 0 -- "-$1"; do )"
                                        R"([ $((n -= 1)) -ge 0 ] || { kill -s KILL -- "-$1"; break; }; sleep 1; done; )"
                                        R"(shift 2; exec "$@")";
    std::vector<std::string> command{
        "/bin/sh", "-c", std::string(script), "guard", std::to_string(group), exact(std::ceil(grace.count()))};
    command.insert(command.end(), last.begin(), last.end());
    return command;
}

Interrupts::Interrupts(Progress& stop, Progress& hurry)
{
    stopOnSignal = &stop;
    hurryOnSignal = &hurry;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction before{};
        sigaction(signal, nullptr, &before);
        // As under nohup.
        if (signal == SIGHUP && before.sa_handler == SIG_IGN) {
            continue;
        }
        struct sigaction action{};
        action.sa_handler = takeInterrupt;
        action.sa_flags = SA_RESTART;
        sigaction(signal, &action, nullptr);
        m_restorers.emplace_back([signal, before] { sigaction(signal, &before, nullptr); });
    }
}

Interrupts::~Interrupts()
{
    for (const auto& restore : m_restorers) {
        restore();
    }
}

Hardware hardwareOfThisHost()
{
    Hardware hardware{valueIn("/proc/cpuinfo", "model name"), {}, {}};
    if (const double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
        bytes > 0) {
        hardware.memoryGb = std::round(bytes / 1e8) / 10;
    }
    for (const std::filesystem::path& gpu : entriesOf("/proc/driver/nvidia/gpus")) {
        hardware.gpus.push_back(valueIn(gpu / "information", "Model"));
    }
    return hardware;
}

} // namespace sweepscope::posix
