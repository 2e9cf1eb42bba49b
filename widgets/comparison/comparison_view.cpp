#include "comparison/comparison_view.h"

#include "client/report_requests.h"
#include "comparison/mistakes_page.h"
#include "comparison/promote_dialog.h"
#include "comparison/rows_offer.h"
#include "contract/models.h"
#include "kit/saving.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QStackedWidget>
#include <QTabWidget>

namespace trainyard {
namespace {

// A comparison without rows or scores. It is enough for the header, and for why the versions differ.
api::Comparison withVersionsOnly(const api::DifferentRows& different)
{
    api::Comparison comparison{.sameRows = false};
    for (const auto& version : different.versions)
        comparison.versions.push_back({version.identity});
    return comparison;
}

} // namespace

ComparisonView::ComparisonView(EngineLink& engine, QWidget* parent)
    : QWidget(parent),
      m_engine(engine),
      m_details(engine),
      m_body(new QStackedWidget),
      m_tabs(new QTabWidget),
      m_firstTab(new QStackedWidget),
      m_offer(new RowsOffer)
{
    addPages();
    m_body->addWidget(m_waiting);
    m_body->addWidget(m_tabs);
    fillWith(this, makeColumn({makeHeader(), m_banner, m_body}));
    connect(&m_details, &AnswerCache::arrived, this, &ComparisonView::presentPage);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_details.forgetFailures();
        presentPage();
    });
    connect(m_offer, &RowsOffer::rowsChosen, this, &ComparisonView::scoreOn);
    connect(m_offer, &RowsOffer::trainedRowsWanted, this, [this] { keepTrainedRows(true); });
    connect(m_offer, &RowsOffer::fileWanted, this, &ComparisonView::askForFile);
}

void ComparisonView::addPages()
{
    m_overview = new OverviewPage;
    m_slices = new SlicesPage(m_engine);
    m_mistakes = new MistakesPage(m_engine);
    m_why = new WhyPage(m_engine);
    m_changes = new ChangesPage;
    m_firstTab->addWidget(m_overview);
    m_firstTab->addWidget(m_offer);
    m_tabs->setAccessibleName(tr("Views of the comparison"));
    m_tabs->addTab(m_firstTab, tr("Verdict"));
    m_tabs->addTab(new CurvesPage, tr("Curves"));
    m_tabs->addTab(m_mistakes, tr("Mistakes"));
    m_tabs->addTab(m_slices, tr("Slices"));
    m_tabs->addTab(new CostPage, tr("Features and cost"));
    m_tabs->addTab(m_changes, tr("Why they differ"));
    m_tabs->addTab(m_why, tr("Why this prediction"));
    connect(m_overview, &ComparisonPage::candidateChosen, this, &ComparisonView::chooseCandidate);
    connect(m_overview, &ComparisonPage::sliceWanted, this, [this](const api::ComparedSlice& slice) {
        m_tabs->setCurrentWidget(m_slices);
        m_slices->choose(slice);
    });
    connect(m_overview, &ComparisonPage::stepWanted, this, [this](const std::string& step) {
        m_tabs->setCurrentWidget(m_changes);
        m_changes->choose(step);
    });
}

QWidget* ComparisonView::makeHeader()
{
    for (const auto& [box, name] : {std::pair(m_candidate, tr("Candidate")),
                                    {m_baseline, tr("Baseline")},
                                    {m_metric, tr("Deciding metric")}}) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->setMinimumContentsLength(11);
        box->setMinimumWidth(80);
    }
    connect(m_candidate, &QComboBox::activated, this,
            [this](int index) { chooseCandidate(static_cast<std::size_t>(index) + 1); });
    connect(m_baseline, &QComboBox::activated, this, [this](int index) {
        m_references.swapItemsAt(0, index);
        load();
    });
    connect(m_metric, &QComboBox::textActivated, this, [this](const QString& metric) {
        m_options.metric = metric.toStdString();
        load();
    });
    m_pair = makeRow({makeLabel(), m_candidate, makeLabel(tr("against"), "muted"), m_baseline});
    m_metricChoice = makeRow({makeLabel(tr("by"), "muted"), m_metric});
    m_export = makeButton(tr("Export PDF…"), [this] {
        if (const QString file = askWhereToSave(this, m_references.join('-'), "pdf"); !file.isEmpty())
            exportReport(file);
    });
    m_promote = makeButton(tr("Promote…"), [this] { promote(); }, "accent");
    m_promote->setAccessibleName(tr("Promote the candidate"));
    return makeRow({makeIconButton("previous", tr("Back to the models"), [this] { emit closed(); }), m_title,
                    m_pair, m_metricChoice, nullptr,
                    makeMenuButton("more", tr("More about the comparison"), makeMenu()), m_export, m_promote},
                   Theme::kGap);
}

QMenu* ComparisonView::makeMenu()
{
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& reference : m_references) {
            menu->addAction(tr("Open the run of %1").arg(withoutMnemonics(reference)), this,
                            [=, this] { openRunOf(reference); });
        }
        menu->addSeparator();
        const bool isAlone = m_references.size() == 1;
        menu->addAction(isAlone ? tr("Score it on a file…") : tr("Score them on a file…"), this,
                        &ComparisonView::askForFile);
        menu->addAction(isAlone ? tr("Use its own evaluation") : tr("Use their own evaluations"), this,
                        [this] { scoreOn({}); })
            ->setEnabled(!m_options.on.empty());
        QAction* keep = menu->addAction(tr("Keep the rows that a version trained on"), this,
                                        &ComparisonView::keepTrainedRows);
        keep->setCheckable(true);
        keep->setChecked(m_options.trained.has_value());
    });
    return menu;
}

void ComparisonView::compare(const QStringList& references)
{
    m_references = references;
    m_options = {};
    m_comparison = {.details = &m_details,
                    .candidate = static_cast<std::size_t>(std::max<qsizetype>(references.size() - 1, 0))};
    m_tabs->setCurrentIndex(0);
    load();
}

api::CompareVersions ComparisonView::request() const
{
    api::CompareVersions request = m_options;
    for (const QString& reference : m_references)
        request.versions.push_back(reference.toStdString());
    return request;
}

void ComparisonView::scoreOn(const std::string& rows)
{
    m_options.on = rows;
    load();
}

void ComparisonView::keepTrainedRows(bool keep)
{
    m_options.trained = keep ? std::optional(api::TrainedRows::Keep) : std::nullopt;
    load();
}

void ComparisonView::askForFile()
{
    if (const QString file = QFileDialog::getOpenFileName(this, tr("A table of rows with their labels"));
        !file.isEmpty())
        scoreOnFile(file);
}

void ComparisonView::scoreOnFile(const QString& file)
{
    m_banner->inform(tr("Reading %1…").arg(file));
    m_upload.call(api::storeLabelledTable,
                  tableUpload(file.toStdString(), m_references.value(0).toStdString()),
                  [this](const Result<api::LabelledTable>& stored) {
                      if (stored)
                          scoreOn(stored->table);
                      else
                          m_banner->present(stored.error().what());
                  });
}

void ComparisonView::load()
{
    m_upload.cancel();
    m_details.forget();
    m_comparison.answer.reset();
    m_banner->hide();
    m_waiting->present((m_references.size() == 1 ? tr("Examining %1…") : tr("Comparing %1…"))
                           .arg(m_references.join(QStringLiteral(", "))));
    m_body->setCurrentWidget(m_waiting);
    presentHeader();
    m_comparing.call(api::compareVersions, request(), [this](const Result<api::ComparisonOutcome>& answer) {
        if (answer) {
            adopt(*answer);
            return;
        }
        const bool hasOptions = !m_options.on.empty() || !m_options.metric.empty() || m_options.trained;
        m_waiting->present(answer.error().what(), {hasOptions ? tr("Start again") : tr("Try again"), [this] {
                                                       m_options = {};
                                                       load();
                                                   }});
    });
}

void ComparisonView::adopt(const api::ComparisonOutcome& outcome)
{
    const auto* different = std::get_if<api::DifferentRows>(&outcome);
    m_comparison.answer = std::make_shared<const api::Comparison>(
        different ? withVersionsOnly(*different) : std::get<api::Comparison>(outcome));
    const bool hasRows = m_comparison.hasRows();
    if (different)
        m_offer->presentDifferentRows(*different);
    else if (!hasRows)
        m_offer->presentNoRows(m_comparison->notes);
    m_firstTab->setCurrentWidget(hasRows ? static_cast<QWidget*>(m_overview) : m_offer);
    presentTabs();
    m_body->setCurrentWidget(m_tabs);
    presentHeader();
    presentPage();
}

void ComparisonView::presentTabs()
{
    const QSignalBlocker quiet(m_tabs);
    const bool isAlone = m_comparison.isAlone();
    if (!m_comparison.hasRows() && m_tabs->currentWidget() != m_changes)
        m_tabs->setCurrentIndex(0);
    for (int tab = 1; tab < m_tabs->count(); ++tab)
        m_tabs->setTabEnabled(tab, m_comparison.hasRows() || m_tabs->widget(tab) == m_changes);
    m_tabs->setTabText(0, isAlone ? tr("Overview") : tr("Verdict"));
    m_tabs->setTabText(m_tabs->indexOf(m_mistakes), isAlone && m_comparison.version(0).thresholds
                                                        ? tr("Threshold and mistakes")
                                                        : tr("Mistakes"));
    m_tabs->setTabVisible(m_tabs->indexOf(m_why), isAlone && !m_comparison->images &&
                                                      m_comparison->task != api::ComparedTask::Language);
    m_tabs->setTabVisible(m_tabs->indexOf(m_changes), !isAlone);
}

void ComparisonView::presentHeader()
{
    const bool isAlone = m_references.size() == 1;
    m_title->setText(isAlone ? qs(shortened(m_references.front().toStdString(), 40)) : tr("Compare"));
    for (QWidget* ofSeveral : QList<QWidget*>{m_pair, m_export, m_promote})
        ofSeveral->setVisible(!isAlone);
    m_baseline->clear();
    m_baseline->addItems(m_references);
    m_candidate->clear();
    m_candidate->addItems(m_references.mid(1));
    m_candidate->setCurrentIndex(static_cast<int>(m_comparison.candidate) - 1);
    const bool hasRows = m_comparison.answer && m_comparison.hasRows();
    if (m_comparison.answer) {
        m_metric->clear();
        for (const auto& metric : m_comparison->metrics)
            m_metric->addItem(qs(metric.name));
        m_metric->setCurrentText(m_comparison.metric());
    }
    m_metricChoice->setVisible(m_metric->count() > 0);
    for (QWidget* control : QList<QWidget*>{m_metric, m_export, m_promote})
        control->setEnabled(hasRows);
}

void ComparisonView::presentPage()
{
    if (!m_comparison.answer)
        return;
    QWidget* shown =
        m_tabs->currentWidget() == m_firstTab ? m_firstTab->currentWidget() : m_tabs->currentWidget();
    if (auto* page = qobject_cast<ComparisonPage*>(shown))
        page->present(m_comparison);
}

void ComparisonView::chooseCandidate(std::size_t version)
{
    m_comparison.candidate = version;
    m_candidate->setCurrentIndex(static_cast<int>(version) - 1);
    presentPage();
}

void ComparisonView::openRunOf(const QString& reference)
{
    m_runLookup.call(
        api::getVersion, {reference.toStdString()}, [=, this](const Result<api::VersionDetails>& version) {
            if (version && !version->summary.run.empty())
                emit runWanted(version->summary.run);
            else
                m_banner->present(version ? tr("No run of this workspace made %1.").arg(reference)
                                          : version.error().what());
        });
}

void ComparisonView::promote()
{
    auto* dialog = new PromoteDialog(m_engine, m_comparison, this);
    connect(dialog, &PromoteDialog::promoted, this, [this](const QString& text) {
        m_banner->present(text, {{tr("Show the models"), [this] { emit closed(); }}});
    });
    dialog->open();
}

void ComparisonView::exportReport(const QString& file)
{

    m_banner->inform(tr("Writing %1…").arg(file));
    m_engine.perform(
        this,
        [comparison = request(), path = file.toStdString()](EngineClient& client) {
            writeReport(client.workspace(), comparison, path);
            return true;
        },
        [this, file](const Result<bool>& written) {
            if (written)
                m_banner->inform(
                    tr("Wrote %1.").arg(file),
                    {{tr("Open"), [file] { QDesktopServices::openUrl(QUrl::fromLocalFile(file)); }}});
            else
                m_banner->present(written.error().what());
        });
}

void ComparisonView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Cancel))
        emit closed();
    else
        QWidget::keyPressEvent(event);
}

} // namespace trainyard
