#pragma once

#include "core/support/problem.h"
#include "core/support/progress.h"

#include <chrono>
#include <cstdint>
#include <functional>

// All that local runs need of the operating system beyond Qt. A port replaces this folder.
namespace sweepscope::posix {

/// Each stream is an open file, and the usual limit is 1,024. Returns the limit that now holds.
std::size_t allowManyOpenFiles();

/// A write to a closed socket or pipe then fails, rather than ending the process.
void ignoreBrokenPipes();
/// As nohup does.
void ignoreHangUps();

std::chrono::duration<double> threadCpuTime();

struct Listener {
    int socket = -1;
    int port = 0;
};

/// For port 0, on any that is free. The socket does not block, and its connections send small writes at once.
Outcome<Listener> listenOnLoopback(int port);

/// `port` if nothing listens there; for 0, any such port.
Outcome<int> freePort(int port);

/// For a child between fork and exec: it leads a new group, which the terminal's Ctrl+C does not reach.
void leadNewSession();

enum class Signal : std::uint8_t { Terminate, Kill };
void signalGroup(std::int64_t group, Signal signal);
/// Processes that have ended but were not yet reaped do not count, where the system tells.
bool groupIsAlive(std::int64_t group);

/// A program that waits for its standard input to close, stops the group, and then runs `last`, if that is not empty.
/// It outlives a killed parent.
std::vector<std::string> guardCommand(std::int64_t group, std::chrono::duration<double> grace,
                                      const std::vector<std::string>& last);

/// While it lives, Ctrl+C, SIGTERM or a hang-up cancels `stop`, and another one cancels `hurry`.
class Interrupts {
public:
    Interrupts(Progress& stop, Progress& hurry);
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

private:
    std::vector<std::function<void()>> m_restorers;
};

struct Hardware {
    std::string cpu;
    std::optional<double> memoryGb;
    /// Those of NVIDIA's driver.
    std::vector<std::string> gpus;
};

Hardware hardwareOfThisHost();

} // namespace sweepscope::posix
