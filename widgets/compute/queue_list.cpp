#include "compute/queue_list.h"

#include <QHeaderView>

namespace trainyard {
namespace {

QString holdingsOf(const api::QueueEntry& entry, const std::vector<api::GpuStatus>& gpus)
{
    std::map<std::string, Strings> numbers;
    for (const auto& gpu : gpus) {
        if (contains(entry.gpus, gpu.reading.uuid))
            numbers[gpu.host].push_back(toText(gpu.reading.index));
    }
    QStringList parts{entry.workers > 1 ? QueueList::tr("%1 workers").arg(entry.workers)
                                        : QueueList::tr("1 worker")};
    if (!entry.target.empty())
        parts << QueueList::tr("on %1").arg(qs(entry.target));
    if (entry.gpus.size() > 8 || (numbers.empty() && entry.gpus.size() > 1)) {
        parts << QueueList::tr("%1 GPUs").arg(entry.gpus.size());
    } else {
        for (const auto& [host, held] : numbers)
            parts << QueueList::tr("GPU %1 of %2").arg(qs(join(held)), qs(host));
    }
    parts << QueueList::tr("since %1").arg(dateTimeText(entry.since));
    return parts.join(QStringLiteral("  ·  "));
}

} // namespace

QueueList::QueueList()
{
    m_list->setAccessibleName(tr("Queue"));
    fillWith(this, makeColumn({makeLabel(tr("QUEUE"), "section"), m_list, m_more}, 0, 4));
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_list, signal, this, [this](const QTreeWidgetItem* item) {
            emit runWanted(item->data(0, Qt::UserRole).toString().toStdString());
        });
    }
    hide();
}

void QueueList::present(const api::ComputeStatus& status)
{
    constexpr int kMostInView = 10;
    while (std::cmp_greater(m_list->topLevelItemCount(), status.queue.size()))
        delete m_list->takeTopLevelItem(0);
    int row = 0;
    std::size_t unlisted = status.waiting;
    for (const auto& entry : status.queue) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const StateLook look = Theme::look(entry.state);
        const bool waits = entry.state == State::Queued;
        int column = 0;
        for (const QString& text : {look.word, qs(shortened(entry.title)), qs(entry.step),
                                    waits ? reasonText(entry.reason) : holdingsOf(entry, status.gpus)})
            item->setText(column++, text);
        item->setIcon(0, Theme::icon(look.icon, look.tone));
        item->setData(0, Qt::UserRole, qs(entry.run));
        unlisted -= waits ? 1 : 0;
        ++row;
    }
    m_list->setFixedHeight(m_list->header()->sizeHint().height() +
                           std::min(row, kMostInView) * std::max(0, m_list->sizeHintForRow(0)) + 4);
    m_more->setText(tr("Further steps that wait: %1").arg(unlisted));
    m_more->setVisible(unlisted > 0);
    setVisible(row > 0);
}

} // namespace trainyard
