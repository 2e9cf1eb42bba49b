#include "charts/plot.h"

#include "kit/theme.h"

namespace trainyard {

Plot::Plot(const QString& xTitle, const QString& yTitle)
{
    xAxis->setLabel(xTitle);
    yAxis->setLabel(yTitle);
    setMinimumSize(150, 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::NoFocus);
    legend->setBorderPen(Qt::NoPen);
    legend->setFont(Theme::font(Theme::kSmallText));
    legend->setIconSize(16, 10);
    for (auto* axis : {xAxis, yAxis}) {
        axis->setTickLabelFont(Theme::font(Theme::kSmallText));
        axis->setLabelFont(Theme::font(Theme::kSmallText));
        axis->setLabelPadding(1);
        axis->setPadding(4);
        axis->setSubTicks(false);
        axis->setTickLength(0);
        axis->ticker()->setTickCount(4);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    connect(&Theme::instance(), &Theme::changed, this, &Plot::applyTheme);
    applyTheme();
}

QCPGraph* Plot::addSeries(const QString& name)
{
    QCPGraph* series = addGraph();
    series->setName(name);
    applyTheme();
    return series;
}

void Plot::fitAndReplot()
{
    rescaleAxes();
    yAxis->scaleRange(1.08);
    replot(rpQueuedReplot);
}

void Plot::applyTheme()
{
    const auto& colours = Theme::colours();
    setBackground(colours.panel);
    legend->setBrush(colours.panel);
    legend->setTextColor(colours.text);
    for (auto* axis : {xAxis, yAxis}) {
        axis->setBasePen(colours.border);
        axis->setTickLabelColor(colours.muted);
        axis->setLabelColor(colours.muted);
        axis->grid()->setPen(QPen(Theme::tint(Tone::Muted, 36), 0));
    }
    for (int index = 0; index < graphCount(); ++index)
        graph(index)->setPen(QPen(Theme::seriesColour(index), 1));
    replot(rpQueuedReplot);
}

} // namespace trainyard
