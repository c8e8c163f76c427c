#pragma once

#include <QWidget>

class QAction;
class QLabel;

namespace sweepscope {

class RecentPaths;

/// What the window shows while nothing is open.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    /// Each of `actions` becomes a button.
    WelcomePage(const QList<QAction*>& actions, RecentPaths& recent, QWidget* parent = nullptr);

    void setLoading(bool loading);

Q_SIGNALS:
    void recentChosen(const QString& path);

private:
    void showRecent();

    RecentPaths& m_recent;
    QLabel* m_heading;
    QWidget* m_recentList;
};

} // namespace sweepscope
