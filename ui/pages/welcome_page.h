#pragma once

#include <QWidget>

namespace sweepscope {

class RecentPaths;

/// What the window shows while nothing is open.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    /// Each of `actions` becomes a button.
    WelcomePage(const QList<QAction*>& actions, RecentPaths& recent, QWidget* parent = nullptr);

Q_SIGNALS:
    void recentChosen(const QString& path);

private:
    void showRecent();

    RecentPaths& m_recent;
    QWidget* m_recentList;
};

} // namespace sweepscope
