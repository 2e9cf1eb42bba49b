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
    connect(&engine, &EngineLink::happened, this, [this](const api::Event& event) {
        if (std::holds_alternative<api::TriggersEvent>(event) ||
            std::holds_alternative<api::RunEvent>(event) ||
            std::holds_alternative<api::RunDeletedEvent>(event))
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
            m_chosenId = m_triggers.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(item))).id;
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
    m_engine.call(this, api::listTriggers, {}, [this](const Result<std::vector<api::Trigger>>& triggers) {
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
    if (!isChosenListed())
        m_chosenId = m_triggers.empty() ? "" : m_triggers.front().id;
    int row = 0;
    for (const auto& trigger : m_triggers) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const std::array looks{StateLook{kindIcon(trigger), qs(trigger.definition.name), Tone::Accent},
                               triggerLook(trigger), trigger.last ? firingLook(*trigger.last) : StateLook()};
        int column = 0;
        for (const StateLook& look : looks) {
            item->setText(column, look.word);
            item->setIcon(column++, look.icon.isEmpty() ? QIcon() : Theme::icon(look.icon, look.tone));
        }
        item->setToolTip(0, plainTip(triggerSummary(trigger)));
        if (trigger.id == m_chosenId && m_list->currentItem() != item)
            m_list->setCurrentItem(item);
        ++row;
    }
    presentChosen();
}

bool TriggersPage::isChosenListed() const
{
    return std::ranges::find(m_triggers, m_chosenId, &api::Trigger::id) != m_triggers.end();
}

void TriggersPage::presentChosen()
{
    for (const auto& trigger : m_triggers) {
        if (trigger.id == m_chosenId)
            m_detail->present(trigger);
    }
}

void TriggersPage::create()
{
    edit({.definition = api::TriggerDefinition{.file = m_currentFile().toStdString(),
                                               .searchPath = environmentValue("PATH")}});
}

void TriggersPage::edit(const api::Trigger& trigger)
{
    setCurrentIndex(1);
    m_body->setCurrentWidget(m_form);
    m_list->setEnabled(false);
    m_form->present(trigger);
}

void TriggersPage::finishEditing(const std::optional<api::Trigger>& saved)
{
    m_body->setCurrentWidget(m_detail);
    m_list->setEnabled(true);
    if (saved) {
        m_chosenId = saved->id;
        if (!isChosenListed())
            m_triggers.push_back(*saved);
    }
    presentList();
    if (saved && !saved->secret.empty())
        m_detail->revealSecret(saved->secret);
    m_list->setFocus();
    refresh();
}

} // namespace trainyard
