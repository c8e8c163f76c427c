#include "ui/sidebar/sidebar.h"

#include "ui/sidebar/facet_panel.h"
#include "ui/sidebar/limit_panel.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QVBoxLayout>

namespace sweepscope {

Sidebar::Sidebar(ExploreState& shown, const QList<QAction*>& opening)
    : m_sources(new SourceList(shown.workspace(), opening)),
      m_limits(inRow({new LimitPanel(shown)})),
      m_filters(new FacetPanel(shown)),
      m_column(new QVBoxLayout(this))
{
    setMinimumWidth(24 * gridUnit);
    m_column->setContentsMargins(gridUnit, gridUnit / 2, 0, gridUnit);
    m_column->setSpacing(gridUnit + 2);
    m_column->addWidget(m_sources);
    m_column->addWidget(m_limits);
    m_column->addWidget(m_filters, 1);
    m_column->addStretch();
}

void Sidebar::addPagePart(QWidget* part)
{
    m_column->insertWidget(m_column->indexOf(m_filters), part);
    m_pageParts << part;
}

void Sidebar::showParts(bool withSources, bool withFilters, const QWidget* pagePart)
{
    m_sources->setVisible(withSources);
    m_limits->setVisible(withFilters);
    m_filters->setVisible(withFilters);
    for (QWidget* part : std::as_const(m_pageParts)) {
        part->setVisible(part == pagePart);
    }
    setVisible(withSources || withFilters);
}

} // namespace sweepscope
