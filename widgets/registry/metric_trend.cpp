#include "registry/metric_trend.h"

#include "charts/plot.h"
#include "contract/model_reference.h"

namespace trainyard {
namespace {

constexpr std::size_t kMostJoined = 150; // more points are a cloud, not a line

struct Trend {
    Strings names;
    std::string metric;
    std::map<std::int64_t, double> values;
    std::map<std::int64_t, std::string> tables; // the test rows of each
};

Trend fetchTrend(EngineClient& client, const std::string& model, const std::string& preferred)
{
    Trend trend{model.empty() ? Strings() : client.call(api::listModelMetrics, {model})};
    if (trend.names.empty())
        return trend;
    const Strings wanted{preferred, "roc_auc", "r2", "accuracy", trend.names.front()};
    trend.metric = *std::ranges::find_first_of(wanted, trend.names);
    for (const auto& [version, value, table] : client.call(api::listVersionScores, {model, trend.metric})) {
        trend.values.emplace_hint(trend.values.end(), version, value);
        trend.tables.emplace_hint(trend.tables.end(), version, table);
    }
    return trend;
}

} // namespace

MetricTrend::MetricTrend(EngineLink& engine)
    : m_fetching(engine),
      m_plot(new Plot({}, {})),
      m_all(m_plot->addSeries({})),
      m_others(m_plot->addSeries({})),
      m_aliased(m_plot->addSeries({})),
      m_current(m_plot->addSeries({}))
{
    m_metric->setAccessibleName(tr("Metric across versions"));
    m_metric->setMinimumContentsLength(10);
    m_plot->setAccessibleName(tr("Chart across versions"));
    m_plot->setCursor(Qt::PointingHandCursor);
    const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    m_plot->xAxis->setTicker(wholeNumbers);
    m_others->setLineStyle(QCPGraph::lsNone);
    m_aliased->setLineStyle(QCPGraph::lsNone);
    m_aliased->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 7));
    m_current->setLineStyle(QCPGraph::lsNone);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fillWith(this, makeColumn({makeRow({m_metric, m_caption}), m_plot}, Theme::kGap, 2));

    connect(m_metric, &QComboBox::activated, this, [this] {
        m_preferred = m_metric->currentText().toStdString();
        fetch();
    });
    connect(m_plot, &Plot::mousePress, this, [this](const QMouseEvent* event) { pick(event->pos()); });
    connect(&Theme::instance(), &Theme::changed, this, &MetricTrend::drawMarks);
}

void MetricTrend::present(const api::RegisteredModel* model)
{
    m_model = model ? *model : api::RegisteredModel();
    fetch();
}

void MetricTrend::mark(std::int64_t version)
{
    if (std::exchange(m_marked, version) != version)
        drawMarks();
}

void MetricTrend::fetch()
{
    const auto work = [name = m_model.name, preferred = m_preferred](EngineClient& client) {
        return fetchTrend(client, name, preferred);
    };
    m_fetching.perform(work, [this](const Result<Trend>& answer) {
        const Trend trend = answer ? *answer : Trend();
        setVisible(!trend.names.empty());
        offerMetrics(trend.names, trend.metric);
        m_values = trend.values;
        m_tables = trend.tables;
        drawMarks();
    });
}

void MetricTrend::offerMetrics(const Strings& names, const std::string& chosen)
{
    m_metric->clear();
    for (const auto& name : names)
        m_metric->addItem(qs(name));
    m_metric->setCurrentText(qs(chosen));
    if (!chosen.empty())
        emit metricChosen(chosen);
}

// The line joins only the versions that have the same test rows as the marked one, or else as the newest.
void MetricTrend::drawPoints()
{
    m_all->data()->clear();
    m_others->data()->clear();
    const std::string table = m_tables.contains(m_marked) ? m_tables.at(m_marked)
                              : m_tables.empty()          ? ""
                                                          : m_tables.rbegin()->second;
    for (const auto& [version, value] : m_values)
        (m_tables.at(version) == table ? m_all : m_others)->addData(static_cast<double>(version), value);
    const bool few = m_values.size() <= kMostJoined;
    m_all->setLineStyle(few ? QCPGraph::lsLine : QCPGraph::lsNone);
    m_all->setScatterStyle(few ? QCPScatterStyle(QCPScatterStyle::ssDisc, 5) : QCPScatterStyle::ssDot);
    m_others->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCross, Theme::colours().muted, few ? 6 : 3));
    m_caption->setText(m_others->data()->isEmpty() ? tr("by version of %1").arg(qs(m_model.name))
                                                   : tr("× other test rows, not comparable"));
}

void MetricTrend::drawMarks()
{
    drawPoints();
    m_plot->clearItems();
    m_aliased->data()->clear();
    m_current->data()->clear();
    bool found = false;
    QCPRange versions = m_all->getKeyRange(found);
    QCPRange values = m_all->getValueRange(found);
    if (!m_others->data()->isEmpty()) {
        versions.expand(m_others->getKeyRange(found));
        values.expand(m_others->getValueRange(found));
    }
    const double room = values.size() > 0 ? values.size() : std::max(std::abs(values.upper) / 10, 0.01);
    const double side = std::max(0.5, versions.size() / 40);
    m_plot->xAxis->setRange(versions.lower - side, versions.upper + side);
    m_plot->yAxis->setRange(values.lower - room * 0.15, values.upper + room * 0.3);

    std::map<std::int64_t, Strings> aliases;
    for (const auto& [alias, version] : m_model.aliases) {
        if (alias != kDefaultAlias && m_values.contains(version))
            aliases[version].push_back(alias);
    }
    for (const auto& [version, names] : aliases) {
        const QPointF point(static_cast<double>(version), m_values.at(version));
        m_aliased->addData(point.x(), point.y());
        auto* label = new QCPItemText(m_plot);
        label->position->setCoords(point);
        label->setPositionAlignment(Qt::AlignBottom |
                                    (point.x() > versions.center() ? Qt::AlignRight : Qt::AlignLeft));
        label->setPadding({0, 0, 0, 7});
        label->setText(qs(shortened(join(names), 40)));
        label->setFont(Theme::font(Theme::kSmallText, true));
        label->setColor(Theme::colours().text);
        label->setClipToAxisRect(false);
    }
    m_current->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, Theme::colours().text, 12));
    if (m_values.contains(m_marked))
        m_current->addData(static_cast<double>(m_marked), m_values.at(m_marked));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void MetricTrend::pick(QPoint place)
{
    const auto nearest = std::ranges::min_element(m_values, {}, [&](const auto& point) {
        return QLineF(place, m_all->coordsToPixels(static_cast<double>(point.first), point.second)).length();
    });
    if (nearest != m_values.end() && !m_model.name.empty())
        emit versionWanted(phrase("%1@%2", m_model.name, nearest->first));
}

} // namespace trainyard
