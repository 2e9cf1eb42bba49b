#include "runs/moment_panel.h"

#include "contract/batches.h"
#include "protocol/readings.h"
#include "runs/fork_dialog.h"
#include "runs/log_view.h"

#include <QDateTime>

namespace trainyard {
namespace {

TextRows rowsOf(const api::TrainingBatch& batch)
{
    TextRows table{{MomentPanel::tr("Row")}};
    for (const auto& name : batch.columns)
        table.titles << qs(name);
    for (std::size_t i = 0; i < batch.rows.size(); ++i) {
        QStringList& row = table.rows.emplace_back(QString::number(batch.rows[i] + 1));
        for (const auto& value : batch.values.at(i))
            row << qs(value.value_or(""));
    }
    return table;
}

} // namespace

MomentPanel::MomentPanel(EngineLink& engine) : m_run(engine), m_log(new LogView(m_run))
{
    setAccessibleName(tr("Behind the point"));
    m_batchPages->addWidget(m_noBatch);
    m_batchPages->addWidget(m_batch);
    addTab(m_log, {});
    addTab(m_batchPages, {});
    setCornerWidget(makeRow({m_fork, makeIconButton("close", tr("Close the log"), [this] { dismiss(); })}));
    connect(&m_run, &RunWatch::runChanged, this, &MomentPanel::offerBatch);
    connect(this, &QTabWidget::currentChanged, this, &MomentPanel::offerBatch);
}

void MomentPanel::offerBatch()
{
    if (!m_run.run())
        return;
    const api::Step* step = m_run.step(m_address.step);
    const std::string uses = step ? step->uses : "";
    setTabVisible(1, m_address.name == "loss" && trainsNetwork(uses) && !isRecipe(uses));
    m_fork->setVisible(mayHaveCheckpoints(uses) && m_address.step.find('[') == std::string::npos);
    if (currentIndex() == 1)
        m_rows.request();
}

void MomentPanel::present(const api::CurveAddress& address, const TraceColumn& column)
{
    m_address = address;
    m_step = column.step;
    m_time = column.time;
    const QString time =
        QDateTime::fromMSecsSinceEpoch(qRound64(column.time * 1000)).toString(QStringLiteral("HH:mm:ss"));
    const QString step = QLocale().toString(qint64{column.step});
    setTabText(0, isReadingName(address.name) ? tr("Log at %1").arg(time)
                                              : tr("Log at step %1, %2").arg(step, time));
    setTabText(1, tr("Rows of batch %1").arg(step));
    m_run.watch(address.run);
    show();
    m_log->showMoment(address.step, address.rank.value_or(0), column.time);
    offerBatch();
}

void MomentPanel::dismiss()
{
    hide();
    m_run.watch({});
}

void MomentPanel::offerFork()
{
    m_checkpoints.call(
        api::getSteering, {m_address.run}, [this](const Result<std::vector<api::StepSteering>>& found) {
            if (!found) {
                emit failed(found.error().what());
                return;
            }
            auto steps = *found;
            for (auto& step : steps) {
                // The number in a script's file name may count epochs, and a reading has only a time.
                const bool byTime = step.uses == "command" || isReadingName(m_address.name);
                std::erase_if(step.checkpoints, [&](const api::SavedCheckpoint& one) {
                    return step.step != m_address.step ||
                           (byTime ? one.time >= m_time : one.number >= m_step);
                });
            }
            std::erase_if(steps, [](const api::StepSteering& step) { return step.checkpoints.empty(); });
            if (steps.empty()) {
                emit failed(tr("%1 has no checkpoint from before this point.").arg(qs(m_address.step)));
                return;
            }
            auto* dialog = new ForkDialog(m_run.engine(), m_address.run, std::move(steps), this);
            connect(dialog, &ForkDialog::started, this, &MomentPanel::runStarted);
            dialog->open();
        });
}

void MomentPanel::fetchBatch()
{
    m_noBatch->present(tr("Finding the rows…"));
    m_batchPages->setCurrentWidget(m_noBatch);
    const api::TrainingBatchRef batch{m_address.run, m_address.step, m_step};
    m_run.engine().perform(
        this, [batch](EngineClient& client) { return rowsOf(client.call(api::getTrainingBatch, batch)); },
        [this](const Result<TextRows>& rows) {
            if (!m_rows.finished())
                return;
            if (!rows) {
                m_noBatch->present(rows.error().what());
                return;
            }
            m_batchPages->setCurrentWidget(m_batch);
            m_batch->present(*rows);
        });
}

} // namespace trainyard
