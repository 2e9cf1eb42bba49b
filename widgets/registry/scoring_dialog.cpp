#include "registry/scoring_dialog.h"

#include "base/content/sqlite_snapshot.h"
#include "client/model_requests.h"
#include "client/report_requests.h"
#include "contract/model_files.h"
#include "kit/saving.h"

#include <QFileInfo>

#include <numeric>

namespace trainyard {
namespace {

bool isProbability(const api::PreviewColumn& column)
{
    return column.name.starts_with("probability_");
}

QString cellText(const api::PreviewColumn& column, const std::string& text)
{
    const auto number = column.type == "number" ? parseNumber(text) : std::nullopt;
    if (!number)
        return qs(text).simplified();
    return isProbability(column) ? QString::number(*number, 'f', 4) : qs(numberText(*number));
}

} // namespace

ScoringDialog::ScoringDialog(EngineLink& engine, const QString& reference, QString file, QWidget* parent)
    : QDialog(parent),
      m_call(engine),
      m_file(std::move(file)),
      m_save(makeButton(
          tr("Save as…"),
          [this] {
              if (const QString output =
                      askWhereToSave(this, QFileInfo(m_file).completeBaseName() + "-scored", "csv");
                  !output.isEmpty())
                  saveAs(output);
          },
          "accent"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("%1, scored by %2").arg(QFileInfo(m_file).fileName(), reference));
    resize(900, 560);
    m_status->setAccessibleName(tr("State of the scoring"));
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_problem->setAccessibleName(tr("Problems with the file"));
    m_problem->hide();
    m_save->setEnabled(false);
    fillWith(this, makeColumn({m_problem, m_table,
                               makeRow({m_status, makeButton(tr("Close"), [this] { reject(); }), m_save})},
                              Theme::kMargin, Theme::kGap));
    score(reference.toStdString());
}

void ScoringDialog::score(const std::string& reference)
{
    m_status->setText(tr("Scoring…"));
    const auto work = [reference, rows = m_file.toStdString(), output = predictions(),
                       folder = m_folder](EngineClient& client) {
        if (!folder->isValid())
            throw badInput(folder->errorString().toStdString());
        const auto snapshot = snapshotIfLiveDatabase(rows);
        ApiCall request = callOf(api::predictFile, {.model = reference,
                                                    .name = fs::path(rows).filename(),
                                                    .body = {snapshot ? snapshot->path().native() : rows}});
        Strings warnings;
        request.warn = [&](const std::string& warning) { warnings.push_back(warning); };
        download(client, request, output);
        return warnings;
    };
    m_call.perform(work, [this, reference](const Result<Strings>& warnings) {
        m_problem->setText(warnings ? qs(shortened(join(*warnings, "\n"), 1000)) : warnings.error().what());
        m_problem->setHidden(m_problem->text().isEmpty());
        m_save->setEnabled(static_cast<bool>(warnings));
        if (warnings)
            preview(reference);
        else
            m_status->setText(tr("The file was not scored."));
    });
}

void ScoringDialog::preview(const std::string& reference)
{
    static constexpr int kMostRows = 1000;
    m_call.perform(
        [upload = tableUpload(predictions(), reference), folder = m_folder](EngineClient& client) {
            return client.call(
                api::previewRows,
                {.digest = client.call(api::storeLabelledTable, upload).table, .limit = kMostRows});
        },
        [this](const Result<api::PreviewPage>& page) {
            page ? present(*page)
                 : m_status->setText(
                       tr("The predictions can be saved, but not shown: %1").arg(page.error().what()));
        });
}

void ScoringDialog::present(const api::PreviewPage& page)
{
    std::vector<std::size_t> order(page.columns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t column) {
        return page.columns[column].name == "prediction" || isProbability(page.columns[column]);
    });
    TextRows texts{{}, std::vector<QStringList>(page.rows.size())};
    for (const std::size_t column : order) {
        texts.titles << qs(page.columns[column].name);
        for (std::size_t row = 0; row < page.rows.size(); ++row)
            texts.rows[row] << cellText(page.columns[column], page.rows[row].at(column).value_or(""));
    }
    m_status->setText(
        std::ssize(page.rows) < page.total
            ? tr("Rows scored: %L1. The first %L2 are shown.").arg(page.total).arg(page.rows.size())
            : tr("Rows scored: %L1").arg(page.total));
    m_table->present(std::move(texts));
}

void ScoringDialog::saveAs(const QString& output)
{
    const auto copy = [rows = m_file.toStdString(), from = predictions(), to = fs::path(output.toStdString()),
                       folder = m_folder] {
        if (std::error_code absent; fs::equivalent(rows, to, absent))
            throw badInput(tr("That would replace the file that was scored.").toStdString());
        const TemporaryPath draft(fs::absolute(to).parent_path());
        fs::copy_file(from, draft.path());
        fs::rename(draft.path(), to);
        return true;
    };
    runInBackground(this, copy, [this, output](const Result<bool>& saved) {
        m_status->setText(saved ? tr("Saved %1.").arg(output) : saved.error().what());
    });
}

} // namespace trainyard
