#include "compute/host_panel.h"

#include "charts/chart_layout.h"
#include "protocol/readings.h"

#include <QHeaderView>

namespace trainyard {
namespace {

constexpr double kGibibyte = 1U << 30U;

QString amountText(const Json& value, const QString& unit, const Json& limit = {}, double divisor = 1)
{
    const auto number = [&](const Json& amount) {
        return QLocale().toString(amount.get<double>() / divisor, 'f', divisor > 1 ? 1 : 0);
    };
    if (value.is_null())
        return HostPanel::tr("unavailable");
    return (limit.is_null() ? number(value) : HostPanel::tr("%1 of %2").arg(number(value), number(limit))) +
           unit;
}

// Of all the host's GPUs, for a GPU's reading.
double ceilingOf(const Json& reading, const std::string& field)
{
    double ceiling = field == "memory" ? reading.value("memory_total", 0.0) : 0;
    for (const auto& gpu : reading.at("gpus")) {
        const Json& limit = member(gpu, field == "gpu_memory"  ? "memory_total"
                                        : field == "gpu_power" ? "power_limit"
                                                               : "");
        ceiling = std::max(ceiling, limit.is_null() ? 0 : limit.get<double>());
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

void HostPanel::present(const Json& reading, const Json& history)
{
    m_title->setText(textOf(reading.at("host")));
    m_load->setText(
        tr("%1 CPUs, busy: %2  ·  Memory: %3")
            .arg(textOf(reading.at("cpus")), amountText(member(reading, "cpu"), "%"),
                 amountText(member(reading, "memory"), " GiB", member(reading, "memory_total"), kGibibyte)));
    presentGpus(reading);
    presentCharts(reading, history);
}

void HostPanel::presentGpus(const Json& reading)
{
    const Json& gpus = reading.at("gpus");
    m_noGpu->setText(tr("No GPU. %1").arg(textOf(member(reading, "no_gpus_because"))));
    m_noGpu->setVisible(gpus.empty());
    m_gpus->setVisible(!gpus.empty());
    m_gpus->clear();
    for (const auto& gpu : gpus) {
        const bool lost = gpu.at("lost") == true;
        const QString name = QStringLiteral("%1  %2").arg(textOf(gpu.at("index")), textOf(gpu.at("name")));
        auto* item = new QTreeWidgetItem(
            m_gpus,
            {lost ? tr("%1 (lost by the driver)").arg(name) : name, amountText(gpu.at("utilisation"), "%"),
             amountText(gpu.at("memory"), " GiB", gpu.at("memory_total"), kGibibyte),
             amountText(gpu.at("power"), " W", gpu.at("power_limit")),
             amountText(gpu.at("temperature"), " °C"), textOf(gpu.at("uuid"))});
        item->setIcon(0, lost ? Theme::icon("problem", Tone::Bad) : Theme::icon("compute", Tone::Muted));
    }
    m_gpus->setFixedHeight(m_gpus->header()->sizeHint().height() +
                           m_gpus->topLevelItemCount() * m_gpus->sizeHintForRow(0) + 4);
}

void HostPanel::presentCharts(const Json& reading, const Json& history)
{
    const Json& gpus = reading.at("gpus");
    if (m_charts.size() != (gpus.empty() ? 2 : kReadingFields.size())) {
        for (const auto& outdated : std::exchange(m_charts, {}))
            delete outdated.second;
    }
    for (const std::string field : kReadingFields) {
        const bool ofGpu = field.starts_with("gpu_");
        if (ofGpu && gpus.empty())
            continue;
        const std::string name = std::string(kReadingPrefix) + field;
        auto content = std::make_shared<ChartContent>(ChartContent{history.at("from"), history.at("to")});
        for (const auto& gpu : ofGpu ? gpus : Json::array({nullptr})) {
            const Json& curve =
                member(history.at("curves"), ofGpu ? phrase("%1@%2", name, plainText(gpu.at("uuid"))) : name);
            if (curve.is_null())
                continue;
            Trace& trace = content->traces.emplace_back(Trace::fromJson(curve));
            trace.label = ofGpu ? tr("GPU %1").arg(textOf(gpu.at("index"))) : QString();
            trace.colour = ofGpu ? gpu.at("index").get<int>() : 0;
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
