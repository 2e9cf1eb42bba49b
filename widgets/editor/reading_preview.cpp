#include "editor/reading_preview.h"

#include "base/content/sqlite_snapshot.h"
#include "client/upload_requests.h"
#include "pipeline/yaml_writer.h"

#include <QHeaderView>

namespace trainyard {
namespace {

constexpr std::uint64_t kLargestPreviewed = std::uint64_t{50} * 1024 * 1024;

} // namespace

std::string uploadTableFile(EngineClient& client, const fs::path& file)
{
    const auto snapshot = snapshotIfLiveDatabase(file);
    const fs::path& settled = snapshot ? snapshot->path() : file;
    const FileTree tree = scanTree(settled, FileHasher(client.workspace().digestMemo()));
    uploadTrees(client, {{settled, &tree}});
    return tree.digest();
}

std::optional<api::TriedReading> readThroughEngine(EngineClient& client, const fs::path& file,
                                                   const Json& options, std::uint64_t largest)
{
    if (!fs::is_regular_file(file) || fs::file_size(file) > largest)
        return std::nullopt;
    return client.call(api::tryReading, {.digest = uploadTableFile(client, file),
                                         .body = {.with = options, .name = file.filename()}});
}

ReadingPreview::ReadingPreview(PipelineDocument& document, RunSession& session, std::string step)
    : m_document(document), m_session(session), m_step(std::move(step))
{
    m_columns->setAccessibleName(tr("Columns as they are read"));
    m_columns->setSelectionMode(QAbstractItemView::NoSelection);
    m_columns->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_columns->setFixedHeight(170);
    m_doubt->setAccessibleName(tr("Why the file cannot be read"));
    fillWith(this, makeColumn({m_doubt, m_offers, m_summary, m_columns}, 0, 6));
    connect(&session, &RunSession::changed, this, &ReadingPreview::readIfChanged);
    presentNote({});
    readIfChanged();
}

void ReadingPreview::readIfChanged()
{
    const Step* step = m_document.pipeline().find(m_step);
    if (!step || !step->files.contains("path")) {
        m_asked.reset();
        m_reading.cancel();
        presentNote({});
        return;
    }
    const auto planned = m_session.plan().find(m_step);
    const Question asked{step->files.at("path").path, step->with,
                         planned == m_session.plan().end() ? "" : planned->second.reason};
    if (std::exchange(m_asked, asked) == asked)
        return;
    m_reading.perform(
        [asked](EngineClient& client) {
            return readThroughEngine(client, asked.file, asked.options, kLargestPreviewed);
        },
        [this](const Result<std::optional<api::TriedReading>>& reading) {
            if (!reading)
                presentDoubt(reading.error().what());
            else if (const auto& table = *reading)
                presentTable(*table);
            else
                presentNote(tr("Run up to %1 to see what it reads.").arg(qs(m_step)));
        });
}

void ReadingPreview::presentNote(const QString& note)
{
    for (auto* offer : m_offers->findChildren<QPushButton*>()) {
        offer->hide();
        offer->deleteLater();
    }
    for (QWidget* part : QList<QWidget*>{m_doubt, m_offers, m_columns})
        part->hide();
    m_summary->setText(note);
    m_summary->setVisible(!note.isEmpty());
}

void ReadingPreview::presentTable(const api::TriedReading& reading)
{
    constexpr std::size_t kMostColumns = 500;
    const auto& columns = reading.page.columns;
    QStringList lines{tr("Rows: %L1. Columns: %L2.").arg(reading.page.total).arg(columns.size())};
    for (const auto& warning : reading.warnings)
        lines << qs(warning);
    presentNote(lines.join('\n'));
    m_columns->clear();
    for (std::size_t column = 0; column < std::min(columns.size(), kMostColumns); ++column) {
        const auto& rows = reading.page.rows;
        const QStringList cells{qs(columns[column].name), qs(columns[column].type),
                                rows.empty() ? QString() : qs(rows[0].at(column).value_or(""))};
        auto* item = new QTreeWidgetItem(m_columns, cells);
        for (int cell = 0; cell < cells.size(); ++cell)
            item->setToolTip(cell, plainTip(cells[cell]));
    }
    m_columns->show();
}

// A message has each setting that would help between backticks, as `name` or `name: value`.
void ReadingPreview::presentDoubt(const QString& message)
{
    presentNote({});
    m_doubt->setText(QString(message).remove('`'));
    const Step* step = m_document.pipeline().find(m_step);
    const QStringList parts = message.split('`');
    for (qsizetype i = 1; step && step->type && i < parts.size(); i += 2) {
        const std::string option = parts[i].section(':', 0, 0).toStdString();
        if (std::ranges::find(step->type->options, option, &Option::name) == step->type->options.end())
            continue;
        Problems problems;
        const YamlNode value =
            parseYaml(parts[i].section(':', 1).toStdString(), problems).value_or(YamlNode());
        auto* offer = makeButton(withoutMnemonics(value.isNull() ? tr("Set %1…").arg(qs(option)) : parts[i]),
                                 [this, option, value] { apply(option, value); });
        offer->setMinimumWidth(1);
        m_offers->layout()->addWidget(offer);
        offer->show();
    }
    m_doubt->show();
    m_offers->show();
}

void ReadingPreview::apply(const std::string& option, const YamlNode& value)
{
    if (value.isNull()) {
        emit fieldWanted("with." + option);
        return;
    }
    // One more column's type leaves the others' as they are.
    const auto refusal = m_document.edit(tr("set %1").arg(qs(option)), [&](PipelineEditor& editor) {
        for (const auto& entry : value.entries)
            editor.setValue({"steps", m_step, "with", option, entry.key.text},
                            yamlFrom(entry.value.toJson()));
        if (!value.isMap())
            editor.setValue({"steps", m_step, "with", option}, yamlFrom(value.toJson()));
    });
    if (refusal)
        m_doubt->setText(*refusal);
}

} // namespace trainyard
