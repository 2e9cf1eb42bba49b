#include "compute/host_panel.h"

#include "charts/chart_layout.h"
#include "protocol/readings.h"

#include <QHeaderView>

namespace trainyard {
namespace {

constexpr double kGibibyte = 1U << 30U;

QString amountText(std::optional<double> value, const QString& unit, std::optional<double> limit = {},
                   double divisor = 1)
{
    const auto number = [&](double amount) {
        return QLocale().toString(amount / divisor, 'f', divisor > 1 ? 1 : 0);
    };
    if (!value)
        return HostPanel::tr("unavailable");
    return (limit ? HostPanel::tr("%1 of %2").arg(number(*value), number(*limit)) : number(*value)) + unit;
}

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
    m_gpus->setAccessibleName(tr("GPUs"));
    m_gpus->setSelectionMode(QAbstractItemView::NoSelection);
    m_noGpu->setAccessibleName(tr("No GPU"));
    auto* charts = new QWidget;
    charts->setLayout(m_grid);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(Theme::kGap);
    fillWith(this, makeColumn({m_title, m_load, m_noGpu, m_gpus, charts}, 0, Theme::kGap));
}

void HostPanel::present(const api::HostReading& reading, const api::HostHistory& history)
{
    m_title->setText(qs(reading.host));
    m_load->setText(tr("%1 CPUs, busy: %2  ·  Memory: %3")
                        .arg(QString::number(reading.cpus), amountText(reading.cpu, "%"),
                             amountText(reading.memory, " GiB", reading.memoryTotal, kGibibyte)));
    presentGpus(reading);
    presentCharts(reading, history);
}

void HostPanel::presentGpus(const api::HostReading& reading)
{
    const auto& gpus = reading.gpus;
    m_noGpu->setText(tr("No GPU. %1").arg(qs(reading.noGpusBecause.value_or(""))));
    m_noGpu->setVisible(gpus.empty());
    m_gpus->setVisible(!gpus.empty());
    m_gpus->clear();
    for (const auto& gpu : gpus) {
        const QString name = QStringLiteral("%1  %2").arg(QString::number(gpu.index), qs(gpu.name));
        auto* item = new QTreeWidgetItem(m_gpus, {gpu.lost ? tr("%1 (lost by the driver)").arg(name) : name,
                                                  amountText(gpu.utilisation, "%"),
                                                  amountText(gpu.memory, " GiB", gpu.memoryTotal, kGibibyte),
                                                  amountText(gpu.power, " W", gpu.powerLimit),
                                                  amountText(gpu.temperature, " °C"), qs(gpu.uuid)});
        item->setIcon(0, gpu.lost ? Theme::icon("problem", Tone::Bad) : Theme::icon("compute", Tone::Muted));
    }
    m_gpus->setFixedHeight(m_gpus->header()->sizeHint().height() +
                           m_gpus->topLevelItemCount() * m_gpus->sizeHintForRow(0) + 4);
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
