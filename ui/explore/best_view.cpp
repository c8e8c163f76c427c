#include "ui/explore/best_view.h"

#include "ui/qt_text.h"
#include "ui/tables/table_view.h"
#include "ui/widgets/controls.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QRegularExpressionValidator>
#include <QShowEvent>
#include <QVBoxLayout>

namespace sweepscope {

BestView::BestView(ExploreState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_rate(new QLineEdit),
      m_answer(makeWrappingLabel("Best answer")),
      m_method(new ChipBar("Method of the ranking")),
      m_table(new TableView("Ranking"))
{
    m_rate->setAccessibleName("Requests a second to serve");
    m_rate->setPlaceholderText("any");
    m_rate->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{0,9}(\.\d*)?)"), m_rate));
    m_rate->setFixedWidth(fontMetrics().horizontalAdvance("0000000") + 12);
    m_method->setFixedWidth(14 * gridUnit);
    auto* prices = new QPushButton("Prices…");
    auto* slo = new QPushButton("Goodput…");
    prices->setAccessibleName(prices->text());
    slo->setAccessibleName(slo->text());
    m_sloButton = slo;
    auto* top = new QHBoxLayout;
    top->setContentsMargins(gridUnit, 0, 4, 0);
    top->addWidget(m_answer, 1);
    top->addWidget(inRow({m_method, new QLabel("Serve"), m_rate, new QLabel("req/s"), prices, slo}), 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(m_table, 1);

    connect(prices, &QPushButton::clicked, this, &BestView::pricesRequested);
    connect(slo, &QPushButton::clicked, this, &BestView::sloRequested);
    whenTyped(*m_rate, *this, [this] { applyRate(); });
    connect(m_table, &TableView::rowSelected, this,
            [this](std::size_t row) { m_state.select({m_view->best.runs.at(row)}); });
    connect(&state, &ExploreState::viewChanged, this, &BestView::showView);
}

void BestView::showEvent(QShowEvent* /*event*/)
{
    showView();
}

void BestView::applyRate()
{
    const double rate = parseNumber(m_rate->text().toStdString()).value_or(0);
    const bool isARate = rate > 0 && rate <= 1e9;

    m_state.editOptions([&](ChartOptions& options) { options.rate = isARate ? std::optional(rate) : std::nullopt; });
}

void BestView::showView()
{
    if (!isVisible() || m_view == m_state.view()) {
        m_view = isVisible() ? m_view : nullptr;
        return;
    }
    m_view = m_state.view();
    const BestListing& best = m_view->best;
    if (const auto rate = m_view->options.rate; !m_rate->hasFocus()) {
        m_rate->setText(rate ? plain(exact(*rate)) : "");
    }
    m_sloButton->setVisible(best.hasRequests);
    m_answer->setText("<b>" + html(best.sentence.lead) + "</b> " + html(best.sentence.text));
    m_method->setCaveats(best.method.empty() ? std::vector<Caveat>() : std::vector{Caveat{false, best.method}});
    m_table->setTable(best.table);
}

} // namespace sweepscope
