#pragma once

#include "charts/chart_layout.h"

#include <QIODevice>

class QCPPainter;

namespace trainyard {

// A file that a board is written to, piece by piece.
class BoardDocument {
public:
    using Painting = std::function<void(QCPPainter& painter, QSize size)>;

    static std::unique_ptr<BoardDocument> html(QIODevice& file, const QString& title,
                                               const QString& subtitle);
    static std::unique_ptr<BoardDocument> pdf(QIODevice& file, const QString& title, const QString& subtitle);
    virtual ~BoardDocument() = default;

    virtual void addPlot(const QString& title, bool wide, const Painting& paint) = 0;
    virtual void addNote(const QString& title, const QString& text, bool wide) = 0;
    // Each run's colour, name and id.
    virtual void addRuns(const QString& title, const std::vector<ChartedRun>& runs) = 0;
    virtual bool finish() = 0;

protected:
    // A landscape A4 page, in pixels like the window's, holds two rows of two plots.
    static constexpr int kPageWidth = 1152;
    static constexpr int kSpacing = 12;
    static QSize plotSize(bool wide) { return {wide ? kPageWidth : (kPageWidth - kSpacing) / 2, 340}; }
};

} // namespace trainyard
