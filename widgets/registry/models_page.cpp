#include "registry/models_page.h"

#include "preview/evaluation_view.h"

namespace trainyard {
namespace {

QString referenceOf(const Json& version)
{
    return QStringLiteral("%1@%2").arg(textOf(version.at("name")), textOf(version.at("version")));
}

} // namespace

ModelsPage::ModelsPage(EngineLink& engine) : m_engine(engine), m_evaluation(new EvaluationView(engine, 2))
{
    auto* empty = new EmptyState;
    empty->present(
        tr("The registry is empty. A pipeline that ends in a model.register step adds its model here."),
        {tr("Go to Pipelines"), [this] { emit pipelinesWanted(); }});
    addWidget(empty);

    auto* unevaluated = new EmptyState;
    unevaluated->present(tr("This version was registered without an evaluation."));
    m_body->addWidget(unevaluated);
    m_body->addWidget(m_evaluation);
    auto* showRun = makeButton(tr("Show its run"),
                               [this] { emit runWanted(plainText(member(currentVersion(), "run"))); });
    QWidget* heading = makeColumn({makeRow({m_title, nullptr, showRun}), m_details}, Theme::kMargin - 4, 4);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_list->setAccessibleName(tr("Model versions"));
    addWidget(makeSplitter("models", Qt::Horizontal, {m_list, makeColumn({heading, m_body})}, {520, 690}, 1));

    connect(m_list, &QTreeWidget::currentItemChanged, this, &ModelsPage::presentVersion);
    connect(&engine, &EngineLink::connected, this, [this] { m_listing.request(); });
    connect(&engine, &EngineLink::happened, this, [this](const Json& event) {
        if (event.at("type") == "models")
            m_listing.request();
    });
}

void ModelsPage::showVersion(const QString& reference)
{
    m_wanted = reference;
    presentList();
}

void ModelsPage::fetch()
{
    m_engine.call(this, {.path = {"models"}}, [this](const Result<Json>& versions) {
        if (m_listing.finished() && versions) {
            m_versions = *versions;
            presentList();
        }
    });
}

void ModelsPage::presentList()
{
    setCurrentIndex(m_versions.empty() ? 0 : 1);
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const auto& version : m_versions) {
            auto* item = new QTreeWidgetItem(m_list, {referenceOf(version), qs(join(version.at("aliases"))),
                                                      headlineMetric(version.at("metrics")),
                                                      dateTimeText(version.at("created"))});
            item->setIcon(0, Theme::icon("models", Tone::Accent));
            if (!m_list->currentItem() || item->text(0) == m_wanted)
                m_list->setCurrentItem(item);
        }
    }
    presentVersion();
}

const Json& ModelsPage::currentVersion() const
{
    return m_versions.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(m_list->currentItem())));
}

void ModelsPage::presentVersion()
{
    if (!m_list->currentItem())
        return;
    const Json& version = currentVersion();
    m_title->setText(m_wanted = referenceOf(version));
    m_details->setText(
        tr("Digest %1  ·  registered by run %2\nTo score a table: trainyard predict %3 FILE")
            .arg(textOf(version.at("digest")).left(12), textOf(member(version, "run")), m_wanted));
    m_body->setCurrentIndex(version.at("evaluation").is_null() ? 0 : 1);
    if (!version.at("evaluation").is_null())
        m_evaluation->present(version.at("evaluation"));
}

} // namespace trainyard
