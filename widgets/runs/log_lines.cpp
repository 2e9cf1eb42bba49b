#include "runs/log_lines.h"

#include "kit/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextLayout>

namespace trainyard {
namespace {

using Formats = QList<QTextLayout::FormatRange>;

const QRegularExpression& escapes()
{
    static const QRegularExpression pattern(QStringLiteral("\x1b\\[([0-9;?]*)([A-Za-z])"));
    return pattern;
}

// The theme's nearest colours, which can be read on either background.
QColor terminalColour(int number)
{
    const std::array tones = {Tone::Muted,  Tone::Bad,    Tone::Good,   Tone::Warning,
                              Tone::Accent, Tone::Accent, Tone::Cached, Tone::Text};
    return Theme::colour(tones.at(static_cast<std::size_t>(number % 8)));
}

QColor paletteColour(int number)
{
    if (number < 16)
        return terminalColour(number);
    const auto level = [](int step) { return step == 0 ? 0 : 55 + 40 * step; };
    const int cube = number - 16;
    return number >= 232 ? Theme::colours().muted
                         : QColor(level(cube / 36), level(cube / 6 % 6), level(cube % 6));
}

void applyCodes(const QString& codes, QTextCharFormat& format)
{
    const QStringList parts = codes.split(';');
    const auto at = [&](qsizetype i) { return std::clamp(parts.value(i).toInt(), 0, 255); };
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const int code = at(i);
        if (code == 0) {
            format = {};
        } else if (code == 1 || code == 22) {
            format.setFontWeight(code == 1 ? QFont::Bold : QFont::Normal);
        } else if (code == 39) {
            format.clearForeground();
        } else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            format.setForeground(terminalColour(code % 10));
        } else if (code == 38 || code == 48) {
            const bool direct = at(i + 1) == 2;
            if (code == 38)
                format.setForeground(direct ? QColor(at(i + 2), at(i + 3), at(i + 4))
                                            : paletteColour(at(i + 2)));
            i += direct ? 4 : 2;
        }
    }
}

std::pair<QString, Formats> styled(const QString& line, const QString& highlight)
{
    QString text;
    Formats formats;
    QTextCharFormat format;
    qsizetype taken = 0;
    const auto takeUpTo = [&](qsizetype end) {
        formats.append({static_cast<int>(text.size()), static_cast<int>(end - taken), format});
        text += line.mid(taken, end - taken);
    };
    for (const auto& match : escapes().globalMatch(line)) {
        takeUpTo(match.capturedStart());
        taken = match.capturedEnd();
        if (match.captured(2) == "m")
            applyCodes(match.captured(1), format);
    }
    takeUpTo(line.size());
    // Keras redraws with backspaces.
    text.replace('\b', QChar(0x200b));
    QTextCharFormat found;
    found.setBackground(Theme::tint(Tone::Warning, 110));
    for (qsizetype at = highlight.isEmpty() ? -1 : text.indexOf(highlight, 0, Qt::CaseInsensitive); at >= 0;
         at = text.indexOf(highlight, at + highlight.size(), Qt::CaseInsensitive))
        formats.append({static_cast<int>(at), static_cast<int>(highlight.size()), found});
    return {text, formats};
}

} // namespace

QString withoutColourCodes(QString text)
{
    return text.remove(escapes());
}

LogLines::LogLines()
{
    setFrameShape(NoFrame);
    setFont(Theme::codeFont());
    setAccessibleName(tr("Log"));
    viewport()->setAutoFillBackground(false);
    horizontalScrollBar()->setSingleStep(20);
}

void LogLines::present(qint64 total, qint64 first, const QStringList& lines)
{
    std::tie(m_total, m_first, m_lines) = std::tie(total, first, lines);
    for (const auto& line : lines)
        m_widest =
            std::max(m_widest, static_cast<int>(line.size() + 2) * fontMetrics().horizontalAdvance('0'));
    updateRanges();
}

void LogLines::reveal(qint64 line)
{
    m_current = m_anchor = line;
    if (line < topLine() || line >= topLine() + visibleCount())
        verticalScrollBar()->setValue(static_cast<int>(line - visibleCount() / 2));
    m_following = false;
    emit linesWanted();
    viewport()->update();
}

void LogLines::setHighlight(const QString& text)
{
    m_highlight = text;
    viewport()->update();
}

void LogLines::follow()
{
    m_following = true;
    updateRanges();
    emit linesWanted();
}

void LogLines::clear()
{
    m_current = m_anchor = -1;
    m_widest = 0;
    m_following = true;
    present(0, 0, {});
}

qint64 LogLines::topLine() const
{
    return verticalScrollBar()->value();
}

int LogLines::visibleCount() const
{
    return std::max(1, viewport()->height() / lineHeight());
}

QString LogLines::lineText(qint64 line) const
{
    return withoutColourCodes(m_lines.value(line - m_first));
}

int LogLines::gutterWidth() const
{
    return fontMetrics().horizontalAdvance(QString::number(m_total)) + 20;
}

qint64 LogLines::lineAt(int y) const
{
    return std::clamp<qint64>(topLine() + (y < 0 ? -1 : y / lineHeight()), 0,
                              std::max<qint64>(0, m_total - 1));
}

void LogLines::updateRanges()
{
    const QScopedValueRollback adjusting(m_adjusting, true);
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setRange(0, m_widest + gutterWidth() - viewport()->width());
    verticalScrollBar()->setPageStep(visibleCount());
    verticalScrollBar()->setRange(0, static_cast<int>(std::min<qint64>(m_total - visibleCount(), INT_MAX)));
    if (m_following)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    viewport()->update();
}

void LogLines::scrollContentsBy(int, int dy)
{
    viewport()->update();
    if (dy == 0 || m_adjusting)
        return;
    m_following = topLine() == verticalScrollBar()->maximum();
    emit linesWanted();
}

void LogLines::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const int gutter = gutterWidth();
    for (qint64 line = topLine(); line < std::min(m_total, topLine() + visibleCount() + 1); ++line) {
        const QRect row(0, static_cast<int>(line - topLine()) * lineHeight(), viewport()->width(),
                        lineHeight());
        painter.setClipping(false);
        if (line >= std::min(m_anchor, m_current) && line <= std::max(m_anchor, m_current))
            painter.fillRect(row, Theme::tint(Tone::Accent, 56));
        painter.setPen(Theme::tint(Tone::Muted, 150));
        painter.drawText(QRect(0, row.top(), gutter - 12, row.height()), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(line + 1));

        const auto [text, formats] = styled(m_lines.value(line - m_first), m_highlight);
        QTextLayout layout(text, font());
        layout.setFormats(formats);
        layout.beginLayout();
        layout.createLine();
        layout.endLayout();
        painter.setClipRect(row.adjusted(gutter, 0, 0, 0));
        painter.setPen(Theme::colours().text);
        layout.draw(&painter, QPoint(gutter - horizontalScrollBar()->value(), row.top() + 1));
    }
}

void LogLines::mousePressEvent(QMouseEvent* event)
{
    m_current = lineAt(event->pos().y());
    if (m_anchor < 0 || !event->modifiers().testFlag(Qt::ShiftModifier))
        m_anchor = m_current;
    viewport()->update();
}

void LogLines::mouseMoveEvent(QMouseEvent* event)
{
    const qint64 anchor = m_anchor;
    reveal(lineAt(event->pos().y()));
    m_anchor = anchor;
}

void LogLines::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy) && m_current >= 0) {
        emit copyWanted(std::min(m_anchor, m_current), std::abs(m_current - m_anchor) + 1);
    } else if (event->matches(QKeySequence::SelectAll)) {
        std::tie(m_anchor, m_current) = std::pair(0, m_total - 1);
        viewport()->update();
    } else if (event->key() == Qt::Key_End) {
        follow();
    } else if (event->key() == Qt::Key_Home) {
        verticalScrollBar()->setValue(0);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace trainyard
