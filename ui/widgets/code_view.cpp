#include "ui/widgets/code_view.h"

#include "ui/theme/theme.h"

#include <QEvent>
#include <QFontDatabase>
#include <QObject>
#include <QPainter>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QResizeEvent>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextEdit>
#include <QTextFormat>
#include <QWidget>

#include <algorithm>
#include <array>

namespace sweepscope {
namespace {

constexpr int gutterPadding = 8;

class Highlighter final : public QSyntaxHighlighter {
public:
    Highlighter(QPlainTextEdit& view, CodeView::Language language)
        : QSyntaxHighlighter(view.document()), m_view(view), m_language(language)
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        const Theme& theme = Theme::of(m_view.palette());
        if (m_language == CodeView::Language::Diff) {
            highlightDiff(line, theme);
            return;
        }
        // A comment, a quoted string, and a key, flag or variable.
        static const QRegularExpression token(
            R"(((?<!\S)#.*)|("[^"]*"|'[^']*')|([\w.-]+(?=:(?:\s|$))|(?<![\w-])--[\w-]+|\$\{?\w+\}?))");
        const std::array colours{theme.mutedText, blended(theme.series[3], theme.text, 0.7F), theme.accent};
        for (auto matches = token.globalMatch(line.left(1000)); matches.hasNext();) {
            const QRegularExpressionMatch match = matches.next();
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours.at(static_cast<std::size_t>(match.lastCapturedIndex() - 1)));
        }
    }

private:
    void highlightDiff(const QString& line, const Theme& theme)
    {
        QTextCharFormat format;
        if (line.startsWith("--- ") || line.startsWith("+++ ") || line.startsWith("@@")) {
            format.setForeground(theme.mutedText);
        } else if (line.startsWith('+') || line.startsWith('-')) {
            format.setBackground(blended(line.startsWith('+') ? theme.series[3] : theme.error, theme.surface, 0.2F));
        }
        setFormat(0, static_cast<int>(line.size()), format);
    }

    const QPlainTextEdit& m_view;
    CodeView::Language m_language;
};

} // namespace

CodeView::CodeView(Language language, const QString& accessibleName) : m_highlighter(new Highlighter(*this, language))
{
    setAccessibleName(accessibleName);
    setReadOnly(true);
    setFrameShape(NoFrame);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    if (language == Language::Recipe) {
        m_gutter = new QWidget(this);
        m_gutter->installEventFilter(this);
        connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
        connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::placeGutter);
    }
}

void CodeView::mark(int line, int start, int end, const QColor& colour)
{
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) {
        setExtraSelections({});
        return;
    }
    QTextEdit::ExtraSelection whole{QTextCursor(block), {}};
    whole.format.setBackground(blended(colour, Theme::of(palette()).surface, 0.14F));
    whole.format.setProperty(QTextFormat::FullWidthSelection, true);
    QTextEdit::ExtraSelection span{QTextCursor(block), {}};
    span.cursor.setPosition(block.position() + std::min(start, block.length() - 1));
    setTextCursor(span.cursor);
    span.cursor.setPosition(block.position() + std::min(end, block.length() - 1), QTextCursor::KeepAnchor);
    span.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    span.format.setUnderlineColor(colour);
    setExtraSelections({whole, span});
    centerCursor();
}

void CodeView::underline(const std::map<int, QColor>& lines)
{
    QList<QTextEdit::ExtraSelection> selections;
    for (const auto& [line, colour] : lines) {
        if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid()) {
            QTextEdit::ExtraSelection whole{QTextCursor(block), {}};
            whole.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            whole.format.setBackground(blended(colour, Theme::of(palette()).surface, 0.14F));
            whole.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            whole.format.setUnderlineColor(colour);
            selections << whole;
        }
    }
    setExtraSelections(selections);
}

void CodeView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
    if (!extraSelections().empty()) {
        centerCursor();
    }
}

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::placeGutter()
{
    if (m_gutter) {
        const int width =
            fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 2 * gutterPadding;
        setViewportMargins(width, 0, 0, 0);
        m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
    }
}

void CodeView::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), palette().alternateBase());
    painter.setPen(palette().placeholderText().color());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_gutter->height()) {
            break;
        }
        painter.drawText(QRectF(0, line.top(), m_gutter->width() - gutterPadding, line.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace sweepscope
