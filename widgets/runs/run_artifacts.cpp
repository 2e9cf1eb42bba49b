#include "runs/run_artifacts.h"

#include "api/run_requests.h"
#include "common/saving.h"
#include "preview/artifact_view.h"

#include <QClipboard>
#include <QGuiApplication>

namespace trainyard {

RunArtifacts::RunArtifacts(RunWatch& run) : m_run(run), m_preview(new ArtifactView(run.engine()))
{
    auto* empty = new EmptyState;
    empty->present(tr("No step has made an output or logged a file."));
    addWidget(empty);
    m_list->setAccessibleName(tr("Artifacts"));
    auto* copy = makeButton(tr("Copy its path"), [this] {
        QGuiApplication::clipboard()->setText(textOf(member(member(chosen(), "artifact"), "path")));
    });
    addWidget(makeSplitter("artifacts", Qt::Vertical,
                           {makeColumn({m_list, makeRow({nullptr, copy, m_save}, 6)}), m_preview}, {260, 340},
                           1));
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RunArtifacts::preview);
    connect(&run, &RunWatch::detailsChanged, this, &RunArtifacts::present);
}

void RunArtifacts::present()
{
    if (!isVisible() || m_run.run().is_null())
        return;
    Json artifacts = Json::array();
    for (const auto& step : stepsInOrder(m_run.run())) {
        for (const auto* group : {&m_run.step(step).at("outputs"),
                                  &member(member(member(m_run.details(), "steps"), step), "files")}) {
            for (const auto& [name, artifact] : group->items()) {
                // A Kubeflow artifact has its metadata on a port of the same name with an underscore in
                // front.
                if (name.starts_with('_') && group->contains(name.substr(1)))
                    continue;
                artifacts.push_back({{"step", step}, {"name", name}, {"artifact", artifact}});
                if (const Json& metadata = member(*group, "_" + name); member(metadata, "type") == "file")
                    artifacts.push_back({{"step", step},
                                         {"name", tr("%1 metadata").arg(qs(name)).toStdString()},
                                         {"artifact", metadata}});
            }
        }
    }
    setCurrentIndex(artifacts.empty() ? 0 : 1);
    if (artifacts == m_artifacts)
        return;
    const Json before = chosen();
    m_list->clear();
    m_artifacts = std::move(artifacts);
    for (const auto& entry : m_artifacts) {
        const Json& artifact = entry.at("artifact");
        auto* item = new QTreeWidgetItem(
            m_list, {textOf(entry.at("step")), textOf(entry.at("name")), textOf(artifact.at("type")),
                     QLocale().formattedDataSize(artifact.at("size").get<qint64>())});
        if (entry == before)
            m_list->setCurrentItem(item);
    }
    if (!m_list->currentItem())
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

const Json& RunArtifacts::chosen() const
{
    static const Json none;
    return m_list->currentItem() ? m_artifacts.at(static_cast<std::size_t>(m_list->currentIndex().row()))
                                 : none;
}

void RunArtifacts::preview()
{
    if (chosen().is_null())
        return;
    const Json& type = chosen().at("artifact").at("type");
    m_save->setEnabled(type == "file" || type == "table" || type == "value");
    m_preview->present(textOf(chosen().at("name")), chosen().at("artifact"));
}

void RunArtifacts::save()
{
    const Json entry = chosen();
    const QString file = askWhereToSave(this, textOf(entry.at("name")).section('/', -1),
                                        entry.at("artifact").at("type") == "table" ? "parquet" : "");
    if (!file.isEmpty())
        saveAnswer(m_run.engine(), this, {.path = {"artifacts", entry.at("artifact").at("digest")}}, file,
                   [this](const QString& cause) { emit failed(cause); });
}

} // namespace trainyard
