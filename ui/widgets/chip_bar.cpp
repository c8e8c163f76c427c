#include "ui/widgets/chip_bar.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractButton>
#include <QFontMetrics>
#include <QHBoxLayout>
#include <QLayout>
#include <QPaintEvent>
#include <QPainter>
#include <QShortcut>
#include <QTextBrowser>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

class Chip final : public QAbstractButton {
public:
    Chip(const QString& words, bool isWarning) : m_words((isWarning ? "△ " : "") + words), m_isWarning(isWarning)
    {
        setAccessibleName(words);
        setFont(textFont(TextSize::Small));
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance(m_words) + 22, fontMetrics().height() + 7};
    }
    QSize minimumSizeHint() const override { return sizeHint().boundedTo({96, QWIDGETSIZE_MAX}); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(palette());
        const QColor colour = m_isWarning ? theme.warning : theme.mutedText;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? theme.accent : blended(colour, theme.surface, 0.25F));
        painter.setBrush(blended(colour, theme.surface, underMouse() ? 0.18F : 0.09F));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), height() / 2.0, height() / 2.0);
        painter.setPen(colour);
        painter.drawText(rect(), Qt::AlignCenter, fontMetrics().elidedText(m_words, Qt::ElideRight, width() - 18));
    }

private:
    QString m_words;
    bool m_isWarning;
};

void popUpCaveats(const std::vector<Caveat>& caveats, QWidget& anchor, QPoint corner)
{
    auto* box = new QTextBrowser(anchor.window());
    box->setWindowFlag(Qt::Popup);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setAccessibleName("Caveats in full");
    const Theme& theme = Theme::of(anchor.palette());
    QString text;
    for (const Caveat& caveat : caveats) {
        text += "<p style='margin: 3px'>" + (caveat.isWarning ? inColour("△ ", theme.warning) : "") +
                html(caveat.text) + "</p>";
    }
    constexpr int boxWidth = 480;
    box->setHtml(text);
    box->document()->setDocumentMargin(gridUnit);
    box->document()->setTextWidth(boxWidth - 16);
    QRect place(anchor.mapToGlobal(corner),
                QSize(boxWidth, std::min(qRound(box->document()->size().height()) + 6, 420)));
    const QRect room = anchor.window()->geometry();
    place.moveRight(std::min(place.right(), room.right()));
    place.moveBottom(std::min(place.bottom(), room.bottom()));
    box->setGeometry(place);
    QObject::connect(new QShortcut(Qt::Key_Escape, box), &QShortcut::activated, box, &QWidget::close);
    box->show();
    box->setFocus();
}

} // namespace

ChipBar::ChipBar(const QString& accessibleName, int mostChips, QWidget* parent)
    : QWidget(parent), m_row(new QHBoxLayout(this)), m_mostChips(mostChips)
{
    setAccessibleName(accessibleName);
    m_row->setContentsMargins({});
    m_row->setSpacing(gridUnit / 2);
    m_row->setSizeConstraint(QLayout::SetNoConstraint);
    m_row->addStretch();
    hide();
}

void ChipBar::setCaveats(const std::vector<Caveat>& caveats)
{
    if (std::exchange(m_caveats, caveats) == caveats) {
        return;
    }
    qDeleteAll(findChildren<QAbstractButton*>());
    std::vector<Caveat> rest = caveats;
    std::ranges::stable_partition(rest, &Caveat::isWarning);
    QStringList all;
    std::ranges::transform(rest, std::back_inserter(all), [](const Caveat& caveat) { return plain(caveat.text); });
    setAccessibleDescription(all.join(' '));
    for (int chips = 0; !rest.empty() && chips < m_mostChips; ++chips) {
        addChip(rest.front().text, {rest.front()});
        rest.erase(rest.begin());
    }
    if (!rest.empty()) {
        addChip(fmt::format("{} more", rest.size()), rest);
    }
    setVisible(!caveats.empty());
}

void ChipBar::layAlongBottom()
{
    const int tall = QFontMetrics(textFont(TextSize::Small)).height() + 7;
    setGeometry(gridUnit, parentWidget()->height() - tall - gridUnit + 1, parentWidget()->width() - 2 * gridUnit, tall);
}

void ChipBar::addChip(const std::string& text, const std::vector<Caveat>& opened)
{
    auto* chip = new Chip(plain(shortened(text, 90)), opened.front().isWarning);
    m_row->insertWidget(m_row->count() - 1, chip);
    connect(chip, &QAbstractButton::clicked, chip,
            [chip, opened] { popUpCaveats(opened, *chip, {0, chip->height() + 2}); });
}

} // namespace sweepscope
