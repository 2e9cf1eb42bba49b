#pragma once

#include "comparison/figures/figure.h"

#include <QCoreApplication>

#include <optional>

namespace trainyard {

// Counts by actual class, and then by predicted class.
using Confusion = std::vector<std::vector<std::int64_t>>;

// One version's confusion matrix, or the difference of two.
class ConfusionFigure : public Figure {
    Q_DECLARE_TR_FUNCTIONS(trainyard::ConfusionFigure)

public:
    using Cell = std::pair<std::size_t, std::size_t>; // actual, predicted

    struct Content {
        QStringList classes;
        Confusion counts;
        int series = -1; // negative for a difference
        std::function<void(Cell)> chosen;
        std::optional<Cell> current;
    };

    explicit ConfusionFigure(Content content);

    int heightFor(int width) const override;
    void paint(QCPPainter& painter, QSize size) const override;
    std::vector<Spot> spots(QSize size) const override;
    QString text() const override;

private:
    QRectF cellArea(int width, Cell cell) const;
    QString countText(Cell cell) const;
    QColor colourOf(Cell cell) const;

    Content m_content;
    // The classes that are drawn: all, or of very many those with the most mistakes.
    std::vector<std::size_t> m_shown;
    double m_labelWidth = 0;
    qint64 m_largest = 1;
};

} // namespace trainyard
