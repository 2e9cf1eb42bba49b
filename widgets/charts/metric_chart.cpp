#include "charts/metric_chart.h"

#include "charts/plot.h"

namespace trainyard {

MetricChart::MetricChart(RunWatch& run) : m_run(run), m_plot(new Plot(tr("step"), {}))
{
    m_plot->legend->setVisible(true);
    m_plot->setAccessibleName(tr("Metric chart"));
    m_values->setAccessibleName(tr("Metrics"));
    m_values->setColumnCount(2);
    m_values->setFixedWidth(204);
    m_values->header()->setStretchLastSection(false);
    m_values->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    addWidget(m_empty);
    addWidget(makeRow({makeColumn({makeRow({m_title}, 6), m_values}), m_plot}, 4, Theme::kGap));
    m_values->parentWidget()->setFixedWidth(m_values->width());

    connect(m_values, &QTreeWidget::currentItemChanged, this, [this] { m_curves.request(); });
    connect(&run, &RunWatch::runChanged, this, &MetricChart::refresh);
    connect(&run, &RunWatch::stepChanged, this, [this](const std::string& step) {
        if (!m_run.step(step).at("metrics").empty() && step == chartedStep())
            refresh();
    });
    refresh();
}

void MetricChart::setStep(const std::string& step)
{
    m_wanted = step;
    refresh();
}

std::string MetricChart::chartedStep() const
{
    // The other built-in steps report single values, which their nodes and the Data tab show.
    const QString uses = textOf(member(m_run.step(m_wanted), "uses"));
    if ((uses == "command" || uses.startsWith("train.")) && !member(m_run.step(m_wanted), "metrics").empty())
        return m_wanted;
    std::string training;
    for (const auto& [name, step] : member(m_run.run(), "steps").items()) {
        if (step.at("metrics").contains("loss") && (training.empty() || step.at("state") == "running"))
            training = name;
    }
    return training;
}

void MetricChart::refresh()
{
    constexpr int kMostListed = 500;
    const std::string step = chartedStep();
    setCurrentIndex(step.empty() ? 0 : 1);
    m_empty->present(m_run.run().is_null() ? tr("Run the pipeline to watch it train.")
                                           : tr("Charts appear here as soon as a step reports a loss."));
    m_title->setText(qs(step));

    const QSignalBlocker quiet(m_values);
    const QString chosen =
        m_values->currentItem() ? m_values->currentItem()->text(0) : QStringLiteral("loss");
    int row = 0;
    for (const auto& [name, value] : member(m_run.step(step), "metrics").items()) {
        auto* item =
            row < m_values->topLevelItemCount() ? m_values->topLevelItem(row) : new QTreeWidgetItem(m_values);
        item->setText(0, qs(name));
        item->setText(1, metricText(value));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (row == 0 || item->text(0) == chosen)
            m_values->setCurrentItem(item);
        if (++row == kMostListed)
            break;
    }
    while (m_values->topLevelItemCount() > row)
        delete m_values->takeTopLevelItem(row);
    if (row > 0)
        m_curves.request();
}

void MetricChart::fetch()
{
    const std::string step = chartedStep();
    const std::string base = m_values->currentItem()
                                 ? replaced(m_values->currentItem()->text(0).toStdString(), "validation_", "")
                                 : "";
    std::map<std::string, ApiCall> calls;
    for (const auto& name : {base, "validation_" + base}) {
        if (member(m_run.step(step), "metrics").contains(name))
            calls[name] = {
                .path = {"runs", m_run.id(), "steps", step, "metrics"},
                .query = {{"name", name}, {"buckets", toText(std::max(m_plot->width() / 2, 100))}}};
    }
    m_run.engine().perform(
        this,
        [calls](EngineClient& client) {
            std::map<std::string, Json> series;
            for (const auto& [name, call] : calls)
                series[name] = client.call(call);
            return series;
        },
        [this](const auto& series) {
            m_curves.finished();
            draw(series ? *series : std::map<std::string, Json>());
        });
}

void MetricChart::draw(const std::map<std::string, Json>& series)
{
    m_plot->clearGraphs();
    for (const auto& [name, buckets] : series) {
        QVector<QCPGraphData> points;
        // Both extremes of each bucket, so that a spike shows. What is not finite leaves a gap.
        for (const auto& bucket : buckets) {
            for (const auto* extreme : {"max", "min"})
                points.append({bucket.at("step").get<double>(),
                               bucket.at(extreme).is_number() ? bucket.at(extreme).get<double>() : qQNaN()});
        }
        QCPGraph* curve = m_plot->addSeries(qs(name));
        curve->data()->set(points, true);
        if (buckets.size() <= 60)
            curve->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
    }
    m_plot->fitAndReplot();
}

} // namespace trainyard
