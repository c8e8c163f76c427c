// The measurements that need the inside of a process. scale.py runs it; each prints lines of "name value".
#include "app/gui_application.h"
#include "core/support/numbers.h"
#include "tests/support/server_fixtures.h"
#include "ui/main_window.h"
#include "ui/plots/panel_view.h"
#include "ui/tables/table_view.h"
#include "ui/workspace/page.h"

#include <QChartView>
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScatterSeries>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>
#include <QThreadPool>
#include <QTimer>
#include <QWheelEvent>
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace sweepscope {
namespace {

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void printMedian(std::string_view name, int rounds, const std::function<void(int)>& work)
{
    std::vector<double> times;
    times.reserve(static_cast<std::size_t>(rounds));
    for (int round = 0; round < rounds; ++round) {
        times.push_back(millisecondsOf([&] { work(round); }));
    }
    fmt::print("{} {}\n", name, median(times));
}

/// Returns the longest that the GUI thread was kept from its events.
double longestBlockUntilIdle(MainWindow& window)
{
    double longest = 0;
    for (int idle = 0; idle < 30;) {
        longest = std::max(longest, millisecondsOf([] { QCoreApplication::processEvents(); }));
        idle = window.isBusy() ? 0 : idle + 1;
        QThread::msleep(2);
    }
    return longest;
}

void moveMouse(QWidget& widget, QEvent::Type type, QPointF at, Qt::MouseButtons held)
{
    QMouseEvent event(type, at, widget.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held,
                      {});
    QCoreApplication::sendEvent(&widget, &event);
    QCoreApplication::processEvents();
}

/// Each gesture is timed from its event to the end of the paint that follows.
void work(PanelView& panel)
{
    const QPointF centre = panel.rect().center();
    const auto near = [centre](int round) { return centre + QPointF(6 + round, round % 7); };
    printMedian("hover", 41, [&](int round) { moveMouse(panel, QEvent::MouseMove, near(round), {}); });
    moveMouse(panel, QEvent::MouseButtonPress, centre, Qt::LeftButton);
    printMedian("pan", 41, [&](int round) { moveMouse(panel, QEvent::MouseMove, near(round), Qt::LeftButton); });
    moveMouse(panel, QEvent::MouseButtonRelease, centre, {});
    printMedian("zoom", 41, [&](int round) {
        QWheelEvent event(centre, panel.mapToGlobal(centre), {}, {0, round % 2 == 0 ? -120 : 120}, {},
                          Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&panel, &event);
        QCoreApplication::processEvents();
    });
}

void paintWithQtCharts(const ChartPanel& panel, QSize size)
{
    QList<QPointF> points;
    for (const Curve& curve : panel.curves) {
        for (const auto* marks : {&curve.front.best, &curve.front.dominated}) {
            std::ranges::transform(*marks, std::back_inserter(points),
                                   [](const Mark& mark) { return QPointF(mark.x, mark.y); });
        }
    }
    QChartView view;
    auto* series = new QScatterSeries;
    series->setMarkerSize(6);
    series->replace(points);
    view.chart()->addSeries(series);
    view.chart()->createDefaultAxes();
    view.setRenderHint(QPainter::Antialiasing);
    view.resize(size);
    view.show();
    QCoreApplication::processEvents();
    fmt::print("marks {}\n", points.size());
    printMedian("scatter", 7, [&view](int /*round*/) { view.viewport()->repaint(); });
    // Taking its 50,000 items apart would take longer than all else.
    std::fflush(stdout);
    std::_Exit(0);
}

/// Each page, and on it each table sorted, searched and selected.
void tour(MainWindow& window)
{
    for (const Page* page : window.findChildren<Page*>()) {
        double longest = 0;
        const auto step = [&](const std::function<void()>& act) {
            const double own = millisecondsOf(act);
            longest = std::max({longest, own, longestBlockUntilIdle(window)});
        };
        step([&] { window.workspace().showPage(page->about().id); });
        for (TableView* table : page->findChildren<TableView*>()) {
            if (table->isVisible()) {
                step([table] { table->sortByColumn(2, Qt::DescendingOrder); });
                step([table] { table->selectRow(0); });
                step([table] { table->selectAll(); });
                step([table] { table->setSearch("8"); });
            }
        }
        fmt::print("{} {}\n", page->about().name.toStdString(), longest);
    }
}

void openWindow(const std::string& path, bool withGestures)
{
    const auto application = startGui(true);
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    MainWindow window(settings, {});
    window.resize(1600, 960);
    window.show();
    longestBlockUntilIdle(window);
    window.workspace().open({path});
    fmt::print("block {}\n", longestBlockUntilIdle(window));
    if (withGestures) {
        PanelView& panel = *window.findChild<PanelView*>();
        work(panel);
        paintWithQtCharts(panel.panel(), panel.size());
    }
    tour(window);
    window.workspace().closeAll();
    fmt::print("closing {}\n", longestBlockUntilIdle(window));
}

} // namespace
} // namespace sweepscope

// NOLINTNEXTLINE(bugprone-exception-escape): an exception here should end the run loudly.
int main(int count, char** values)
{
    const std::vector<std::string> words(values + 1, values + count);
    if (words.size() == 2 && (words[0] == "open" || words[0] == "gestures")) {
        sweepscope::openWindow(words[1], words[0] == "gestures");
    } else {
        std::cerr << "Usage: sweepscope_in_process open|gestures FILE\n";
        return 2;
    }
    return 0;
}
