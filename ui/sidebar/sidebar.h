#pragma once

#include "ui/sidebar/source_list.h"
#include "ui/workspace/explore_state.h"

#include <QWidget>

class QAction;
class QVBoxLayout;

namespace sweepscope {

/// Sources, limits and filters, which hold on every page that shows results, with a part of the page's own between.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    Sidebar(ExploreState& shown, const QList<QAction*>& opening);

    SourceList& sources() const { return *m_sources; }
    void addPagePart(QWidget* part);
    /// `pagePart` may be null.
    void showParts(bool withSources, bool withFilters, const QWidget* pagePart);

private:
    SourceList* m_sources;
    QWidget* m_limits;
    QWidget* m_filters;
    QVBoxLayout* m_column;
    QList<QWidget*> m_pageParts;
};

} // namespace sweepscope
