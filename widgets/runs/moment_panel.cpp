#include "runs/moment_panel.h"

#include "protocol/readings.h"
#include "runs/log_view.h"

#include <QDateTime>

namespace trainyard {
namespace {

TextRows rowsOf(const Json& batch)
{
    TextRows table{{MomentPanel::tr("Row")}};
    for (const auto& name : member(batch, "columns"))
        table.titles << textOf(name);
    for (std::size_t i = 0; i < batch.at("rows").size(); ++i) {
        QStringList& row = table.rows.emplace_back(QString::number(batch.at("rows")[i].get<qint64>() + 1));
        for (const auto& value : batch.at("values").at(i))
            row << textOf(value);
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
    setCornerWidget(makeIconButton("close", tr("Close the log"), [this] { dismiss(); }));
    connect(&m_run, &RunWatch::runChanged, this, &MomentPanel::offerBatch);
    connect(this, &QTabWidget::currentChanged, this, &MomentPanel::offerBatch);
}

void MomentPanel::offerBatch()
{
    if (m_run.run().is_null())
        return;
    const QString uses = textOf(member(m_run.step(m_address.at("step")), "uses"));
    setTabVisible(1, m_address.at("name") == "loss" && uses.startsWith("train.") && uses != "train.trees");
    if (currentIndex() == 1)
        m_rows.request();
}

void MomentPanel::present(const Json& address, const TraceColumn& column)
{
    m_address = address;
    m_step = column.step;
    const QString time =
        QDateTime::fromMSecsSinceEpoch(qRound64(column.time * 1000)).toString(QStringLiteral("HH:mm:ss"));
    const QString step = QLocale().toString(qint64{column.step});
    setTabText(0, isReadingName(plainText(address.at("name"))) ? tr("Log at %1").arg(time)
                                                               : tr("Log at step %1, %2").arg(step, time));
    setTabText(1, tr("Rows of batch %1").arg(step));
    m_run.watch(address.at("run"));
    show();
    m_log->showMoment(address.at("step"), address.at("rank"), column.time);
    offerBatch();
}

void MomentPanel::dismiss()
{
    hide();
    m_run.watch({});
}

void MomentPanel::fetchBatch()
{
    m_noBatch->present(tr("Finding the rows…"));
    m_batchPages->setCurrentWidget(m_noBatch);
    const ApiCall call{
        .path = {"runs", m_address.at("run"), "steps", m_address.at("step"), "batches", toText(m_step)}};
    m_run.engine().perform(
        this, [call](EngineClient& client) { return rowsOf(client.call(call)); },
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
