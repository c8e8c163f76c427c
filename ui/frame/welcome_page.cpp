#include "ui/frame/welcome_page.h"

#include "ui/qt_text.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/workspace/recent_paths.h"

#include <QAction>
#include <QBoxLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLayout>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

QLayout* rowOfButtons(const QList<QAction*>& actions)
{
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->text().remove('&'));
        button->setMinimumSize(150, 34);
        button->setAccessibleName(button->text());
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

} // namespace

WelcomePage::WelcomePage(const QList<QAction*>& actions, RecentPaths& recent, QWidget* parent)
    : QWidget(parent), m_recent(recent), m_heading(new QLabel), m_recentList(new QWidget)
{
    setLoading(false);
    m_heading->setFont(chartFont(24, QFont::DemiBold));
    auto* advice = new QLabel("Result files, logs, tables, archives and pasted output become Pareto fronts.\n"
                              "A recipe checkout is checked for settings that differ within one curve.");
    advice->setAlignment(Qt::AlignCenter);
    advice->setForegroundRole(QPalette::PlaceholderText);

    // In short rows, as the window can be no narrower than this page, even when it is hidden.
    constexpr qsizetype buttonsInRow = 4;
    auto* buttons = new QVBoxLayout;
    for (qsizetype first = 0; first < actions.size(); first += buttonsInRow) {
        buttons->addLayout(rowOfButtons(actions.mid(first, buttonsInRow)));
    }

    (new QVBoxLayout(m_recentList))->setSpacing(0);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(14);
    layout->addStretch(2);
    layout->addWidget(m_heading, 0, Qt::AlignHCenter);
    layout->addWidget(advice, 0, Qt::AlignHCenter);
    layout->addLayout(buttons);
    layout->addWidget(m_recentList, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    findChild<QPushButton*>()->setProperty(FlatStyle::accentProperty, true);

    // Queued, as a click on one of the buttons is what changes the list.
    connect(&recent, &RecentPaths::changed, this, &WelcomePage::showRecent, Qt::QueuedConnection);
    showRecent();
}

void WelcomePage::setLoading(bool loading)
{
    m_heading->setText(loading ? "Loading…" : "Drop benchmark results here");
}

void WelcomePage::showRecent()
{
    qDeleteAll(m_recentList->findChildren<QToolButton*>());
    constexpr qsizetype mostShown = 5;
    for (const QString& path : m_recent.paths().mid(0, mostShown)) {
        auto* button = new QToolButton;
        button->setAutoRaise(true);
        button->setText(fontMetrics().elidedText(buttonText(path.toStdString()), Qt::ElideMiddle, 520));
        button->setAccessibleName("Open " + path);
        connect(button, &QToolButton::clicked, this, [this, path] { Q_EMIT recentChosen(path); });
        m_recentList->layout()->addWidget(button);
    }
}

} // namespace sweepscope
