#pragma once

#include <QApplication>

#include <memory>

namespace sweepscope {

/// Starts Qt's GUI for as long as the result lives, unless it runs already. `offscreen` needs no display.
std::unique_ptr<QApplication> startGui(bool offscreen);

/// For a command that draws nothing. Null if there is one already.
std::unique_ptr<QCoreApplication> startEventLoop();

} // namespace sweepscope
