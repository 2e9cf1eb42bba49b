#pragma once

#include "contract/lineage.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

namespace trainyard {

class LineageCanvas;

// What a version came from and, from any file in that graph, every model that came from the file.
class LineageView : public QWidget {
    Q_OBJECT

public:
    explicit LineageView(EngineLink& engine);

    void present(const std::string& reference);
    void presentContent(const std::string& digest, const std::string& name);

signals:
    void runWanted(const std::string& run);
    void versionWanted(const std::string& reference);
    void searchWanted(const QString& search);

private:
    void fetch();
    void presentGraph(const Result<api::LineageGraph>& graph);
    void follow(const api::LineageNode& node);

    LatestCall m_fetching;
    std::string m_reference;
    std::string m_digest; // empty while the version's own graph is shown
    std::string m_name;
    api::LineageGraph m_graph;
    QLabel* m_caption = makeParagraph({}, "muted");
    QToolButton* m_back;
    QPushButton* m_listAll;
    LineageCanvas* m_canvas;
};

} // namespace trainyard
