#pragma once

#include "comparison/figures/figure.h"

namespace trainyard {

// Two pipelines drawn as one graph.
class OverlayFigure : public Figure {
public:
    struct Mark {
        QString text;
        Tone tone = Tone::Muted;
    };

    struct Node {
        QString name;
        std::string uses;
        QString detail;
        std::vector<Mark> marks; // at least one
        bool stands = false;     // it is outlined in the tone of its first mark
        bool dashed = false;
        std::function<void()> chosen;
        bool isCurrent = false;
    };

    struct Wire {
        std::size_t from = 0;
        std::size_t to = 0;
        Tone tone = Tone::Muted; // muted if both pipelines have it
    };

    OverlayFigure(std::vector<Node> nodes, std::vector<Wire> wires);

    int heightFor(int width) const override;
    void paint(QCPPainter& painter, QSize size) const override;
    std::vector<Spot> spots(QSize size) const override;
    QString text() const override;

private:
    void dropImpliedWires();
    std::vector<QRectF> places(int width) const;

    std::vector<Node> m_nodes;
    std::vector<Wire> m_wires;
    std::vector<std::vector<std::size_t>> m_columns; // the nodes, by their distance from the sources
};

} // namespace trainyard
