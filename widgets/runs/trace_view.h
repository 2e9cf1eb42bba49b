#pragma once

#include "contract/profiles.h"
#include "kit/latest_call.h"

#include <QWidget>

namespace trainyard {

QColor colourOf(api::SpanKind kind);
// In the unit that suits it, down to microseconds.
QString spanText(double seconds);

// A profiler trace as lanes of nested bars. The wheel or + and - zoom, dragging or the arrow keys pan, and a
// double click or Home shows it all.
class TraceView : public QWidget {
    Q_OBJECT

public:
    explicit TraceView(EngineLink& engine);

    void present(const std::string& run, const api::TraceSummary& trace);
    const api::TraceTimeline& timeline() const { return m_timeline; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void showRange(double from, double seconds);
    void zoom(double factor, double x);
    double pixelsPerSecond() const { return width() / m_seconds; }
    // Stops when `visit` returns true.
    void forEachBar(const std::function<bool(const QRectF&, const api::TraceSpan&)>& visit) const;

    LatestCall m_call;
    api::ReadTrace m_asked;
    api::TraceTimeline m_timeline;
    double m_whole = 1;
    double m_from = 0;
    double m_seconds = 1;
    double m_draggedX = 0;
};

} // namespace trainyard
