#pragma once

#include <QApplication>

#include <memory>

namespace sweepscope {

/// Starts Qt's GUI for as long as the result lives, unless it runs already. `offscreen` needs no display.
std::unique_ptr<QApplication> startGui(bool offscreen);

} // namespace sweepscope
