#pragma once

#include "tests/support/temp_folder.h"
#include "ui/main_window.h"
#include "ui/widgets/panel_view.h"

#include <QSettings>

#include <stdexcept>

class QTreeWidgetItem;

namespace sweepscope::test {

/// A shown main window, worked through its widgets as a user would. Each step waits for the work that it starts.
class WindowDriver {
public:
    /// Drivers that share a `settingsFile` remember each other's layout.
    explicit WindowDriver(const std::vector<std::string>& paths, const std::string& settingsFile = {});
    ~WindowDriver();
    WindowDriver(const WindowDriver&) = delete;
    WindowDriver& operator=(const WindowDriver&) = delete;

    MainWindow& window() { return m_window; }
    const Chart& chart() { return m_window.explore().view()->chart; }
    void settle();

    /// By accessible name.
    template <class Widget>
    Widget& find(const QString& name)
    {
        for (Widget* widget : m_window.findChildren<Widget*>()) {
            if (widget->accessibleName() == name) {
                return *widget;
            }
        }
        throw std::runtime_error("no widget named " + name.toStdString());
    }

    QList<PanelView*> visiblePanels();
    /// Where a point of the first visible panel is drawn.
    QPoint pixelOf(double x, double y);

    void click(const QString& buttonName);
    void clickAt(QWidget& widget, QPoint position);
    void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void chooseMenuItem(const QString& text);
    void pick(const QString& comboName, const QString& itemText);
    QTreeWidgetItem& facet(const QString& text);
    void tickFacet(const QString& text);
    /// Types `path` into the file dialog that is open, and accepts it.
    void answerFileDialog(const std::string& path);

private:
    TempFolder m_settingsFolder;
    QSettings m_settings;
    MainWindow m_window;
};

/// Two workloads, each with an H200 front (20, 1000) to (50, 400) over a dominated (40, 300), and one B200 point.
Files twoPanels();

} // namespace sweepscope::test
