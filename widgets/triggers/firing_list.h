#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QStackedWidget>

namespace trainyard {

// A trigger's history: each event, what became of it, and the way to its run.
class FiringList : public QStackedWidget {
    Q_OBJECT

public:
    explicit FiringList(EngineLink& engine);
    void follow(const std::string& trigger);

signals:
    void runWanted(const std::string& run);
    // `action` is a route: retry or drop.
    void actionWanted(const std::string& action, const std::string& firing);

private:
    void fetch();
    void presentList();
    void presentCurrent();
    void openRun();
    Json current() const;

    EngineLink& m_engine;
    std::string m_trigger;
    Json m_firings = Json::array();
    QTreeWidget* m_list = makeList({tr("Time"), tr("Outcome"), tr("Run"), tr("Event")});
    QLabel* m_reason = makeParagraph({}, "muted");
    QPushButton* m_showRun;
    QPushButton* m_retry;
    QPushButton* m_drop;
    Refresher m_listing{[this] { fetch(); }};
};

} // namespace trainyard
