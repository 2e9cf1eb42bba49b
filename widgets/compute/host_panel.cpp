#include "compute/host_panel.h"

#include "charts/chart_layout.h"
#include "compute/gpu_tile.h"
#include "protocol/readings.h"

namespace trainyard {
namespace {

// The most that a reading can be; for a GPU's, on the largest of the host's GPUs. 0 if it is not known.
double ceilingOf(const api::HostReading& reading, const std::string& field)
{
    double ceiling = field == "memory" ? reading.memoryTotal.value_or(0) : 0;
    for (const auto& gpu : reading.gpus) {
        if (field == "gpu_memory")
            ceiling = std::max(ceiling, gpu.memoryTotal.value_or(0));
        else if (field == "gpu_power")
            ceiling = std::max(ceiling, gpu.powerLimit.value_or(0));
    }
    return ceiling;
}

} // namespace

HostPanel::HostPanel()
{
    m_noGpu->setAccessibleName(tr("No GPU"));
    auto* charts = new QWidget;
    charts->setLayout(m_grid);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(Theme::kGap);
    fillWith(this, makeColumn({m_title, m_load, m_noGpu, charts}, 0, Theme::kGap));
}

void HostPanel::present(const api::HostReading& reading, const api::HostHistory& history)
{
    m_title->setText(qs(reading.host));
    m_load->setText(tr("%1 CPUs, busy: %2  ·  Memory: %3")
                        .arg(QString::number(reading.cpus), readingText(reading.cpu, "%"),
                             gibibytesText(reading.memory, reading.memoryTotal)));
    m_noGpu->setText(tr("No GPU. %1").arg(qs(reading.noGpusBecause.value_or(""))));
    m_noGpu->setVisible(reading.gpus.empty());
    presentCharts(reading, history);
}

void HostPanel::presentCharts(const api::HostReading& reading, const api::HostHistory& history)
{
    const auto& gpus = reading.gpus;
    if (m_charts.size() != (gpus.empty() ? 2 : kReadingFields.size())) {
        for (const auto& outdated : std::exchange(m_charts, {}))
            delete outdated.second;
    }
    for (const std::string field : kReadingFields) {
        const bool ofGpu = field.starts_with("gpu_");
        if (ofGpu && gpus.empty())
            continue;
        const std::string name = std::string(kReadingPrefix) + field;
        auto content = std::make_shared<ChartContent>(ChartContent{history.from, history.to});
        const auto addTrace = [&](const std::string& series, const QString& label, int colour) {
            const auto line = history.curves.find(series);
            if (line == history.curves.end())
                return;
            Trace& trace = content->traces.emplace_back(Trace::of(line->second));
            trace.label = label;
            trace.colour = colour;
        };
        if (ofGpu) {
            for (const auto& gpu : gpus)
                addTrace(phrase("%1@%2", name, gpu.uuid), tr("GPU %1").arg(gpu.index), gpu.index);
        } else {
            addTrace(name, {}, 0);
        }
        ChartLook look = readingLook(name);
        look.axis = XAxis::Dates;
        if (look.ceiling)
            look.ceiling = std::max(*look.ceiling, ceilingOf(reading, field));
        chartFor(name)->setLook(look);
        chartFor(name)->present(content, content->traces.empty() ? tr("Unavailable") : QString());
    }
}

Chart* HostPanel::chartFor(const std::string& name)
{
    Chart*& chart = m_charts[name];
    if (!chart) {
        chart = new Chart;
        chart->setFixedHeight(220);
        m_grid->addWidget(chart, m_grid->count() / 2, m_grid->count() % 2);
        connect(chart, &Chart::cursorWanted, this, [this](std::optional<double> x) {
            for (const auto& other : m_charts)
                other.second->setCursorAt(x);
        });
    }
    return chart;
}

} // namespace trainyard
