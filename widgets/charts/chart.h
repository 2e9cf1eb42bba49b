#pragma once

#include "charts/trace.h"

#include <QTimer>
#include <QWidget>

#include <memory>
#include <optional>

namespace trainyard {

class Plot;

enum class XAxis : std::uint8_t { Steps, Elapsed, Dates };

struct ChartLook {
    QString title;
    XAxis axis = XAxis::Steps;
    double unit = 1; // values are shown divided by it
    double smoothing = 0;
    bool logarithmic = false;
    // The range of values includes 0 and this, so that a steady load does not look wild.
    std::optional<double> ceiling;
    bool isHeatMap = false; // each trace is a row
};

// Draws traces, with a title, a legend and a cursor. It only asks for changes of range and cursor, so that
// its owner can make them in all charts at once.
class Chart : public QWidget {
    Q_OBJECT

public:
    Chart();

    const ChartLook& look() const { return m_look; }
    const ChartContent& content() const { return *m_content; }
    // The places of the traces that stand apart, which the legend and the cursor's box never leave out.
    const std::vector<std::size_t>& oddOnes() const { return m_odd; }
    void setLook(ChartLook look);
    // `notice` is shown when there are no curves.
    void present(std::shared_ptr<const ChartContent> content, const QString& notice = {});
    // Shows that range at once with the columns at hand, until finer ones arrive.
    void previewRange(double from, double to);
    void setCursorAt(std::optional<double> x);

    int columnCount() const;
    QPointF pixelAt(double x, double value) const;
    Plot& plot() const { return *m_plot; }
    // Writes PDF or PNG, by the file's extension, and throws if it cannot. It adds the whole legend and an
    // axis title, so call it only on a chart that is not on screen.
    void exportPicture(const QString& file);

signals:
    void cursorWanted(std::optional<double> x);
    void rangeWanted(double from, double to);
    void wholeRangeWanted();
    void pointChosen(const trainyard::api::CurveAddress& address, const trainyard::TraceColumn& column);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent*) override { fitHeading(); }
    void leaveEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent*) override { redrawOverlay(); }
    void focusOutEvent(QFocusEvent*) override { redrawOverlay(); }

private:
    struct Drag {
        double startPixel = 0;
        double pixel = 0;
        bool pans = false;
    };

    void fitValues();
    void fitRows();
    void fitHeading();
    void redrawOverlay();
    void zoomAround(double x, double factor);
    void choosePointNear(QPointF pixel);

    Plot* m_plot;
    ChartLook m_look;
    std::shared_ptr<const ChartContent> m_content = std::make_shared<ChartContent>();
    std::vector<std::size_t> m_odd;
    QString m_notice;
    std::optional<double> m_cursor;
    std::optional<QPointF> m_pointer;
    std::optional<Drag> m_drag;
    QPointF m_clicked;
    QTimer m_click; // runs until it is clear that the click was not a double one
};

} // namespace trainyard
