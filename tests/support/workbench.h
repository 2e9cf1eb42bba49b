#pragma once

#include "editor/pipelines_page.h"
#include "shell/main_window.h"
#include "support/sandbox.h"

namespace trainyard {

// The real window on a sandbox, used through mouse and key events that enter where the window system's would.
class Workbench {
public:
    // With a text, it opens pipeline.yaml with that text.
    explicit Workbench(const std::string& pipeline = {});

    // Starts another window with the same settings and drafts. The old one gets no chance to close.
    void restart();
    void open();

    MainWindow& window() const { return *m_window; }
    PipelinesPage& page() const { return *m_window->findChild<PipelinesPage*>(); }
    EditorTab& tab() const { return *page().current(); }
    Canvas& canvas() const { return tab().canvas(); }
    GraphScene& graph() const { return canvas().graph(); }
    PipelineDocument& document() const { return tab().document(); }
    Json valueAt(const Strings& path) const { return document().valueAt(path).toJson(); }

    // The visible widget with that accessible name, or the visible button with that text; else null.
    QWidget* find(const QString& name) const;
    template <typename Widget>
    Widget& get(const QString& name) const
    {
        return dynamic_cast<Widget&>(await(name));
    }
    // The texts of a list's first column.
    Strings listed(const QTreeWidget& list) const;

    // Points are in the window's coordinates.
    QPoint at(QPointF scenePoint) const;
    QPoint at(const PortRef& port) const { return at(graph().node(port.step)->anchorOf(port)); }
    QPoint titleOf(const std::string& step) const { return at(graph().node(step)->pos() + QPointF(90, 16)); }

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void click(const QString& name) const;
    void openRunTab(const QString& title) const;
    void doubleClick(QPoint point) const;
    // Presses and moves; release() ends it.
    void pull(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) const;
    void release(QPoint at, Qt::MouseButton button = Qt::LeftButton) const;
    void drag(QPoint from, QPoint to) const;
    // A line break is Return.
    void type(const std::string& text) const;
    void press(const char* keys) const;
    // Replaces the text of one of the inspector's fields, and leaves it.
    void fillIn(const QString& field, const std::string& text) const;
    void drop(const QMimeData& data, QPoint point) const;

    // Waits until the node's foot has that word.
    [[nodiscard]] bool shows(const std::string& step, const QString& word) const;

    Sandbox box;

private:
    QWidget& await(const QString& name) const;

    std::unique_ptr<MainWindow> m_window;
};

} // namespace trainyard
