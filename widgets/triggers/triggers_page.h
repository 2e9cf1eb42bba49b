#pragma once

#include "contract/triggers.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QStackedWidget>

namespace trainyard {

class TriggerDetail;
class TriggerForm;

// The workspace's schedules and triggers, beside the chosen one or the form that changes it.
class TriggersPage : public QStackedWidget {
    Q_OBJECT

public:
    // `currentFile` gives the pipeline that a new trigger is offered.
    TriggersPage(EngineLink& engine, std::function<QString()> currentFile);

    // Call it before the page is shown.
    void choose(const std::string& id) { m_chosenId = id; }

signals:
    void runWanted(const std::string& run);
    void pipelineWanted(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();
    void refresh();
    void fetch();
    void presentList();
    void presentChosen();
    void edit(const api::Trigger& trigger);
    void create();
    void finishEditing(const std::optional<api::Trigger>& saved);
    bool isChosenListed() const;

    EngineLink& m_engine;
    std::function<QString()> m_currentFile;
    std::vector<api::Trigger> m_triggers;
    std::string m_chosenId;
    QTreeWidget* m_list = nullptr;
    QStackedWidget* m_body = nullptr;
    TriggerDetail* m_detail = nullptr;
    TriggerForm* m_form = nullptr;
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
