#pragma once

class QMenu;

namespace sweepscope {

void fillHelpMenu(QMenu& menu);

} // namespace sweepscope
