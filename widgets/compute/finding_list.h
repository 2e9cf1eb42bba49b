#pragma once

#include "contract/health.h"
#include "kit/controls.h"

namespace trainyard {

// What is wrong: each finding's sentence, with its evidence and what to try. It hides itself when empty.
class FindingList : public QFrame {
    Q_OBJECT

public:
    // With `linksRuns`, a finding about a run has a button that leads there.
    explicit FindingList(bool linksRuns);

    void present(const std::vector<api::Finding>& findings, bool namesSteps = false);

signals:
    void runWanted(const std::string& id);

private:
    struct Row {
        QWidget* whole;
        QLabel* text;
        QLabel* more;
        QPushButton* link;
    };

    void addRow();

    bool m_linksRuns;
    std::vector<api::Finding> m_findings;
    std::vector<Row> m_rows;
};

} // namespace trainyard
