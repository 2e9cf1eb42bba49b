#pragma once

#include "graph/frame_item.h"
#include "graph/node_item.h"
#include "graph/wire_item.h"
#include "pipeline/editing/pipeline_editor.h"

#include <QGraphicsScene>

namespace trainyard {

// A picture of a pipeline. It never changes the pipeline: present() updates the items to match it.
class GraphScene : public QGraphicsScene {
    Q_OBJECT

public:
    enum class Emphasis : std::uint8_t { None, Lit, Dimmed };

    explicit GraphScene(bool editable);
    ~GraphScene() override;

    // Reuses the items of steps that are still there, so the selection survives.
    void present(const Pipeline& pipeline, const Positions& positions);
    // Inside a group, what a run puts before each step's id to make its whole name.
    void setPrefix(const std::string& prefix) { m_prefix = prefix; }
    const std::string& prefix() const { return m_prefix; }
    // The selected step's name in a run, or nothing.
    std::string selectedName() const;
    // Returns null if that step of the run is not shown.
    NodeItem* nodeOfRun(const std::string& name) const;

    NodeItem* node(const std::string& step) const;
    const std::map<std::string, std::unique_ptr<NodeItem>>& nodes() const { return m_nodes; }
    const std::map<std::string, std::unique_ptr<FrameItem>>& frames() const { return m_frames; }
    std::optional<PortRef> portAt(QPointF point) const;

    template <typename Item>
    QList<Item*> selected() const
    {
        QList<Item*> found;
        for (auto* item : selectedItems()) {
            if (auto* wanted = qgraphicsitem_cast<Item*>(item))
                found << wanted;
        }
        return found;
    }

    Strings selectedSteps() const;
    Strings selectedFrames() const;
    // Empty unless exactly one is selected.
    std::string selectedStep() const;
    void select(const Strings& steps);
    const std::optional<PortRef>& selectedPort() const { return m_selectedPort; }
    void selectPort(const PortRef& port);

    // While a wire is dragged, the ports that it fits are lit. Null ends that.
    void setWireJudge(const ConnectionChecker* judge);
    Emphasis emphasisOf(const PortRef& port) const;

    void setSnapping(bool snapping) { m_snapping = snapping; }
    QPointF snapped(QPointF point) const { return m_snapping ? snappedToGrid(point) : point; }
    // Snaps only while the mouse is moving items: a place that comes from the file is taken as it is.
    QPointF dragged(QPointF point) const { return mouseGrabberItem() ? snapped(point) : point; }

signals:
    void presented();
    void portSelected(const trainyard::PortRef& port);

private:
    template <typename Item>
    void adopt(const std::unique_ptr<Item>& item);
    void presentWires(const Pipeline& pipeline);

    std::string m_prefix;
    bool m_editable;
    bool m_snapping = true;
    std::map<std::string, std::unique_ptr<NodeItem>> m_nodes;
    std::map<PortRef, std::unique_ptr<WireItem>> m_wires; // by input
    std::map<std::string, std::unique_ptr<FrameItem>> m_frames;
    std::optional<PortRef> m_selectedPort;
    const ConnectionChecker* m_judge = nullptr;
};

} // namespace trainyard
