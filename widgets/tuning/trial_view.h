#pragma once

#include "tuning/study.h"

#include <QWidget>

namespace trainyard {

using Ticks = std::vector<std::pair<double, QString>>; // by position

// At most `room` ticks. A range gets `count` of them, or one for each decade.
Ticks ticksOf(const Dimension& dimension, std::size_t room, int count = 3);

// A framed picture of a study's trials, in which the pointer or the arrow keys choose one.
class TrialView : public QWidget {
    Q_OBJECT

public:
    explicit TrialView(const QString& title);

    virtual void present(const StudyPicture& picture);
    const StudyPicture& picture() const { return m_picture; }
    // A point or a line, in this widget's coordinates; empty if the trial has nothing to show here.
    virtual QPolygonF shapeOf(const Trial& trial) const = 0;
    // Draws it as it is on the screen.
    void paintOn(QPainter& painter) const;

signals:
    // 0 for none.
    void chosen(int trial);
    void opened(int trial);

protected:
    static constexpr int kTitleHeight = 30;

    const Study& study() const { return *m_picture.study; }
    virtual void paintContent(QPainter&) const {}

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int trialNear(QPointF point) const;
    QString tipFor(const Trial& trial) const;

    StudyPicture m_picture;
};

} // namespace trainyard
