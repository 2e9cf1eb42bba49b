#include "registry/version_panel.h"

#include "kit/text_table.h"
#include "preview/evaluation_report.h"
#include "preview/evaluation_view.h"
#include "registry/history_view.h"
#include "registry/lineage_view.h"
#include "registry/version_facts.h"

#include <QMenu>
#include <QTabWidget>

namespace trainyard {

VersionPanel::VersionPanel(EngineLink& engine, QMenu* aliasMenu, QMenu* versionMenu)
    : m_fetching(engine),
      m_readingReport(engine),
      m_showRun(makeButton(tr("Show its run"),
                           [this] {
                               if (m_version)
                                   emit runWanted(m_version->run);
                           })),
      m_tabs(new QTabWidget),
      m_evaluation(new EvaluationView(engine, 2)),
      m_ownMetrics(new TextTable(tr("Its own metrics"))),
      m_facts(new VersionFacts),
      m_lineage(new LineageView(engine)),
      m_history(new HistoryView(engine))
{
    auto* aliases = makeButton(tr("Give an alias"), [] {});
    connect(aliases, &QPushButton::clicked, this,
            [=] { aliasMenu->popup(aliases->mapToGlobal(aliases->rect().bottomLeft())); });
    m_buttons =
        makeRow({m_showRun, aliases, makeMenuButton("more", tr("More for this version"), versionMenu)});
    m_title->setAccessibleName(tr("Shown version"));
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setMinimumHeight(30);
    QWidget* heading = makeColumn({makeRow({m_title, m_buttons}), m_description}, 12, 4);
    heading->layout()->setContentsMargins(12, 12, 12, 4);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_tabs->setAccessibleName(tr("Views of the version"));
    m_tabs->addTab(makeEvaluationTab(), tr("Evaluation"));
    m_tabs->addTab(m_facts, tr("Details"));
    m_tabs->addTab(m_lineage, tr("Lineage"));
    m_tabs->addTab(m_history, tr("History"));
    fillWith(this, makeColumn({heading, m_tabs}));

    connect(m_tabs, &QTabWidget::currentChanged, this, &VersionPanel::refresh);
    connect(m_evaluationChoice, &QComboBox::activated, this, &VersionPanel::presentEvaluation);
    connect(m_lineage, &LineageView::runWanted, this, &VersionPanel::runWanted);
    connect(m_history, &HistoryView::runWanted, this, &VersionPanel::runWanted);
}

QWidget* VersionPanel::makeEvaluationTab()
{
    m_evaluationChoice->setAccessibleName(tr("Which evaluation"));
    m_remark->setAccessibleName(tr("About the evaluation"));
    m_evaluationHeading = makeColumn({m_evaluationChoice, m_remark}, 12, Theme::kGap);
    m_evaluationHeading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_evaluation->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_evaluationHeading->hide();
    m_evaluation->hide();
    return makeColumn({m_evaluationHeading, m_evaluation, m_ownMetrics});
}

void VersionPanel::present(const api::RegisteredModel* model, const api::ModelVersion* version)
{
    auto newModel = model ? std::optional(*model) : std::nullopt;
    auto newVersion = version ? std::optional(*version) : std::nullopt;
    // Versions are compared as JSON, where a metric that is NaN equals itself.
    if (newModel == m_model && api::encode(newVersion) == api::encode(m_version))
        return;
    m_model = std::move(newModel);
    m_version = std::move(newVersion);
    const bool shown = version != nullptr;
    m_title->setText(qs(shown ? version->reference() : model ? model->name : ""));
    m_description->setText(qs(shortened(shown ? version->description : "", 400)));
    m_description->setVisible(!m_description->text().isEmpty());
    m_buttons->setVisible(shown);
    m_showRun->setVisible(shown && !version->run.empty());
    {
        const QSignalBlocker quiet(m_tabs);
        for (int tab = 0; tab < m_tabs->indexOf(m_history); ++tab)
            m_tabs->setTabVisible(tab, shown);
    }
    refresh();
}

void VersionPanel::refresh()
{
    if (!m_model)
        return;
    if (m_tabs->currentWidget() == m_history) {
        m_history->present(*m_model);
    } else if (m_version && m_tabs->currentWidget() == m_lineage) {
        m_lineage->present(m_version->reference());
    } else if (m_version) {
        m_fetching.call(api::getVersion, {m_version->reference()},
                        [this](const Result<api::VersionDetails>& details) {
                            if (details)
                                presentDetails(*details);
                        });
    }
}

void VersionPanel::showModelsFrom(const std::string& digest, const std::string& name)
{
    m_tabs->setCurrentWidget(m_lineage);
    m_lineage->presentContent(digest, name);
}

void VersionPanel::presentDetails(const api::VersionDetails& details)
{
    m_facts->present(details);
    TextRows metrics{{tr("Metric"), tr("Value")}};
    for (const auto& [name, value] : details.summary.metrics)
        metrics.rows.push_back({qs(name), metricText(value)});
    m_ownMetrics->setHeaderHidden(metrics.rows.empty());
    m_ownMetrics->present(std::move(metrics));
    offerEvaluations(details.evaluations);
}

void VersionPanel::offerEvaluations(const std::vector<api::VersionEvaluation>& evaluations)
{
    if (api::encode(std::exchange(m_evaluations, evaluations)) == api::encode(evaluations) &&
        !evaluations.empty())
        return;
    m_evaluationChoice->clear();
    for (const auto& evaluation : evaluations) {
        QStringList parts{tr("%1 of %2").arg(m_evaluationChoice->count() + 1).arg(evaluations.size()),
                          dateTimeText(evaluation.created), headlineMetric(evaluation.metrics)};
        if (evaluation.table)
            parts << tr("rows %1").arg(qs(*evaluation.table).left(8));
        m_evaluationChoice->addItem(parts.join(QStringLiteral("  ·  ")));
    }
    m_evaluationChoice->setVisible(evaluations.size() > 1);
    m_evaluation->setVisible(!evaluations.empty());
    m_ownMetrics->setVisible(evaluations.empty());
    presentEvaluation();
}

void VersionPanel::presentEvaluation()
{
    const auto remark = [this](const QString& text) {
        m_remark->setText(text);
        m_remark->setVisible(!text.isEmpty());
        m_evaluationHeading->setVisible(!text.isEmpty() || m_evaluations.size() > 1);
    };
    m_readingReport.cancel();
    if (m_evaluations.empty()) {
        remark(!m_version || m_version->metrics.empty()
                   ? tr("This version was registered without an evaluation or metrics.")
                   : tr("This version has no evaluation. It was registered with these metrics."));
        return;
    }
    remark({});
    const std::string digest =
        m_evaluations.at(static_cast<std::size_t>(m_evaluationChoice->currentIndex())).digest;
    m_evaluation->present(digest);
    m_readingReport.perform(
        [digest](EngineClient& client) { return EvaluationReport::fetch(client, digest); },
        [remark](const Result<EvaluationReport>& report) {
            if (report && report->folds)
                remark(tr("Cross-validated in %1 folds: each row was predicted by a model that had not seen "
                          "it. The metrics are the folds' mean ± standard deviation.")
                           .arg(report->folds->count));
            else if (report && report->rowsInTraining)
                remark(tr("%1 of the %2 rows also occur in its training data, which flatters these scores.")
                           .arg(QString::number(*report->rowsInTraining),
                                report->rows ? QString::number(*report->rows) : QString()));
        });
}

} // namespace trainyard
