#include "tuning/trial_plots.h"

#include "charts/plot.h"
#include "kit/text.h"

namespace trainyard {
namespace {

class TrialLayer : public QCPLayerable {
public:
    TrialLayer(QCustomPlot* plot, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, QStringLiteral("main")), m_paint(std::move(paint))
    {
    }

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
    void draw(QCPPainter* painter) override { m_paint(*painter); }

    std::function<void(QPainter&)> m_paint;
};

void paintDot(QPainter& painter, QPointF centre, const QPen& pen, bool filled)
{
    painter.setPen(QPen(pen.color(), 1.2));
    painter.setBrush(filled ? QBrush(pen.color()) : QBrush());
    painter.drawEllipse(centre, 1.5 + 1.5 * pen.widthF(), 1.5 + 1.5 * pen.widthF());
}

} // namespace

TrialPlot::TrialPlot(const QString& title, const QString& xTitle)
    : TrialView(title), m_plot(new Plot(xTitle, {}))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, kTitleHeight, 4, 3);
    layout->addWidget(m_plot);
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->axisRect()->setMinimumMargins({46, 4, 10, 0});
    const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    m_plot->xAxis->setTicker(wholeNumbers);
    new TrialLayer(m_plot, [this](QPainter& painter) {
        painter.translate(-m_plot->pos());
        paintTrials(painter);
    });
}

void TrialPlot::present(const StudyPicture& picture)
{
    TrialView::present(picture);
    const double margin = std::max(0.5, lastX() / 50);
    m_plot->xAxis->setRange(1 - margin, std::max(1.0, lastX()) + margin);
    m_plot->yAxis->setRange(span().first, span().second);
    m_plot->yAxis->scaleRange(1.14);
    m_plot->yAxis->setLabel(qs(shortened(study().tuning.metric, 24)));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

QPointF TrialPlot::pixelAt(double x, double value) const
{
    // Far enough outside to look the same, and near enough for the painter's arithmetic.
    constexpr double kFarPixels = 20'000;
    return m_plot->pos() + QPointF(m_plot->xAxis->coordToPixel(x),
                                   std::clamp(m_plot->yAxis->coordToPixel(value), -kFarPixels, kFarPixels));
}

TrialHistory::TrialHistory() : TrialPlot(tr("Best so far"), tr("trial")) {}

QPolygonF TrialHistory::shapeOf(const Trial& trial) const
{
    if (std::isnan(trial.value))
        return {};
    return QList{pixelAt(trial.number, std::clamp(trial.value, span().first, span().second))};
}

void TrialHistory::paintTrials(QPainter& painter) const
{
    QPolygonF stairs;
    double lowest = HUGE_VAL;
    for (const auto& trial : study().trials) {
        if (!stairs.empty())
            stairs << QPointF(pixelAt(trial.number, 0).x(), stairs.last().y());
        if (trial.succeeded() && study().tuning.lossOf(trial.value) < lowest) {
            lowest = study().tuning.lossOf(trial.value);
            stairs << shapeOf(trial);
        }
    }
    painter.setPen(QPen(Theme::colour(Tone::Good), 1.5));
    painter.drawPolyline(stairs);

    for (const Trial* trial : picture().inPaintingOrder()) {
        for (const QPointF point : shapeOf(*trial)) {
            const QPen pen = picture().penOf(*trial);
            const double beyond = trial->value > span().second ? -1 : trial->value < span().first ? 1 : 0;
            if (beyond == 0) {
                paintDot(painter, point, pen, trial->succeeded());
                continue;
            }
            painter.setPen(QPen(pen.color(), 1.5));
            painter.drawPolyline(
                QList{point - QPointF(4, 0), point + QPointF(0, 5 * beyond), point + QPointF(4, 0)});
        }
    }
}

TrialCurves::TrialCurves() : TrialPlot(tr("Curves"), tr("report")) {}

double TrialCurves::lastX() const
{
    double last = 1;
    for (const auto& trial : study().trials)
        last = trial.reports.empty() ? last : std::max(last, trial.reports.last());
    return last;
}

QPolygonF TrialCurves::shapeOf(const Trial& trial) const
{
    QPolygonF line;
    for (qsizetype i = 0; i < trial.curve.size(); ++i) {
        if (std::isfinite(trial.curve[i]))
            line << pixelAt(trial.reports[i], trial.curve[i]);
    }
    return line;
}

void TrialCurves::paintTrials(QPainter& painter) const
{
    for (const Trial* trial : picture().inPaintingOrder()) {
        const QPolygonF line = shapeOf(*trial);
        const QPen pen = picture().penOf(*trial);
        painter.setPen(pen);
        painter.drawPolyline(line);
        if (line.size() == 1 || (!line.empty() && !trial->succeeded()))
            paintDot(painter, line.last(), pen, trial->succeeded());
    }
}

} // namespace trainyard
