#pragma once

#include "tests/support/temp_folder.h"
#include "ui/compare/compare_page.h"
#include "ui/main_window.h"
#include "ui/plots/panel_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QSettings>
#include <QTableView>

#include <stdexcept>

class QTreeWidgetItem;
class QWidget;

namespace sweepscope::test {

/// A shown main window, worked through its widgets as a user would. Each step waits for the work that it starts.
class WindowDriver {
public:
    /// A driver comes back to the layout and workspace of an earlier one with the same `settingsFile`.
    explicit WindowDriver(const std::vector<std::string>& paths, const std::string& settingsFile = {});
    ~WindowDriver();
    WindowDriver(const WindowDriver&) = delete;
    WindowDriver& operator=(const WindowDriver&) = delete;

    MainWindow& window() { return m_window; }
    const Chart& chart() { return m_window.explore().view()->chart; }
    void settle();

    /// By accessible name; one that is in sight, if there are several.
    template <class Widget>
    Widget& find(const QString& name)
    {
        Widget* found = nullptr;
        for (Widget* widget : m_window.findChildren<Widget*>()) {
            found = widget->accessibleName() == name && (found == nullptr || !found->isVisible()) ? widget : found;
        }
        if (!found) {
            throw std::runtime_error("no widget named " + name.toStdString());
        }
        return *found;
    }
    /// A label's text without its markup, or else a widget's accessible description.
    std::string textOf(const QString& name);
    /// The cell under the first heading that starts so.
    std::string cell(const QString& table, int row, const QString& heading);
    int rowsIn(const QString& table) { return find<QTableView>(table).model()->rowCount(); }
    const Comparison& comparison() { return m_window.findChild<ComparePage*>()->view()->comparison.value(); }
    PageId page() { return m_window.workspace().view().page; }
    QList<PanelView*> visiblePanels();
    /// Where a point of the first visible panel is drawn.
    QPoint pixelOf(double x, double y);

    void click(const QString& buttonName);
    void clickAt(QWidget& widget, QPoint position, Qt::KeyboardModifiers modifiers = {});
    void clickRow(const QString& list, int row, Qt::KeyboardModifiers modifiers = {});
    /// Replaces the text of a field, and presses Enter.
    void type(const QString& field, const QString& text);
    void paste(const std::string& text);
    /// Opens the menu of a button, and chooses from it.
    void chooseFrom(const QString& button, const QString& item);
    void acceptDialog();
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

inline std::string clipboardText()
{
    return QGuiApplication::clipboard()->text().toStdString();
}

int columnHeaded(const QTableView& table, const QString& start);

} // namespace sweepscope::test
