#include "registry/lineage_view.h"

#include "registry/lineage_canvas.h"

#include <QScrollArea>

namespace trainyard {

LineageView::LineageView(EngineLink& engine)
    : m_fetching(engine),
      m_back(makeIconButton("previous", tr("Back to the version"), [this] { presentContent({}, {}); })),
      m_listAll(
          makeButton(tr("List them"), [this] { emit searchWanted("source:" + qs(m_digest).left(12)); })),
      m_canvas(new LineageCanvas)
{
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_canvas);
    scroller->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_caption->setAccessibleName(tr("About the graph"));
    m_caption->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QWidget* heading = makeRow({m_back, m_caption, m_listAll}, 12);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    fillWith(this, makeColumn({heading, scroller}));
    m_back->hide();
    m_listAll->hide();
    connect(m_canvas, &LineageCanvas::chosen, this, &LineageView::follow);
    connect(m_canvas, &LineageCanvas::focusMoved, this,
            [scroller](QPoint centre) { scroller->ensureVisible(centre.x(), centre.y(), 90, 40); });
}

void LineageView::present(const std::string& reference)
{
    if (std::exchange(m_reference, reference) != reference)
        m_digest.clear();
    fetch();
}

void LineageView::presentContent(const std::string& digest, const std::string& name)
{
    m_digest = digest;
    m_name = name;
    fetch();
}

void LineageView::follow(const api::LineageNode& node)
{
    if (node.digest) {
        presentContent(*node.digest, node.path.value_or(""));
    } else if (!node.run.empty()) {
        emit runWanted(node.run);
    } else if (!node.reference.empty()) {
        presentContent({}, {});
        emit versionWanted(node.reference);
    }
}

void LineageView::fetch()
{
    const auto done = [this](const Result<api::LineageGraph>& graph) { presentGraph(graph); };
    if (m_digest.empty())
        m_fetching.call(api::getVersionGraph, {m_reference}, done);
    else
        m_fetching.call(api::getArtifactGraph, {m_digest, m_name}, done);
}

void LineageView::presentGraph(const Result<api::LineageGraph>& graph)
{
    // The canvas keeps its keyboard focus while the graph stays the same.
    if (api::LineageGraph shown = graph ? *graph : api::LineageGraph();
        api::encode(shown) != api::encode(m_graph)) {
        m_graph = std::move(shown);
        m_canvas->present(m_graph);
    }
    const bool onward = !m_digest.empty();
    const qint64 count = m_graph.versions.value_or(0);
    m_back->setVisible(onward);
    m_listAll->setVisible(onward && count > 0);
    const QString file = qs(fs::path(m_name).filename());
    m_caption->setText(!graph       ? graph.error().what()
                       : !onward    ? tr("Click a file for every model that came from it.")
                       : count == 0 ? tr("No registered model came from this content of %1.").arg(file)
                       : count == 1 ? tr("One version came from %1.").arg(file)
                                    : tr("%L1 versions came from %2.").arg(count).arg(file));
    if (!std::ranges::all_of(m_graph.edges, &api::LineageEdge::madeFrom))
        m_caption->setText(m_caption->text() + " " + tr("Dashed: only for the evaluation."));
}

} // namespace trainyard
