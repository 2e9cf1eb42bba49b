#pragma once

#include "comparison/figures/table_figure.h"

namespace trainyard {

// Whether one version beats the baseline, to be read at a glance.
class VerdictFigure : public Figure {
public:
    struct Content {
        QString version;
        QString against;
        int series = 0;
        StateLook look;
        QString change;
        QString interval;
        IntervalMark mark;
        QString fixed;
        QString broken;
        QString summary;
        std::function<void()> chosen;
        bool isCurrent = false;
    };

    explicit VerdictFigure(Content content) : m_content(std::move(content)) {}

    int heightFor(int width) const override;
    void paint(QCPPainter& painter, QSize size) const override;
    std::vector<Spot> spots(QSize size) const override;
    QString text() const override { return m_content.look.word + '\t' + m_content.summary; }

private:
    Content m_content;
};

} // namespace trainyard
