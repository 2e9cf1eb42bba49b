#pragma once

#include <QAbstractScrollArea>

namespace trainyard {

// Shows any number of lines, of which it holds only those around the view, with their terminal colours.
class LogLines : public QAbstractScrollArea {
    Q_OBJECT

public:
    LogLines();

    void present(qint64 total, qint64 first, const QStringList& lines);
    // Marks the line and brings it into view. That ends following.
    void reveal(qint64 line);
    void setHighlight(const QString& text);
    void follow();
    void clear();

    // While the view is at the end, it stays there.
    bool isFollowing() const { return m_following; }
    qint64 topLine() const;
    int visibleCount() const;
    qint64 currentLine() const { return m_current; }
    // Without colour codes; empty for a line that is not at hand.
    QString lineText(qint64 line) const;

signals:
    void linesWanted();
    void copyWanted(qint64 first, qint64 count);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { updateRanges(); }
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 2; }
    int gutterWidth() const;
    qint64 lineAt(int y) const;
    void updateRanges();

    qint64 m_total = 0;
    qint64 m_first = 0;
    QStringList m_lines;
    QString m_highlight;
    qint64 m_current = -1;
    qint64 m_anchor = -1;
    int m_widest = 0;
    bool m_following = true;
    bool m_adjusting = false;
};

QString withoutColourCodes(QString text);

} // namespace trainyard
