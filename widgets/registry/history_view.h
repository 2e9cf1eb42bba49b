#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

namespace trainyard {

// Who changed a model, when and on what grounds, what gates refused, and which version had an alias at a
// time.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    explicit HistoryView(EngineLink& engine);
    // Fetches the model's history again.
    void present(const api::RegisteredModel& model);

signals:
    void rollbackWanted(const std::string& alias);
    void runWanted(const std::string& run);

private:
    void fetch();
    void presentEntries(const Result<std::vector<api::HistoryEntry>>& entries);
    void offerAliases();
    void presentEntry();
    void askWhich();
    // Null if none is selected.
    const api::HistoryEntry* currentEntry() const;

    LatestCall m_listing;
    LatestCall m_asking;
    api::RegisteredModel m_model;
    std::vector<api::HistoryEntry> m_entries;
    std::size_t m_limit = 0;
    ComboBox* m_alias = new ComboBox;
    QLineEdit* m_time;
    QLabel* m_answer = makeParagraph();
    QPushButton* m_rollBack;
    QWidget* m_question;
    QTreeWidget* m_list = makeList({});
    QPushButton* m_older;
    QLabel* m_grounds = makeParagraph();
    QPushButton* m_showRun;
    QWidget* m_entry;
};

} // namespace trainyard
