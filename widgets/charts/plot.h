#pragma once

#include <qcustomplot.h>

namespace trainyard {

// A QCustomPlot in the theme's colours. Its pens stay one pixel wide: wider ones are many times slower.
class Plot : public QCustomPlot {
public:
    Plot(const QString& xTitle, const QString& yTitle);

    QCPGraph* addSeries(const QString& name);
    // Fits the axes to the data, with a margin, and draws it with the next frame.
    void fitAndReplot();

private:
    void applyTheme();
};

} // namespace trainyard
