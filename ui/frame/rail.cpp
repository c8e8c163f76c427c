#include "ui/frame/rail.h"

#include "ui/qt_text.h"

#include <QAbstractButton>
#include <QPaintEvent>
#include <QPainter>
#include <QVBoxLayout>

#include <algorithm>

namespace sweepscope {

class Rail::Button final : public QAbstractButton {
public:
    explicit Button(const Page& page) : m_page(page)
    {
        setText(page.about().name);
        setAccessibleName(text());
        setCheckable(true);
        setAutoExclusive(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFont(textFont(TextSize::Small));
        setFixedSize(fontMetrics().horizontalAdvance("Overview") + 12, 7 * gridUnit);
    }

    void follow(PageId current)
    {
        m_badge = m_page.badge();
        setChecked(m_page.about().id == current);
        setAccessibleDescription(m_badge.count > 0 ? plain(m_badge.meaning) : "");
        setToolTip(QStringList{text(), accessibleDescription(), m_page.about().shortcut}.join("  ").simplified());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange) ? theme.accent
                                                                                         : QColor(Qt::transparent));
        painter.setBrush(isChecked() ? blended(theme.accent, theme.surface, 0.13F)
                                     : blended(theme.text, theme.surface, underMouse() ? 0.06F : 0));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        painter.setPen(isChecked() ? theme.accent : theme.mutedText);
        drawGlyph(painter, m_page.about().glyph, {width() / 2.0 - 11, 9, 22, 22});
        painter.drawText(rect().adjusted(0, 0, 0, -6), Qt::AlignHCenter | Qt::AlignBottom, text());
        if (m_badge.count == 0) {
            return;
        }
        const QString count = m_badge.count > 999 ? "999+" : QString::number(m_badge.count);
        const bool isPlain = m_badge.tone == Tone::Plain;
        painter.setFont(chartFont(9, QFont::DemiBold));
        QRectF pill(width() / 2.0 + 7, 3, std::max(painter.fontMetrics().horizontalAdvance(count) + 7, 14), 14);
        pill.moveRight(std::min(pill.right(), width() - 1.0));
        painter.setPen(Qt::NoPen);
        painter.setBrush(isPlain ? theme.border : theme.colourOf(m_badge.tone));
        painter.drawRoundedRect(pill, 7, 7);
        painter.setPen(isPlain ? theme.text : theme.surface);
        painter.drawText(pill, Qt::AlignCenter, count);
    }

private:
    const Page& m_page;
    Page::Badge m_badge;
};

Rail::Rail(Workspace& workspace, const QList<Page*>& pages) : m_workspace(workspace)
{
    setAccessibleName("Pages");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(gridUnit / 2, gridUnit / 2, gridUnit / 2 + 1, 0);
    column->setSpacing(2);
    for (const Page* page : pages) {
        Button* button = m_buttons.emplace_back(new Button(*page));
        column->addWidget(button);
        connect(button, &QAbstractButton::clicked, this,
                [&workspace, id = page->about().id] { workspace.showPage(id); });
    }
    column->addStretch();
}

void Rail::refresh()
{
    for (Button* button : m_buttons) {
        button->follow(m_workspace.view().page);
    }
}

void Rail::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(-gridUnit, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace sweepscope
