#include "triggers/firing_list.h"

#include "triggers/trigger_looks.h"

#include <QScrollBar>

namespace trainyard {

FiringList::FiringList(EngineLink& engine)
    : m_listing(engine), m_showRun(makeButton(tr("Show the run"), [this] { openRun(); }))
{
    m_retry = makeButton(tr("Try again"), [this] {
        if (const api::Firing* firing = current())
            emit retryWanted(firing->id);
    });
    m_drop = makeButton(tr("Drop"), [this] {
        if (const api::Firing* firing = current())
            emit dropWanted(firing->id);
    });
    auto* empty = new EmptyState;
    empty->present(tr("Nothing has happened yet. Each event will be listed here with its run."));
    addWidget(empty);

    m_list->setAccessibleName(tr("Trigger history"));
    m_reason->setAccessibleName(tr("What became of the event"));
    m_reason->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* foot = makeRow({m_reason, m_retry, m_drop, m_showRun});
    foot->layout()->setContentsMargins(Theme::kMargin, Theme::kGap, Theme::kMargin, Theme::kGap);
    m_list->setObjectName("toolbar");
    addWidget(makeColumn({m_list, foot}));

    connect(m_list, &QTreeWidget::currentItemChanged, this, &FiringList::presentCurrent);
    connect(m_list, &QTreeWidget::itemActivated, this, &FiringList::openRun);
}

void FiringList::follow(const std::string& trigger)
{
    if (std::exchange(m_trigger, trigger) != trigger) {
        m_firings.clear();
        presentList();
    } else if (m_listing.isPending()) {
        // A stream of events must not keep every answer from arriving.
        m_askAgain = true;
        return;
    }
    m_listing.call(api::listFirings, {trigger, 200}, [this](const Result<std::vector<api::Firing>>& firings) {
        if (std::exchange(m_askAgain, false))
            follow(m_trigger);
        if (!firings || api::encode(*firings) == api::encode(m_firings))
            return;
        m_firings = *firings;
        presentList();
    });
}

void FiringList::presentList()
{
    setCurrentIndex(m_firings.empty() ? 0 : 1);
    {
        const QSignalBlocker quiet(m_list);
        const int position = m_list->verticalScrollBar()->value();
        // While the newest is chosen, the choice follows the newest.
        const QVariant chosen =
            m_list->currentIndex().row() > 0 ? m_list->currentItem()->data(0, Qt::UserRole) : QVariant();
        m_list->clear();
        for (const auto& firing : m_firings) {
            const StateLook look = firingLook(firing);
            auto* item =
                new QTreeWidgetItem(m_list, {dateTimeText(firing.time), look.word,
                                             firing.runState ? qs(firing.run.value_or("")) : QString(),
                                             qs(firing.event).simplified()});
            item->setIcon(1, Theme::icon(look.icon, look.tone));
            item->setData(0, Qt::UserRole, QString::number(firing.id));
            if (!m_list->currentItem() || item->data(0, Qt::UserRole) == chosen)
                m_list->setCurrentItem(item);
        }
        m_list->verticalScrollBar()->setValue(position);
    }
    presentCurrent();
}

const api::Firing* FiringList::current() const
{
    const int row = m_list->currentIndex().row();
    return row < 0 ? nullptr : &m_firings.at(static_cast<std::size_t>(row));
}

void FiringList::presentCurrent()
{
    const api::Firing* chosen = current();
    const api::Firing firing = chosen ? *chosen : api::Firing{.state = FiringState::Skipped};
    QStringList values;
    for (const auto& [name, value] : firing.values)
        values << QStringLiteral("%1: %2").arg(qs(name), textOf(value));
    const QString reason = qs(firing.reason.value_or(""));
    m_reason->setText((reason.isEmpty() ? values.join(QStringLiteral("  ·  ")) : reason).left(600));
    m_showRun->setVisible(firing.runState.has_value());
    m_retry->setVisible(firing.state == FiringState::Failed);
    m_drop->setVisible(firing.state == FiringState::Failed || firing.state == FiringState::Waiting);
}

void FiringList::openRun()
{
    if (const api::Firing* firing = current(); firing && firing->runState && firing->run)
        emit runWanted(std::string(*firing->run));
}

} // namespace trainyard
