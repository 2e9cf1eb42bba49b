#pragma once

#include "contract/triggers.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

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
    void retryWanted(std::int64_t firing);
    void dropWanted(std::int64_t firing);

private:
    void presentList();
    void presentCurrent();
    void openRun();
    // Null if no row is chosen.
    const api::Firing* current() const;

    LatestCall m_listing;
    bool m_askAgain = false;
    std::string m_trigger;
    std::vector<api::Firing> m_firings;
    QTreeWidget* m_list = makeList({tr("Time"), tr("Outcome"), tr("Run"), tr("Event")});
    QLabel* m_reason = makeParagraph({}, "muted");
    QPushButton* m_showRun;
    QPushButton* m_retry;
    QPushButton* m_drop;
};

} // namespace trainyard
