#include "runs/run_artifacts.h"

#include "client/run_requests.h"
#include "client/step_files.h"
#include "kit/saving.h"
#include "preview/artifact_view.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace trainyard {
namespace {

constexpr std::size_t kMostListedFiles = 1000;

// Of a long list, those nearest the top of the folder, where a script puts its model.
Json shownPartOf(Json listing)
{
    auto files = listing.at("files").get<std::vector<Json>>();
    const std::size_t shown = std::min(files.size(), kMostListedFiles);
    std::ranges::stable_sort(files, {}, [](const Json& file) {
        return std::ranges::count(file.at("path").get_ref<const std::string&>(), '/');
    });
    listing["more"] = files.size() - shown;
    files.resize(shown);
    listing["files"] = std::move(files);
    return listing;
}

ApiCall leftFileCall(const std::string& run, const Json& entry)
{
    return {.path = {"runs", run, "steps", entry.at("step"), "file"}, .query = {{"path", entry.at("name")}}};
}

} // namespace

RunArtifacts::RunArtifacts(RunWatch& run) : m_run(run), m_preview(new ArtifactView(run.engine()))
{
    m_empty->present(tr("No step has made an output or left a file."));
    addWidget(m_empty);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_list->setAccessibleName(tr("Artifacts"));
    auto* copy = makeButton(tr("Copy its path"), [this] {
        QGuiApplication::clipboard()->setText(textOf(member(member(chosen(), "artifact"), "path")));
    });
    addWidget(makeSplitter("artifacts", Qt::Vertical,
                           {makeColumn({m_list, makeRow({m_status, copy, m_save, m_copyAll}, 6)}), m_preview},
                           {260, 340}, 1));
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RunArtifacts::preview);
    connect(&run, &RunWatch::detailsChanged, this, &RunArtifacts::present);
}

void RunArtifacts::showEvent(QShowEvent*)
{
    // A running step may have written more.
    std::erase_if(m_listedStates, [](const auto& entry) { return entry.second.at(0) == "running"; });
    present();
}

void RunArtifacts::fetchLeftFiles()
{
    if (std::exchange(m_listedRun, m_run.id()) != m_run.id()) {
        m_listedStates.clear();
        m_leftFiles.clear();
        m_status->clear();
    }
    std::map<std::string, Json> wanted;
    for (const auto& [name, step] : m_run.run().at("steps").items()) {
        const Json state = Json::array({step.at("state"), step.at("attempts")});
        if (step.at("uses") == "command" && (step.at("attempts") != 0 || step.at("state") == "cached") &&
            std::exchange(m_listedStates[name], state) != state)
            wanted[name] = state;
    }
    if (wanted.empty())
        return;
    m_run.engine().perform(
        this,
        [run = m_run.id(), wanted](EngineClient& client) {
            std::map<std::string, Json> listings;
            for (const auto& step : keysOf(wanted))
                listings[step] = shownPartOf(listStepFiles(client, run, step));
            return listings;
        },
        [this, run = m_run.id(), wanted](const Result<std::map<std::string, Json>>& listings) {
            if (run != m_listedRun)
                return;
            if (!listings) {
                emit failed(listings.error().what());
                return;
            }
            for (const auto& [step, listing] : *listings) {
                if (m_listedStates[step] == wanted.at(step))
                    m_leftFiles[step] = listing;
            }
            present();
        });
}

void RunArtifacts::addLeftFiles(const std::string& step, Json& artifacts) const
{
    const auto listing = m_leftFiles.find(step);
    if (listing == m_leftFiles.end())
        return;
    const auto add = [&](const std::string& name, const Json& artifact) {
        artifacts.push_back({{"step", step}, {"name", name}, {"artifact", artifact}, {"left", true}});
    };
    const std::string folder = plainText(listing->second.at("folder"));
    for (const auto& file : listing->second.at("files")) {
        const std::string path = file.at("path");
        add(path, {{"type", file.contains("link") ? "link" : "file"},
                   {"size", member(file, "size")},
                   {"link", member(file, "link")},
                   {"path", phrase("%1/%2", folder, path)}});
    }
    if (const int more = listing->second.at("more"); more > 0)
        add(tr("%1 more files").arg(QLocale().toString(more)).toStdString(),
            {{"type", "folder"}, {"path", folder}});
}

void RunArtifacts::present()
{
    if (!isVisible() || m_run.run().is_null())
        return;
    fetchLeftFiles();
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
        addLeftFiles(step, artifacts);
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
                     member(artifact, "size").is_null()
                         ? QString()
                         : QLocale().formattedDataSize(artifact.at("size").get<qint64>())});
        if (entry.at("step") == member(before, "step") && entry.at("name") == member(before, "name"))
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
    const auto left = m_leftFiles.find(chosen().at("step"));
    m_copyAll->setVisible(left != m_leftFiles.end() && !left->second.at("files").empty());
    const QString name = textOf(chosen().at("name"));
    const Json& artifact = chosen().at("artifact");
    if (!chosen().contains("left"))
        m_preview->present(name, artifact);
    else if (type == "file")
        m_preview->presentFile(name, artifact, leftFileCall(m_run.id(), chosen()));
    else
        m_preview->presentNothing(type == "link" ? tr("It is a link to %1").arg(textOf(artifact.at("link")))
                                                 : tr("They are in %1").arg(textOf(artifact.at("path"))));
}

void RunArtifacts::save()
{
    const Json entry = chosen();
    const ApiCall call = entry.contains("left")
                             ? leftFileCall(m_run.id(), entry)
                             : ApiCall{.path = {"artifacts", entry.at("artifact").at("digest")}};
    const QString file = askWhereToSave(this, textOf(entry.at("name")).section('/', -1),
                                        entry.at("artifact").at("type") == "table" ? "parquet" : "");
    if (!file.isEmpty())
        saveAnswer(m_run.engine(), this, call, file, [this](const QString& cause) { emit failed(cause); });
}

void RunArtifacts::copyLeftFiles()
{
    const std::string run = m_run.id();
    const std::string step = chosen().at("step");
    const QString parent = QFileDialog::getExistingDirectory(this, tr("Copy the files into"));
    if (parent.isEmpty())
        return;
    m_status->setText(tr("Copying…"));
    m_run.engine().perform(
        this,
        [run, step, parent](EngineClient& client) {
            // A new folder, so that nothing of the user's is overwritten.
            const std::string name =
                phrase("%1/%2-%3", parent.toStdString(), replaced(step, "/", "-"), run.substr(0, 10));
            std::string folder = name;
            for (int copy = 2; !fs::create_directory(folder); ++copy)
                folder = phrase("%1-%2", name, copy);
            copyStepFiles(client, run, step, listStepFiles(client, run, step).at("files"), folder);
            return folder;
        },
        [this](const Result<std::string>& folder) {
            m_status->setText(folder ? tr("Copied to %1").arg(qs(*folder)) : QString());
            m_status->setToolTip(plainTip(m_status->text()));
            if (!folder)
                emit failed(folder.error().what());
        });
}

} // namespace trainyard
