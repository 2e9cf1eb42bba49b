#include "registry/models_page.h"

#include "client/board_requests.h"
#include "comparison/comparison_view.h"
#include "contract/model_reference.h"
#include "contract/run_labels.h"
#include "registry/alias_chips.h"
#include "registry/history_view.h"
#include "registry/lineage_view.h"
#include "registry/metric_trend.h"
#include "registry/registry_actions.h"
#include "registry/version_list.h"
#include "registry/version_panel.h"

#include <QHeaderView>
#include <QMenu>
#include <QShortcut>

namespace trainyard {

ModelsPage::ModelsPage(EngineLink& engine)
    : m_engine(engine),
      m_actions(new RegistryActions(engine, *m_banner)),
      m_versions(new VersionList(engine)),
      m_aliases(new AliasBar(*m_versions)),
      m_trend(new MetricTrend(engine)),
      m_panel(new VersionPanel(engine, makeMenu([this](QMenu& menu) {
                                   m_actions->fillGiveAliasMenu(menu, currentModel(), m_versions->current());
                               }),
                               makeMenu([this](QMenu& menu) {
                                   m_actions->fillVersionMenu(menu, currentModel(), m_versions->current());
                               })))
{
    m_modelList->setAccessibleName(tr("Registered models"));
    m_modelList->setTextElideMode(Qt::ElideMiddle);
    m_modelList->header()->setStretchLastSection(false);
    m_modelList->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_modelList->header()->setMinimumSectionSize(20);
    // The panel's place keeps its width while no version is shown.
    QSplitter* parts =
        makeSplitter("registry", Qt::Horizontal, {m_modelList, makeVersionColumn(), makeColumn({m_panel})},
                     {160, 510, 542}, 1);
    parts->setStretchFactor(2, 1);
    m_body->addWidget(new QWidget);
    m_body->addWidget(makeEmptyState());
    m_body->addWidget(parts);
    m_body->addWidget(m_elsewhere);
    m_elsewhere->present(tr("No run of this project has registered a model."),
                         {tr("Show all projects"), [this] { emit allProjectsWanted(); }});
    addWidget(makeColumn({makeToolbar(), m_banner, m_body}));
    connectParts();
}

QMenu* ModelsPage::makeMenu(const std::function<void(QMenu&)>& fill)
{
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [=] { fill(*menu); });
    return menu;
}

QWidget* ModelsPage::makeEmptyState()
{
    auto* empty = new EmptyState;
    empty->present(
        tr("The registry is empty. A pipeline that ends in a model.register step adds its model here. "
           "The menu above takes a folder or an archive."),
        {tr("Go to Pipelines"), [this] { emit pipelinesWanted(); }});
    return empty;
}

QWidget* ModelsPage::makeToolbar()
{
    m_search->setAccessibleName(tr("Search the versions"));
    m_search->setMaximumWidth(380);
    m_count->setAccessibleName(tr("Count of versions"));
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_compare = makeButton(tr("Compare"), [this] { compareSelected(); }, "accent");
    m_compare->setToolTip(tr("Select 2 to %1 versions with Ctrl or Shift.").arg(VersionList::kMostCompared));
    m_score = makeButton(tr("Score a file…"), [this] {
        if (const auto* version = m_versions->current())
            m_actions->askForFileToScore(qs(version->reference()));
    });
    m_inspect = makeButton(tr("Inspect"), [this] { inspectCurrent(); });
    m_inspect->setToolTip(
        tr("Importance, calibration, threshold, worst slices, and why it predicts what it does"));
    for (QWidget* button : {m_score, m_inspect, m_compare})
        button->setEnabled(false);
    QMenu* more = makeMenu([this](QMenu& menu) { m_actions->fillPageMenu(menu); });
    QWidget* toolbar = makeRow({m_search, m_count, m_score, m_inspect, m_compare,
                                makeMenuButton("more", tr("More for the registry"), more)},
                               Theme::kGap);
    static_cast<QBoxLayout*>(toolbar->layout())->setStretchFactor(m_search, 2);
    toolbar->setObjectName("toolbar");
    new QShortcut(QKeySequence::Find, toolbar, m_search, [this] { m_search->setFocus(); });
    return toolbar;
}

QWidget* ModelsPage::makeVersionColumn()
{
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setMinimumHeight(30);
    m_title->setAccessibleName(tr("Listed model"));
    QMenu* more = makeMenu([this](QMenu& menu) { m_actions->fillModelMenu(menu, currentModel()); });
    QWidget* heading = makeColumn(
        {makeRow({m_title, makeMenuButton("more", tr("More for this model"), more)}), m_about, m_aliases}, 12,
        4);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_noVersions->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_noVersions->hide();
    return makeSplitter("registry-versions", Qt::Vertical,
                        {makeColumn({heading, m_versions, m_noVersions}), m_trend}, {500, 230}, 0);
}

void ModelsPage::connectParts()
{
    const auto show = [this](const std::string& reference) { showVersion(qs(reference)); };
    const auto popUp = [this](QPoint place, const std::function<void(QMenu&)>& fill) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill(*menu);
        menu->popup(place);
    };
    m_changing.setSingleShot(true);
    m_changing.callOnTimeout(this, &ModelsPage::refresh);
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &ModelsPage::narrow);
    connect(m_search, &QLineEdit::textChanged, this, [this] { m_typing.start(120); });
    connect(m_modelList, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_chosenModel = item ? item->data(0, Qt::UserRole).toString().toStdString() : "";
        narrow();
    });
    connect(m_versions, &VersionList::chosenChanged, this, &ModelsPage::presentChoice);
    connect(m_versions, &VersionList::counted, this, &ModelsPage::presentCount);
    connect(m_versions, &VersionList::failed, m_count, &QLabel::setText);
    connect(m_versions, &VersionList::aliasDropped, this,
            [this](const api::ModelVersion& version, const std::string& alias) {
                m_actions->moveAlias(version, alias);
            });
    connect(m_versions, &VersionList::customContextMenuRequested, this, [=, this](QPoint place) {
        popUp(m_versions->viewport()->mapToGlobal(place), [this](QMenu& menu) {
            m_actions->fillVersionMenu(menu, currentModel(), m_versions->current());
        });
    });
    connect(m_aliases, &AliasBar::menuWanted, this, [=, this](const std::string& alias, QPoint place) {
        popUp(place, [&](QMenu& menu) {
            m_actions->fillAliasMenu(menu, currentModel(), alias, m_versions->current());
        });
    });
    connect(m_trend, &MetricTrend::metricChosen, m_versions, &VersionList::setMetric);
    connect(m_trend, &MetricTrend::versionWanted, this, show);
    connect(m_actions, &RegistryActions::deployWanted, this, &ModelsPage::deployWanted);
    connect(m_actions, &RegistryActions::inspectionWanted, this,
            [this](const QString& reference) { compare({reference}); });
    connect(m_versions, &VersionList::doubleClicked, this, &ModelsPage::inspectCurrent);
    connect(m_actions, &RegistryActions::versionWanted, this, show);
    connect(m_actions, &RegistryActions::contentWanted, m_panel, &VersionPanel::showModelsFrom);
    connect(m_panel, &VersionPanel::runWanted, this, &ModelsPage::runWanted);
    connect(&m_panel->lineage(), &LineageView::versionWanted, this, show);
    connect(&m_panel->lineage(), &LineageView::searchWanted, this, [this](const QString& search) {
        m_modelList->setCurrentItem(m_modelList->topLevelItem(0));
        m_search->setText(search);
    });
    connect(&m_panel->history(), &HistoryView::rollbackWanted, this, [this](const std::string& alias) {
        if (const auto* model = currentModel())
            m_actions->offerRollback(model->name, alias);
    });
    connect(&m_engine, &EngineLink::connected, this, &ModelsPage::refresh);
    connect(&m_engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (std::holds_alternative<api::ModelsEvent>(event) && !m_changing.isActive())
            m_changing.start(100);
    });
}

void ModelsPage::showEvent(QShowEvent* event)
{
    QStackedWidget::showEvent(event);
    if (m_stale)
        refresh();
}

void ModelsPage::refresh()
{
    m_stale = !isVisible();
    if (!m_stale)
        m_listing.request();
}

void ModelsPage::showVersion(const QString& reference)
{
    const std::string wanted = reference.toStdString();
    if (!m_chosenModel.empty())
        m_chosenModel = ModelReference(wanted).name;
    m_search->clear();
    m_typing.stop();
    setCurrentIndex(0);
    presentModels();
    narrow();
    m_versions->choose(wanted);
    if (!m_project.empty()) {
        m_sought = wanted;
        m_listing.request();
    }
}

void ModelsPage::setProject(const std::string& project)
{
    if (std::exchange(m_project, project) == project)
        return;
    m_isNarrowed = false;
    refresh();
}

void ModelsPage::fetch()
{
    const auto list = [project = m_project](EngineClient& client) {
        auto models = client.call(api::listModels);
        if (!project.empty())
            std::erase_if(models, [own = projectNamed(client, project).models](const auto& model) {
                return !contains(own, model.name);
            });
        return models;
    };
    m_engine.perform(this, list, [this](const Result<std::vector<api::RegisteredModel>>& models) {
        // Shown even if newer ones are on their way, so that a stream of changes cannot hold the page up.
        const bool isCurrent = m_listing.finished();
        if (!models)
            return;
        m_models = *models;
        if (isCurrent && !m_sought.empty() && !m_project.empty() &&
            !modelNamed(ModelReference(m_sought).name)) {
            emit allProjectsWanted();
            return;
        }
        m_body->setCurrentIndex(!m_models.empty() ? 2 : m_project.empty() ? 1 : 3);
        m_search->setEnabled(!m_models.empty());
        const bool gone = !m_chosenModel.empty() && !modelNamed(m_chosenModel);
        if (gone)
            m_chosenModel.clear();
        presentModels();
        if (gone || !m_isNarrowed)
            narrow();
        else
            m_versions->refresh();
        if (isCurrent && !m_sought.empty())
            m_versions->choose(std::exchange(m_sought, {}));
        m_charted.reset();
        m_panel->refresh();
    });
}

void ModelsPage::presentModels()
{
    const QSignalBlocker quiet(m_modelList);
    m_modelList->clear();
    const auto add = [this](const QString& text, const std::string& name, qint64 versions) {
        auto* item = new QTreeWidgetItem(m_modelList, {text, QLocale().toString(versions)});
        item->setData(0, Qt::UserRole, qs(name));
        item->setToolTip(0, plainTip(text));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (!name.empty())
            item->setIcon(0, Theme::icon("models", Tone::Accent));
        if (!m_modelList->currentItem() || name == m_chosenModel)
            m_modelList->setCurrentItem(item);
    };
    qint64 total = 0;
    for (const auto& model : m_models)
        total += model.versions;
    if (m_models.size() > 1)
        add(tr("All models"), {}, total);
    for (const auto& model : m_models)
        add(qs(model.name), model.name, model.versions);
}

void ModelsPage::narrow()
{
    m_isNarrowed = true;
    m_versions->narrowTo(m_chosenModel, m_search->text().toStdString(), m_project);
}

const api::RegisteredModel* ModelsPage::modelNamed(const std::string& name) const
{
    const auto found = std::ranges::find(m_models, name, &api::RegisteredModel::name);
    return found == m_models.end() ? nullptr : &*found;
}

const api::RegisteredModel* ModelsPage::currentModel() const
{
    if (const auto* version = m_versions->current())
        return modelNamed(version->name);
    return m_models.size() == 1 ? &m_models.front() : modelNamed(m_chosenModel);
}

void ModelsPage::presentChoice()
{
    const api::RegisteredModel* model = currentModel();
    const api::ModelVersion* version = m_versions->current();
    QStringList about;
    if (model)
        about = {qs(shortened(model->description, 300)), qs(shortened(join(tagLabels(model->labels)), 200))};
    const bool listsAll = !model || (m_chosenModel.empty() && m_models.size() > 1);
    if (model && listsAll)
        about.prepend(tr("Selected: %1").arg(qs(model->name)));
    about.removeAll({});
    m_title->setText(listsAll ? tr("All models") : qs(model->name));
    m_about->setText(about.join(QStringLiteral("  ·  ")));
    m_about->setVisible(!about.isEmpty());
    m_aliases->present(model);
    if (!model || m_charted != *model) {
        m_charted = model ? std::optional(*model) : std::nullopt;
        m_trend->present(model);
    }
    m_trend->mark(version ? version->version : 0);
    m_panel->setVisible(model != nullptr);
    m_panel->present(model, version);
    const std::vector<api::ModelVersion> selected = m_versions->selected();
    m_score->setEnabled(selected.size() == 1);
    m_inspect->setEnabled(selected.size() == 1);
    const bool hasBase = selected.size() == 1 && selected[0].metrics.contains("exact_match");
    m_compare->setText(hasBase ? tr("Compare with its base") : tr("Compare"));
    m_compare->setEnabled(selected.size() > 1 || hasBase);
}

void ModelsPage::presentCount(int versions)
{
    m_count->setText(m_models.empty() ? QString()
                     : versions == 1  ? tr("1 version")
                                      : tr("%L1 versions").arg(versions));
    m_versions->setVisible(versions > 0);
    m_noVersions->setVisible(versions == 0);
    if (m_search->text().isEmpty())
        m_noVersions->present(
            tr("No version has been registered yet. A model's history shows what gates have refused."));
    else
        m_noVersions->present(tr("No version matches."),
                              {tr("Clear the search"), [this] { m_search->clear(); }});
}

void ModelsPage::inspectCurrent()
{
    if (const auto* version = m_versions->current())
        compare({qs(version->reference())});
}

void ModelsPage::compareSelected()
{
    // The baseline is the champion, or else the oldest.
    std::vector<api::ModelVersion> versions = m_versions->selected();
    std::ranges::sort(versions, {}, [](const api::ModelVersion& version) {
        return std::pair(!contains(version.aliases, "champion"), version.created);
    });
    QStringList references;
    for (const auto& version : versions)
        references << qs(version.reference());
    if (versions.size() == 1)
        references.prepend(qs(versions[0].reference().append(api::kBaseEnding)));
    compare(references);
}

void ModelsPage::compare(const QStringList& references)
{
    if (!m_comparison) {
        addWidget(m_comparison = new ComparisonView(m_engine));
        connect(m_comparison, &ComparisonView::runWanted, this, &ModelsPage::runWanted);
        connect(m_comparison, &ComparisonView::closed, this, [this] {
            setCurrentIndex(0);
            m_versions->setFocus();
        });
    }
    m_comparison->compare(references);
    setCurrentWidget(m_comparison);
}

} // namespace trainyard
