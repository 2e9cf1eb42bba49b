#pragma once

#include "kit/controls.h"
#include "pipeline/problem.h"

#include <QStackedWidget>

namespace trainyard {

class ProblemList : public QStackedWidget {
    Q_OBJECT

public:
    ProblemList();
    void present(const Problems& problems);
    // As if the one after the current were clicked.
    void chooseNext();

signals:
    void chosen(const trainyard::Problem& problem);
    void lineChosen(const trainyard::Problem& problem);

private:
    void choose(QTreeWidgetItem* item);

    Problems m_problems;
    QTreeWidget* m_list = makeList({tr("Step"), tr("Line"), tr("Problem")});
};

} // namespace trainyard
