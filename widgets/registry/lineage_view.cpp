#include "registry/lineage_view.h"

#include "registry/lineage_canvas.h"

#include <QScrollArea>

namespace trainyard {

LineageView::LineageView(EngineLink& engine)
    : m_engine(engine),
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
    m_fetching.request();
}

void LineageView::presentContent(const std::string& digest, const std::string& name)
{
    m_digest = digest;
    m_name = name;
    m_fetching.request();
}

void LineageView::follow(const Json& node)
{
    if (node.contains("digest")) {
        presentContent(node.at("digest"), node.at("path"));
    } else if (node.contains("run")) {
        emit runWanted(node.at("run"));
    } else if (node.contains("reference")) {
        presentContent({}, {});
        emit versionWanted(node.at("reference"));
    }
}

void LineageView::fetch()
{
    const bool onward = !m_digest.empty();
    const ApiCall call{.path = onward ? Strings{"artifacts", m_digest, "graph"}
                                      : Strings{"models", m_reference, "graph"},
                       .query = {{"name", m_name}}};
    m_engine.call(this, call, [this, onward](const Result<Json>& graph) {
        if (!m_fetching.finished())
            return;
        if (const Json shown = graph ? *graph : Json(); std::exchange(m_graph, shown) != shown)
            m_canvas->present(m_graph);
        const Json& count = member(m_graph, "versions");
        m_back->setVisible(onward);
        m_listAll->setVisible(onward && graph && count > 0);
        const bool dashed = std::ranges::any_of(
            member(m_graph, "edges"), [](const Json& edge) { return !edge.at("made_from").get<bool>(); });
        const QString file = qs(fs::path(m_name).filename());
        m_caption->setText(!graph       ? graph.error().what()
                           : !onward    ? tr("Click a file for every model that came from it.")
                           : count == 0 ? tr("No registered model came from this content of %1.").arg(file)
                           : count == 1
                               ? tr("One version came from %1.").arg(file)
                               : tr("%L1 versions came from %2.").arg(count.get<qint64>()).arg(file));
        if (dashed)
            m_caption->setText(m_caption->text() + " " + tr("Dashed: only for the evaluation."));
    });
}

} // namespace trainyard
