#include "runs/run_artifacts.h"

#include "client/run_requests.h"
#include "client/step_files.h"
#include "contract/artifacts.h"
#include "kit/saving.h"
#include "preview/artifact_view.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace trainyard {

bool RunArtifacts::Entry::operator==(const Entry& other) const
{
    const auto facts = [](const Entry& entry) {
        const api::Output& file = entry.artifact;
        return std::tie(entry.step, entry.name, entry.link, file.type, file.digest, file.size, file.path);
    };
    return facts(*this) == facts(other);
}

// Of a long list, it keeps the files nearest the top of the folder, where a script puts its model.
RunArtifacts::LeftFiles RunArtifacts::shownPartOf(api::StepFiles listing)
{
    constexpr std::size_t kMostListedFiles = 1000;
    const std::size_t count = listing.files.size();
    const std::size_t shown = std::min(count, kMostListedFiles);
    std::ranges::stable_sort(listing.files, {},
                             [](const api::StepFile& file) { return std::ranges::count(file.path, '/'); });
    listing.files.resize(shown);
    return {std::move(listing), count - shown};
}

ApiCall RunArtifacts::downloadOf(const Entry& entry) const
{
    return entry.left ? callOf(api::getStepFile, {m_run.id(), entry.step, entry.name})
                      : callOf(api::getArtifact, {entry.artifact.digest});
}

RunArtifacts::RunArtifacts(RunWatch& run) : m_run(run), m_preview(new ArtifactView(run.engine()))
{
    m_empty->present(tr("No step has made an output or left a file."));
    addWidget(m_empty);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_list->setAccessibleName(tr("Artifacts"));
    auto* copy = makeButton(tr("Copy its path"), [this] {
        const auto entry = chosen();
        QGuiApplication::clipboard()->setText(entry ? qs(entry->artifact.path) : QString());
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
    std::erase_if(m_listedStages, [](const auto& entry) { return entry.second.first == State::Running; });
    present();
}

void RunArtifacts::fetchLeftFiles()
{
    if (std::exchange(m_listedRun, m_run.id()) != m_run.id()) {
        m_listedStages.clear();
        m_leftFiles.clear();
        m_status->clear();
    }
    const auto& run = m_run.run();
    if (!run)
        return;
    std::map<std::string, Stage> wanted;
    for (const auto& [name, step] : run->steps) {
        const Stage stage{step.state, step.attempts};
        if (step.uses == "command" && (step.attempts != 0 || step.state == State::Cached) &&
            std::exchange(m_listedStages[name], stage) != stage)
            wanted[name] = stage;
    }
    if (wanted.empty())
        return;
    m_run.engine().perform(
        this,
        [run = m_run.id(), wanted](EngineClient& client) {
            std::map<std::string, LeftFiles> listings;
            for (const auto& step : keysOf(wanted))
                listings[step] = shownPartOf(client.call(api::listStepFiles, {run, step}));
            return listings;
        },
        [this, run = m_run.id(), wanted](const Result<std::map<std::string, LeftFiles>>& listings) {
            if (run != m_listedRun)
                return;
            if (!listings) {
                emit failed(listings.error().what());
                return;
            }
            for (const auto& [step, listing] : *listings) {
                if (m_listedStages[step] == wanted.at(step))
                    m_leftFiles[step] = listing;
            }
            present();
        });
}

void RunArtifacts::addOutputs(const std::string& step, const api::Outputs& outputs,
                              std::vector<Entry>& entries)
{
    for (const auto& [name, artifact] : outputs) {
        // A Kubeflow artifact has its metadata on a port of the same name with an underscore in front.
        if (name.starts_with('_') && outputs.contains(name.substr(1)))
            continue;
        entries.push_back({step, name, artifact});
        if (const auto metadata = outputs.find("_" + name);
            metadata != outputs.end() && metadata->second.type == "file")
            entries.push_back({step, tr("%1 metadata").arg(qs(name)).toStdString(), metadata->second});
    }
}

void RunArtifacts::addLeftFiles(const std::string& step, std::vector<Entry>& entries) const
{
    const auto listing = m_leftFiles.find(step);
    if (listing == m_leftFiles.end())
        return;
    const auto& [shown, more] = listing->second;
    const std::string folder = shown.folder.value_or("");
    for (const auto& file : shown.files) {
        const api::Output artifact{.type = file.link ? "link" : "file",
                                   .size = static_cast<std::uint64_t>(file.size),
                                   .path = phrase("%1/%2", folder, file.path)};
        entries.push_back({.step = step,
                           .name = file.path,
                           .artifact = artifact,
                           .left = true,
                           .link = file.link.value_or("")});
    }
    if (more > 0)
        entries.push_back(
            {.step = step,
             .name = tr("%1 more files").arg(QLocale().toString(qulonglong{more})).toStdString(),
             .artifact = {.type = "folder", .path = folder},
             .left = true});
}

void RunArtifacts::present()
{
    if (!isVisible() || !m_run.run())
        return;
    fetchLeftFiles();
    std::vector<Entry> entries;
    for (const auto& step : stepsInOrder(*m_run.run())) {
        addOutputs(step, m_run.step(step)->outputs, entries);
        if (const api::StepActivity* activity = m_run.activityOf(step))
            addOutputs(step, activity->files, entries);
        addLeftFiles(step, entries);
    }
    setCurrentIndex(entries.empty() ? 0 : 1);
    if (entries == m_entries)
        return;
    const auto before = chosen();
    m_list->clear();
    m_entries = std::move(entries);
    for (const auto& entry : m_entries) {
        const bool hasSize = !entry.left || entry.artifact.type != "folder";
        auto* item = new QTreeWidgetItem(
            m_list,
            {qs(entry.step), qs(entry.name), qs(entry.artifact.type),
             hasSize ? QLocale().formattedDataSize(static_cast<qint64>(entry.artifact.size)) : QString()});
        if (before && entry.step == before->step && entry.name == before->name)
            m_list->setCurrentItem(item);
    }
    if (!m_list->currentItem())
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

std::optional<RunArtifacts::Entry> RunArtifacts::chosen() const
{
    if (!m_list->currentItem())
        return std::nullopt;
    return m_entries.at(static_cast<std::size_t>(m_list->currentIndex().row()));
}

void RunArtifacts::preview()
{
    const auto entry = chosen();
    if (!entry)
        return;
    const std::string& type = entry->artifact.type;
    m_save->setEnabled(type == "file" || type == "table" || type == "value");
    const auto left = m_leftFiles.find(entry->step);
    m_copyAll->setVisible(left != m_leftFiles.end() && !left->second.shown.files.empty());
    if (!entry->left)
        m_preview->present(qs(entry->name), entry->artifact);
    else if (type == "file")
        m_preview->presentFile(qs(entry->name), entry->artifact, downloadOf(*entry));
    else
        m_preview->presentNothing(type == "link" ? tr("It is a link to %1").arg(qs(entry->link))
                                                 : tr("They are in %1").arg(qs(entry->artifact.path)));
}

void RunArtifacts::save()
{
    const auto entry = chosen();
    if (!entry)
        return;
    const ApiCall call = downloadOf(*entry);
    const QString file = askWhereToSave(this, qs(entry->name).section('/', -1),
                                        entry->artifact.type == "table" ? "parquet" : "");
    if (!file.isEmpty())
        saveAnswer(m_run.engine(), this, call, file, [this](const QString& cause) { emit failed(cause); });
}

void RunArtifacts::copyLeftFiles()
{
    const std::string run = m_run.id();
    const auto entry = chosen();
    if (!entry)
        return;
    const std::string step = entry->step;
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
            copyStepFiles(client, {run, step}, client.call(api::listStepFiles, {run, step}).files, folder);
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
