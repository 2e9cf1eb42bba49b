#pragma once

#include "contract/hosts.h"
#include "kit/controls.h"

#include <QGridLayout>

#include <map>

namespace trainyard {

class Chart;

// One host: its CPUs and memory as figures, and its history as charts.
class HostPanel : public QWidget {
    Q_OBJECT

public:
    HostPanel();

    void present(const api::HostReading& reading, const api::HostHistory& history);

private:
    void presentCharts(const api::HostReading& reading, const api::HostHistory& history);
    Chart* chartFor(const std::string& name);

    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_load = makeParagraph({}, "muted");
    QLabel* m_noGpu = makeParagraph();
    QGridLayout* m_grid = new QGridLayout;
    std::map<std::string, Chart*> m_charts;
};

} // namespace trainyard
