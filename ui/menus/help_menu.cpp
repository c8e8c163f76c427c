#include "ui/menus/help_menu.h"

#include <QCoreApplication>
#include <QKeySequence>
#include <QMenu>
#include <QMessageBox>

namespace sweepscope {
namespace {

constexpr auto gestures = R"(<table cellpadding=3 style='white-space:pre'>
<tr><td>Select a point</td><td>Click it, or use the arrow keys</td></tr>
<tr><td>See two points side by side</td><td>Ctrl+click the second, or select two rows</td></tr>
<tr><td>Isolate or expand a front</td><td>Click its name, on the chart or under Series</td></tr>
<tr><td>See why a front is broken</td><td>Click its ! badge</td></tr>
<tr><td>Zoom</td><td>Ctrl+wheel, Shift+drag a box, or + and -</td></tr>
<tr><td>Pan</td><td>Drag, or Shift+arrow keys</td></tr>
<tr><td>Reset the zoom</td><td>Double-click, or 0</td></tr>
<tr><td>Enlarge a panel</td><td>Its corner button, double-click, or Enter</td></tr>
<tr><td>Move the read-off line</td><td>Drag it, or type a value</td></tr>
<tr><td>Sort, copy or choose columns</td><td>Right-click a table, or the Menu key</td></tr>
<tr><td>Back and forward</td><td>Alt+Left, Alt+Right</td></tr>
<tr><td>Step out</td><td>Esc</td></tr></table>)";

} // namespace

void fillHelpMenu(QMenu& menu)
{
    menu.addAction("&Mouse and Keys", QKeySequence::HelpContents, &menu,
                   [&menu] { QMessageBox::about(menu.parentWidget(), "Mouse and keys", gestures); });
    menu.addAction("&About Sweepscope", &menu, [&menu] {
        QMessageBox::about(menu.parentWidget(), "About Sweepscope",
                           "<p><b>Sweepscope " + QCoreApplication::applicationVersion() +
                               "</b></p><p>Pareto fronts of LLM-inference benchmarks, and whether they can be "
                               "believed.</p><p>Free software under the GNU GPL, version 3, without any warranty.</p>");
    });
}

} // namespace sweepscope
