#include "runs/values_view.h"

#include "charts/run_comparison.h"
#include "client/run_requests.h"
#include "contract/tracking.h"

#include <set>

namespace trainyard {
namespace {

TextRows headed(const QString& first, const std::vector<ChartedRun>& runs)
{
    TextRows table{{first}};
    for (const auto& run : runs)
        table.titles << (runs.size() == 1 ? ValuesView::tr("Value")
                         : run.isBaseline ? ValuesView::tr("%1 (baseline)").arg(run.label)
                                          : run.label);
    return table;
}

TextRows paramRows(const std::vector<ChartedRun>& runs, const std::vector<api::RunDetails>& details,
                   bool onlyDiffering, const QString& filter)
{
    std::set<std::string> names;
    if (onlyDiffering) {
        std::ranges::move(differingParams(details), std::inserter(names, names.end()));
    } else {
        for (const auto& run : details)
            std::ranges::move(keysOf(run.params), std::inserter(names, names.end()));
    }
    TextRows table = headed(ValuesView::tr("Parameter"), runs);
    for (const auto& name : names) {
        if (!qs(name).contains(filter, Qt::CaseInsensitive))
            continue;
        QStringList& row = table.rows.emplace_back(qs(name));
        for (const auto& run : details)
            row << (run.params.contains(name) ? textOf(run.params.at(name)) : QStringLiteral("–"));
    }
    if (names.empty())
        table.rows.push_back(
            {onlyDiffering ? ValuesView::tr("None differs.") : ValuesView::tr("None was logged.")});
    return table;
}

using StepValues = std::vector<std::pair<std::string, double>>; // by step, in the steps' order
using MetricTable = std::map<std::string, std::vector<std::optional<double>>>;

// One row holds each run's main value of the metric, whatever its step is called. Where a run has several
// steps that report it, that is the step which reports it in the most runs, and the others get rows of their
// own.
void addMetric(MetricTable& table, const std::string& name, const std::vector<StepValues>& byRun)
{
    std::map<std::string, int> reports;
    for (const auto& own : byRun) {
        for (const auto& reporter : own)
            ++reports[reporter.first];
    }
    std::vector<std::optional<double>> main(byRun.size());
    std::set<std::string> mainSteps;
    bool isAmbiguous = false;
    for (std::size_t run = 0; run < byRun.size(); ++run) {
        const auto chosen =
            std::ranges::max_element(byRun[run], {}, [&](const auto& own) { return reports[own.first]; });
        for (const auto& [step, value] : byRun[run]) {
            if (step == chosen->first)
                main[run] = value;
            else
                table.try_emplace(phrase("%1.%2", step, name), byRun.size()).first->second[run] = value;
        }
        if (chosen != byRun[run].end())
            mainSteps.insert(chosen->first);
        isAmbiguous = isAmbiguous || byRun[run].size() > 1;
    }
    table[isAmbiguous && mainSteps.size() == 1 ? phrase("%1.%2", *mainSteps.begin(), name) : name] = main;
}

TextRows metricRows(EngineClient& client, const std::vector<ChartedRun>& runs, const QString& filter)
{
    std::map<std::string, std::vector<StepValues>> reported;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const api::Run run = client.call(api::getRun, {runs[i].id});
        for (const auto& step : stepsInOrder(run)) {
            for (const auto& [name, value] : run.steps.at(step).metrics)
                reported.try_emplace(name, runs.size()).first->second[i].emplace_back(step, value);
        }
    }
    MetricTable values;
    for (const auto& [name, byRun] : reported)
        addMetric(values, name, byRun);
    const auto baseline =
        static_cast<std::size_t>(std::ranges::find(runs, true, &ChartedRun::isBaseline) - runs.begin());
    TextRows table = headed(ValuesView::tr("Last value of"), runs);
    for (const auto& [name, byRun] : values) {
        if (!qs(name).contains(filter, Qt::CaseInsensitive))
            continue;
        QStringList& row = table.rows.emplace_back(qs(name));
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const auto& value = byRun[i];
            const double change = baseline < runs.size() && i != baseline
                                      ? value.value_or(NAN) - byRun[baseline].value_or(NAN)
                                      : NAN;
            row << (value ? qs(roundedText(*value, 5)) : QStringLiteral("–")) +
                       (std::isfinite(change) ? "  " + changeText(change) : "");
        }
    }
    return table;
}

} // namespace

ValuesView::ValuesView(EngineLink& engine) : m_engine(engine)
{
    m_filter->setMaximumWidth(220);
    m_onlyDiffering->setChecked(true);
    QWidget* bar = makeRow({m_filter, m_onlyDiffering, nullptr}, 6);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    fillWith(this,
             makeColumn({bar, makeSplitter("values", Qt::Vertical, {m_params, m_metrics}, {280, 280}, 1)}));
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout([this] { m_values.request(); });
    connect(m_filter, &QLineEdit::textChanged, this, [this] { m_soon.start(150); });
    connect(m_onlyDiffering, &QCheckBox::toggled, this, [this] { m_values.request(); });
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        const auto* changed = std::get_if<api::StepEvent>(&event);
        if (isVisible() && !m_soon.isActive() && changed &&
            std::ranges::find(m_runs, changed->run, &ChartedRun::id) != m_runs.end())
            m_soon.start(1000);
    });
}

void ValuesView::setRuns(const std::vector<ChartedRun>& runs)
{
    m_onlyDiffering->setVisible(runs.size() > 1);
    if (std::exchange(m_runs, runs) != runs && isVisible())
        m_values.request();
}

void ValuesView::fetch()
{
    m_engine.perform(
        this,
        [runs = m_runs, filter = m_filter->text().trimmed(),
         onlyDiffering = m_onlyDiffering->isChecked() && m_runs.size() > 1](EngineClient& client) {
            std::vector<api::RunDetails> details;
            details.reserve(runs.size());
            for (const auto& run : runs)
                details.push_back(client.call(api::getRunDetails, {run.id}));
            return std::pair(paramRows(runs, details, onlyDiffering, filter),
                             metricRows(client, runs, filter));
        },
        [this](const Result<std::pair<TextRows, TextRows>>& tables) {
            if (!m_values.finished())
                return;
            m_params->present(tables ? tables->first : TextRows{{{}}, {{tables.error().what()}}});
            m_metrics->present(tables ? tables->second : TextRows());
        });
}

} // namespace trainyard
