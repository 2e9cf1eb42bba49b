#include "triggers/triggers_page.h"

#include "triggers/notices_dialog.h"
#include "triggers/trigger_detail.h"
#include "triggers/trigger_form.h"
#include "triggers/trigger_looks.h"

#include <QHeaderView>

namespace trainyard {

TriggersPage::TriggersPage(EngineLink& engine, std::function<QString()> currentFile)
    : m_engine(engine), m_currentFile(std::move(currentFile))
{
    connect(&engine, &EngineLink::connected, this, &TriggersPage::refresh);
    connect(&engine, &EngineLink::happened, this, [this](const Json& event) {
        if (contains(Strings{"triggers", "run", "deleted"}, plainText(event.at("type"))))
            refresh();
    });
}

void TriggersPage::showEvent(QShowEvent* event)
{
    // Only now, so that the window starts no slower for a page that is not opened.
    if (!m_list)
        build();
    refresh();
    QStackedWidget::showEvent(event);
}

void TriggersPage::build()
{
    auto* empty = new EmptyState;
    empty->present(
        tr("A trigger starts a pipeline on a schedule, or when a file arrives, another pipeline succeeds,\n"
           "an alias moves or a webhook is called. It also fires while this window is closed."),
        {tr("New trigger"), [this] { create(); }});
    addWidget(empty);

    m_list = makeList({tr("Name"), tr("State"), tr("Last event")});
    m_list->setAccessibleName(tr("All triggers"));
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_body = new QStackedWidget;
    m_body->addWidget(m_detail = new TriggerDetail(m_engine));
    m_body->addWidget(m_form = new TriggerForm(m_engine));
    QWidget* heading =
        makeRow({makeLabel(tr("Triggers"), "title"), nullptr,
                 makeButton(tr("Notices…"), [this] { (new NoticesDialog(m_engine, this))->open(); }),
                 makeButton(tr("New trigger"), [this] { create(); })});
    heading->setObjectName("toolbar");
    heading->layout()->setContentsMargins(Theme::kMargin, Theme::kGap, Theme::kGap, Theme::kGap);
    addWidget(
        makeSplitter("triggers", Qt::Horizontal, {makeColumn({heading, m_list}), m_body}, {440, 770}, 1));
    currentWidget()->show();

    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            m_chosenId = m_triggers.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(item))).at("id");
        presentChosen();
    });
    connect(m_detail, &TriggerDetail::editWanted, this, &TriggersPage::edit);
    connect(m_detail, &TriggerDetail::runWanted, this, &TriggersPage::runWanted);
    connect(m_detail, &TriggerDetail::pipelineWanted, this, &TriggersPage::pipelineWanted);
    connect(m_form, &TriggerForm::saved, this, &TriggersPage::finishEditing);
    connect(m_form, &TriggerForm::cancelled, this, [this] { finishEditing({}); });
}

void TriggersPage::refresh()
{
    if (m_list && isVisible())
        m_listing.request();
}

void TriggersPage::fetch()
{
    m_engine.call(this, {.path = {"triggers"}}, [this](const Result<Json>& triggers) {
        if (m_listing.finished() && triggers) {
            m_triggers = *triggers;
            presentList();
        }
    });
}

void TriggersPage::presentList()
{
    setCurrentIndex(m_triggers.empty() && m_body->currentWidget() != m_form ? 0 : 1);
    const QSignalBlocker quiet(m_list);
    while (std::cmp_greater(m_list->topLevelItemCount(), m_triggers.size()))
        delete m_list->takeTopLevelItem(0);
    if (std::ranges::none_of(m_triggers,
                             [this](const Json& trigger) { return trigger.at("id") == m_chosenId; }))
        m_chosenId = m_triggers.empty() ? Json() : m_triggers.front().at("id");
    int row = 0;
    for (const auto& trigger : m_triggers) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const Json& last = trigger.at("last");
        const std::array looks{StateLook{kindIcon(trigger), textOf(trigger.at("name")), Tone::Accent},
                               triggerLook(trigger), last.is_null() ? StateLook() : firingLook(last)};
        int column = 0;
        for (const StateLook& look : looks) {
            item->setText(column, look.word);
            item->setIcon(column++, look.icon.isEmpty() ? QIcon() : Theme::icon(look.icon, look.tone));
        }
        item->setToolTip(0, plainTip(triggerSummary(trigger)));
        if (trigger.at("id") == m_chosenId && m_list->currentItem() != item)
            m_list->setCurrentItem(item);
        ++row;
    }
    presentChosen();
}

void TriggersPage::presentChosen()
{
    for (const auto& trigger : m_triggers) {
        if (trigger.at("id") == m_chosenId)
            m_detail->present(trigger);
    }
}

void TriggersPage::create()
{
    edit({{"file", m_currentFile().toStdString()}});
}

void TriggersPage::edit(const Json& trigger)
{
    setCurrentIndex(1);
    m_body->setCurrentWidget(m_form);
    m_list->setEnabled(false);
    m_form->present(trigger);
}

void TriggersPage::finishEditing(const Json& saved)
{
    m_body->setCurrentWidget(m_detail);
    m_list->setEnabled(true);
    if (!saved.is_null()) {
        m_chosenId = saved.at("id");
        if (std::ranges::none_of(m_triggers,
                                 [this](const Json& trigger) { return trigger.at("id") == m_chosenId; }))
            m_triggers.push_back(saved);
    }
    presentList();
    if (saved.contains("secret"))
        m_detail->revealSecret(saved.at("secret"));
    m_list->setFocus();
    refresh();
}

} // namespace trainyard
