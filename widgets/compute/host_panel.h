#pragma once

#include "kit/controls.h"

#include <QGridLayout>

#include <map>

namespace trainyard {

class Chart;

// One host: its latest reading as figures, and its history as charts.
class HostPanel : public QWidget {
    Q_OBJECT

public:
    HostPanel();
    // `history` is the answer of GET /hosts/HOST/history.
    void present(const Json& reading, const Json& history);

private:
    void presentGpus(const Json& reading);
    void presentCharts(const Json& reading, const Json& history);
    Chart* chartFor(const std::string& name);

    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_load = makeParagraph({}, "muted");
    QLabel* m_noGpu = makeParagraph();
    QTreeWidget* m_gpus =
        makeList({tr("GPU"), tr("Busy"), tr("Memory"), tr("Power"), tr("Temperature"), tr("UUID")});
    QGridLayout* m_grid = new QGridLayout;
    std::map<std::string, Chart*> m_charts;
};

} // namespace trainyard
