#pragma once

#include "graph/run_watch.h"

#include <QTreeWidget>

namespace trainyard {

// A row for each attempt of each step, with a bar for when it ran.
class GanttView : public QTreeWidget {
    Q_OBJECT

public:
    explicit GanttView(RunWatch& run);

signals:
    void attemptOpened(const std::string& step, int attempt);

protected:
    void showEvent(QShowEvent*) override { present(); }
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;

private:
    class Ruler;

    void present();
    // The viewport's x for a time in seconds since the run's start.
    double pixelAt(double seconds) const;
    QList<double> ticks() const;

    RunWatch& m_run;
    double m_seconds = 1;
};

} // namespace trainyard
