#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

// Who changed a model, when and on what grounds, what gates refused, and which version had an alias at a
// time.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    explicit HistoryView(EngineLink& engine);
    // Takes the model as the API gives it, and fetches its history again.
    void present(const Json& model);

signals:
    void rollbackWanted(const std::string& alias);
    void runWanted(const std::string& run);

private:
    void fetch();
    void offerAliases();
    void presentEntry();
    void askWhich();
    const Json& currentEntry() const;

    EngineLink& m_engine;
    Json m_model;
    Json m_entries = Json::array();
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
    Refresher m_listing{[this] { fetch(); }};
    Refresher m_asking{[this] { askWhich(); }};
};

} // namespace trainyard
