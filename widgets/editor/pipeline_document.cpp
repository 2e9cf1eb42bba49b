#include "editor/pipeline_document.h"

#include "graph/auto_layout.h"
#include "kit/text.h"
#include "pipeline/editing/rereading.h"
#include "pipeline/importers/importers.h"
#include "pipeline/instance_names.h"
#include "protocol/workspace.h"
#include "qt/background.h"

#include <QSaveFile>

#include <algorithm>
#include <ranges>

namespace trainyard {
namespace {

// Whether the two differ at most in positions, frames, comments and the way that values are written.
bool meanTheSame(const YamlNode& one, const YamlNode& other, bool holdsSteps)
{
    if (one.kind != other.kind || one.text != other.text ||
        (one.quoted != other.quoted && one.toJson() != other.toJson()))
        return false;
    const auto matters = std::views::filter([holdsSteps](const YamlEntry& entry) {
        return !holdsSteps || (entry.key.text != "layout" && entry.key.text != "frames");
    });
    const auto sameStep = [](const YamlEntry& a, const YamlEntry& b) {
        return a.key.text == b.key.text && meanTheSame(a.value, b.value, true);
    };
    return std::ranges::equal(
               one.items, other.items,
               [](const YamlNode& a, const YamlNode& b) { return meanTheSame(a, b, false); }) &&
           std::ranges::equal(
               one.entries | matters, other.entries | matters, [&](const YamlEntry& a, const YamlEntry& b) {
                   return a.key.text == b.key.text &&
                          (holdsSteps && a.key.text == "steps" && a.value.isMap() && b.value.isMap()
                               ? std::ranges::equal(a.value.entries, b.value.entries, sameStep)
                               : meanTheSame(a.value, b.value, false));
               });
}

// Freeing a large pipeline takes milliseconds.
void freeElsewhere(std::shared_ptr<const void> owned)
{
    poolOf(Lane::Quick).start([owned = std::move(owned)] {});
}

} // namespace

// Holds only the part of the text that differs.
class PipelineDocument::TextChange : public QUndoCommand {
public:
    TextChange(PipelineDocument& document, const QString& label, std::string_view after)
        : QUndoCommand(label), m_document(document)
    {
        std::string_view before = document.m_text;
        m_offset = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
        before.remove_prefix(m_offset);
        after.remove_prefix(m_offset);
        const auto common = static_cast<std::size_t>(
            std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
            before.rbegin());
        m_present = before.substr(0, before.size() - common);
        m_absent = after.substr(0, after.size() - common);
    }

    void undo() override { redo(); }

    void redo() override
    {
        const std::optional<std::string> oldText = m_document.m_text;
        m_document.m_text.replace(m_offset, m_present.size(), m_absent);
        m_present.swap(m_absent);
        m_document.reread(oldText);
    }

private:
    PipelineDocument& m_document;
    std::size_t m_offset;
    std::string m_present;
    std::string m_absent;
};

PipelineDocument::PipelineDocument(fs::path file, std::string savedText)
    : m_file(std::move(file)), m_text(savedText), m_savedText(std::move(savedText))
{
    // An editor that saves in place first leaves the file empty for a moment.
    m_settling.setSingleShot(true);
    m_settling.setInterval(150);
    connect(&m_settling, &QTimer::timeout, this, &PipelineDocument::checkFile);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty())
            m_settling.start();
    });
    watchFile();
    reread();
}

QString PipelineDocument::title() const
{
    // Every project has a pipeline.yaml, so that name tells no tabs apart.
    const std::string own =
        m_file.empty() || m_file.stem() == "pipeline" ? pipeline().name : m_file.filename().native();
    const QString name =
        m_file.empty() && valueAt({"name"}).isNull() ? tr("Untitled") : qs(shortened(own, 40));
    return isModified() ? tr("%1 •").arg(name) : name;
}

PipelineSource PipelineDocument::source(const Overrides& overrides) const
{
    // No file lies in this folder, so the paths in an unsaved pipeline are absolute.
    const fs::path file = m_file.empty() ? userDataFolder() / "unsaved/untitled.yaml" : m_file;
    return {m_text, file, file.parent_path(), overrides};
}

const YamlNode& PipelineDocument::valueAt(const Strings& path) const
{
    static const YamlNode nothing;
    return m_reading.tree ? m_reading.tree->at(pathInGroups(m_groupPath.groups(), path)) : nothing;
}

std::string PipelineDocument::problemName(const std::string& step) const
{
    return withoutNumbers(m_groupPath.prefix() + step);
}

void PipelineDocument::setGroupPath(GroupPath groupPath)
{
    m_groupPath = std::move(groupPath);
    follow();
    emit changed(false);
}

void PipelineDocument::follow()
{
    m_groupPath.fit(m_reading.pipeline);
    m_inGroup = m_groupPath.stops.empty() ? Pipeline() : m_groupPath.stepsIn(m_reading.pipeline);
    Positions& remembered = m_remembered[m_groupPath.groups()];
    m_positions = completeLayout(pipeline(), remembered);
    for (const auto& [step, position] : m_positions) {
        if (!pipeline().layout.contains(step))
            remembered[step] = position;
    }
}

void PipelineDocument::reread(const std::optional<std::string>& oldText)
{
    auto old = std::make_shared<PipelineReading>(std::exchange(
        m_reading, oldText ? readTakingSteps(source(), *oldText, m_reading, std::exchange(m_editedTree, {}))
                           : readPipeline(source())));
    // A problem's line moves with a comment above it.
    const bool inMeaning = !oldText || !old->tree || !m_reading.tree || old->problems != m_reading.problems ||
                           !meanTheSame(*old->tree, *m_reading.tree, true);
    follow();
    emit changed(inMeaning);
    emit savedStateChanged();
    freeElsewhere(std::move(old));
}

std::optional<QString> PipelineDocument::edit(const QString& label,
                                              const std::function<void(PipelineEditor&)>& change)
{
    if (pipeline().translated)
        return tr("This file belongs to another system, so it is shown and run, but not changed.");
    try {
        PipelineEditor editor(m_text, m_reading, source().file, m_positions, m_groupPath.groups());
        change(editor);
        // A renamed step that has no place in the file stays where it was.
        for (const auto& [step, position] : editor.shown()) {
            if (!m_positions.contains(step))
                m_remembered[m_groupPath.groups()][step] = position;
        }
        const std::string text = editor.text();
        replaceText(label, text, std::move(editor).takeUpdatedTree());
        return std::nullopt;
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
}

void PipelineDocument::replaceText(const QString& label, const std::string& text,
                                   std::optional<YamlNode> tree)
{
    if (text == m_text)
        return;
    m_editedTree = std::move(tree);
    m_history.push(new TextChange(*this, label, text));
}

void PipelineDocument::save()
{
    if (foreignText())
        checkFile();
    else
        write(m_file);
}

void PipelineDocument::saveAs(const fs::path& file)
{
    const fs::path target = fs::weakly_canonical(file.parent_path()) / file.filename();
    const int before = m_history.index();
    const bool hadRelativePaths = !m_file.empty();
    setGroupPath({});
    edit(tr("move the paths"), [&](PipelineEditor& editor) { editor.moveTo(target); });
    try {
        write(target);
    } catch (const Error&) {
        m_history.setIndex(before);
        throw;
    }
    // Undoing would bring back paths that start at the old folder.
    if (hadRelativePaths && m_history.index() != before)
        m_history.clear();
    reread();
}

void PipelineDocument::write(const fs::path& file)
{
    QSaveFile output(qs(file));
    if (!output.open(QIODevice::WriteOnly) || output.write(m_text.data(), std::ssize(m_text)) < 0 ||
        !output.commit())
        throw badInput(tr("Cannot save %1: %2.").arg(qs(file), output.errorString()).toStdString());
    m_file = file;
    m_savedText = m_text;
    watchFile();
    emit savedStateChanged();
}

void PipelineDocument::watchFile()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (!m_file.empty())
        m_watcher.addPaths({qs(m_file), qs(m_file.parent_path())});
}

std::optional<std::string> PipelineDocument::foreignText() const
{
    try {
        std::string text = m_file.empty() ? m_savedText : loadPipelineFile(m_file).text;
        return text == m_savedText ? std::nullopt : std::optional(std::move(text));
    } catch (const Error&) {
        // A file that is gone is written again by the next save.
        return std::nullopt;
    }
}

void PipelineDocument::checkFile()
{
    watchFile();
    if (std::error_code error; !m_file.empty() && !m_savedText.empty() && !fs::exists(m_file, error)) {
        m_savedText.clear();
        emit savedStateChanged();
        emit vanished();
    }
    const auto foreign = foreignText();
    if (foreign && isModified() && foreign != m_text)
        emit conflicted();
    else if (foreign)
        resolveConflict(false);
}

void PipelineDocument::resolveConflict(bool keepMine)
{
    m_savedText = foreignText().value_or(m_savedText);
    if (!keepMine)
        replaceText(tr("reload from disk"), m_savedText);
    emit savedStateChanged();
}

} // namespace trainyard
