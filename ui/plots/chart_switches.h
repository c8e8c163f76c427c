#pragma once

#include "core/curves/read_off.h"
#include "ui/workspace/explore_state.h"

#include <functional>

namespace sweepscope {

/// Something about the charts that is on or off. The View menu and the bar over the charts both offer each.
struct ChartSwitch {
    enum Id : std::uint8_t { LogY, LogX, ReadOff, LoadLabels, EverySeries };

    QString menuText;
    QString boxText;
    QString shortcut;
    std::function<bool()> isOn;
    std::function<void(bool)> turn;
};

/// In the order of their ids.
std::vector<ChartSwitch> chartSwitchesOf(ExploreState& shown);

} // namespace sweepscope
