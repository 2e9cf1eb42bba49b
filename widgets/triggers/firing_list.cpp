#include "triggers/firing_list.h"

#include "triggers/trigger_looks.h"

#include <QScrollBar>

namespace trainyard {

FiringList::FiringList(EngineLink& engine)
    : m_engine(engine), m_showRun(makeButton(tr("Show the run"), [this] { openRun(); }))
{
    const auto asking = [this](const char* action) {
        return [this, action] { emit actionWanted(action, plainText(member(current(), "id"))); };
    };
    m_retry = makeButton(tr("Try again"), asking("retry"));
    m_drop = makeButton(tr("Drop"), asking("drop"));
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
        m_firings = Json::array();
        presentList();
    }
    m_listing.request();
}

void FiringList::fetch()
{
    m_engine.call(this, {.path = {"triggers", m_trigger, "firings"}, .query = {{"limit", "200"}}},
                  [this, asked = m_trigger](const Result<Json>& firings) {
                      m_listing.finished();
                      if (firings && asked == m_trigger && std::exchange(m_firings, *firings) != *firings)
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
            auto* item = new QTreeWidgetItem(
                m_list, {dateTimeText(firing.at("time")), look.word,
                         firing.at("run_state").is_null() ? QString() : textOf(firing.at("run")),
                         textOf(firing.at("event")).simplified()});
            item->setIcon(1, Theme::icon(look.icon, look.tone));
            item->setData(0, Qt::UserRole, textOf(firing.at("id")));
            if (!m_list->currentItem() || item->data(0, Qt::UserRole) == chosen)
                m_list->setCurrentItem(item);
        }
        m_list->verticalScrollBar()->setValue(position);
    }
    presentCurrent();
}

Json FiringList::current() const
{
    const int row = m_list->currentIndex().row();
    return row < 0 ? Json() : m_firings.at(static_cast<std::size_t>(row));
}

void FiringList::presentCurrent()
{
    const Json firing = current();
    const QString state = textOf(member(firing, "state"));
    QStringList values;
    for (const auto& [name, value] : member(firing, "values").items())
        values << QStringLiteral("%1: %2").arg(qs(name), textOf(value));
    const QString reason = textOf(member(firing, "reason"));
    m_reason->setText((reason.isEmpty() ? values.join(QStringLiteral("  ·  ")) : reason).left(600));
    m_showRun->setVisible(!member(firing, "run_state").is_null());
    m_retry->setVisible(state == "failed");
    m_drop->setVisible(state == "failed" || state == "waiting");
}

void FiringList::openRun()
{
    if (const Json firing = current(); !member(firing, "run_state").is_null())
        emit runWanted(firing.at("run"));
}

} // namespace trainyard
