#include "tests/support/window_driver.h"

#include "ui/dialogs/form_dialog.h"
#include "ui/history/history_page.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QTest>
#include <QTextDocumentFragment>
#include <QThreadPool>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QWidget>

namespace sweepscope::test {

WindowDriver::WindowDriver(const std::vector<std::string>& paths, const std::string& settingsFile)
    : m_settings(QString::fromStdString(settingsFile.empty() ? m_settingsFolder.path("settings.ini") : settingsFile),
                 QSettings::IniFormat),
      m_window(m_settings, {paths, Wanted::Both, {}, {}})
{
    m_window.resize(1280, 720);
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window)) {
        throw std::runtime_error("the window did not open");
    }
    settle();
}

WindowDriver::~WindowDriver()
{
    m_window.close();
    QThreadPool::globalInstance()->waitForDone();
    QTest::qWait(1);
}

void WindowDriver::settle()
{
    const auto isIdle = [this] {
        return !m_window.isBusy() && QThreadPool::globalInstance()->activeThreadCount() == 0;
    };
    if (!QTest::qWaitFor(isIdle, 60'000)) {
        throw std::runtime_error("the window stayed busy");
    }
    QTest::qWait(1);
}

QList<PanelView*> WindowDriver::visiblePanels()
{
    QList<PanelView*> panels = m_window.findChildren<PanelView*>();
    panels.removeIf([](const PanelView* panel) { return !panel->isVisible(); });
    return panels;
}

QPoint WindowDriver::pixelOf(double x, double y)
{
    return visiblePanels().at(0)->drawing().frame().pixelOf(x, y).toPoint();
}

void WindowDriver::clickAt(QWidget& widget, QPoint position, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&widget, Qt::LeftButton, modifiers, position);
    settle();
}

void WindowDriver::click(const QString& buttonName)
{
    auto& button = find<QAbstractButton>(buttonName);
    if (!button.isVisible()) {
        throw std::runtime_error("hidden: " + buttonName.toStdString());
    }
    clickAt(button, {8, button.height() / 2});
}

void WindowDriver::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, modifiers);
    QCoreApplication::sendEvent(&widget, &move);
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
    settle();
}

void WindowDriver::press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(&widget, key, modifiers);
    settle();
}

void WindowDriver::chooseMenuItem(const QString& text)
{
    for (QAction* action : m_window.findChildren<QAction*>()) {
        if (action->text().remove('&').section('\t', 0, 0) == text && action->isEnabled()) {
            action->trigger();
            settle();
            return;
        }
    }
    throw std::runtime_error("no enabled menu item " + text.toStdString());
}

void WindowDriver::pick(const QString& comboName, const QString& itemText)
{
    QTest::keyClicks(&find<QComboBox>(comboName), itemText);
    settle();
}

QTreeWidgetItem& WindowDriver::facet(const QString& text)
{
    const auto found = find<QTreeWidget>("Filters").findItems(text, Qt::MatchRecursive);
    if (found.size() != 1) {
        throw std::runtime_error("no facet " + text.toStdString());
    }
    return *found.front();
}

void WindowDriver::tickFacet(const QString& text)
{
    auto& tree = find<QTreeWidget>("Filters");
    const QRect row = tree.visualItemRect(&facet(text));
    clickAt(*tree.viewport(), {row.left() + 9, row.center().y()});
}

void WindowDriver::answerFileDialog(const std::string& path)
{
    auto* dialog = m_window.findChild<QFileDialog*>();
    if (!dialog) {
        throw std::runtime_error("no file dialog is open");
    }
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
    static_cast<QDialog*>(dialog)->accept();
    m_window.activateWindow();
    settle();
}

std::string WindowDriver::textOf(const QString& name)
{
    const auto& widget = find<QWidget>(name);
    const auto* label = qobject_cast<const QLabel*>(&widget);
    return (label ? QTextDocumentFragment::fromHtml(label->text()).toPlainText() : widget.accessibleDescription())
        .toStdString();
}

std::string WindowDriver::cell(const QString& table, int row, const QString& heading)
{
    const auto& view = find<QTableView>(table);
    return view.model()->index(row, columnHeaded(view, heading)).data().toString().toStdString();
}

void WindowDriver::clickRow(const QString& list, int row, Qt::KeyboardModifiers modifiers)
{
    auto& view = find<QAbstractItemView>(list);
    view.scrollTo(view.model()->index(row, 0));
    clickAt(*view.viewport(), view.visualRect(view.model()->index(row, 0)).center(), modifiers);
}

void WindowDriver::type(const QString& field, const QString& text)
{
    auto& edit = find<QLineEdit>(field);
    edit.setFocus();
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, text);
    press(edit, Qt::Key_Return);
}

void WindowDriver::paste(const std::string& text)
{
    QGuiApplication::clipboard()->setText(QString::fromStdString(text));
    chooseMenuItem("Paste Results");
}

void WindowDriver::chooseFrom(const QString& button, const QString& item)
{
    click(button);
    QMenu* menu = find<QAbstractButton>(button).findChildren<QMenu*>().back();
    for (QAction* action : menu->actions()) {
        if (action->text().remove('&').startsWith(item)) {
            menu->setActiveAction(action);
            press(*menu, Qt::Key_Return);
            m_window.activateWindow();
            return;
        }
    }
    throw std::runtime_error("no menu item " + item.toStdString());
}

void WindowDriver::acceptDialog()
{
    auto* dialog = m_window.findChild<FormDialog*>();
    if (!dialog) {
        throw std::runtime_error("no dialog is open");
    }
    dialog->accept();
    settle();
}

int columnHeaded(const QTableView& table, const QString& start)
{
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        if (table.model()->headerData(column, Qt::Horizontal).toString().startsWith(start)) {
            return column;
        }
    }
    throw std::runtime_error("no column " + start.toStdString());
}

Files twoPanels()
{
    std::vector<std::string> rows;
    for (const char* isl : {"1024", "8192"}) {
        rows.push_back(rowAt(20, 1000, 64, {{"isl", isl}, {"median_ttft", "3"}}));
        rows.push_back(rowAt(50, 400, 4, {{"isl", isl}, {"median_ttft", "2"}}));
        rows.push_back(rowAt(40, 300, 8, {{"isl", isl}, {"median_ttft", "1"}}));
        rows.push_back(rowAt(80, 1500, 16, {{"isl", isl}, {"hw", str("b200")}, {"median_ttft", ""}}));
    }
    return {{"agg.json", array(rows)}};
}

} // namespace sweepscope::test
