#pragma once

#include "tuning/study.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace trainyard {

// A row for each trial, sorted by any column. It keeps its order and its place while the study goes on.
class TrialTable : public QTreeView {
    Q_OBJECT

public:
    TrialTable();

    void present(const StudyPicture& picture);

signals:
    void chosen(int trial);
    void opened(int trial);

private:
    class Model;

    Model* m_model;
    QSortFilterProxyModel* m_sorted = new QSortFilterProxyModel(this);
    bool m_presenting = false;
};

} // namespace trainyard
