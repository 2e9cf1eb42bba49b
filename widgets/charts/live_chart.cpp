#include "charts/live_chart.h"

#include "kit/controls.h"
#include "kit/saving.h"
#include "protocol/readings.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace trainyard {

LiveChart::LiveChart(EngineLink& engine)
    : m_engine(engine), m_menuButton(makeIconButton("more", tr("Chart menu"), [this] {
          showMenu(mapToGlobal(m_menuButton->geometry().bottomLeft()));
      }))
{
    m_menuButton->setParent(this);
    m_menuButton->setFocusPolicy(Qt::NoFocus);
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout([this] { m_columns.request(); });
    m_sinceAnswer.start();
}

void LiveChart::assign(std::shared_ptr<const ChartLayout> plan, std::size_t entry, const ChartView& view)
{
    const bool sameCurves = plan == m_plan && entry == m_entry;
    const ChartView before = std::exchange(m_view, view);
    m_plan = std::move(plan);
    m_entry = entry;
    const ChartLayout::Entry& shown = m_plan->entries[entry];
    ChartLook look =
        isReadingName(shown.name)
            ? readingLook(shown.name)
            : ChartLook{.title = shown.title, .smoothing = view.smoothing, .logarithmic = view.logarithmic};
    look.axis = view.axis;
    look.isHeatMap = shown.isHeatMap;
    if (std::exchange(m_name, shown.name) != shown.name || before.axis != view.axis)
        present(std::make_shared<ChartContent>());
    setLook(look);
    if (view.range)
        previewRange(view.range->first, view.range->second);
    if (!sameCurves || std::tie(before.axis, before.range, before.abandoned) !=
                           std::tie(view.axis, view.range, view.abandoned))
        m_soon.start(0);
}

void LiveChart::refreshSoon()
{
    constexpr qint64 kLeastPause = 40;
    if (!m_soon.isActive())
        m_soon.start(static_cast<int>(
            std::max<qint64>(0, std::max(kLeastPause, 4 * m_answerMilliseconds) - m_sinceAnswer.elapsed())));
}

api::ChartRequest LiveChart::request() const
{
    api::ChartRequest body{.curves = m_plan->addressesOf(m_plan->entries[m_entry]),
                           .axis = m_view.axis == XAxis::Steps ? api::ChartAxis::Step : api::ChartAxis::Time,
                           .columns = columnCount() / (look().isHeatMap ? 3 : 1),
                           .abandoned = m_view.abandoned};
    if (m_view.range) {
        body.from = m_view.range->first;
        body.to = m_view.range->second;
    }
    return body;
}

std::function<LiveChart::Content(EngineClient&)>
LiveChart::contentFetcher(const api::ChartRequest& body) const
{
    return [plan = m_plan, entry = m_entry, body](EngineClient& client) {
        return std::make_shared<const ChartContent>(
            plan->contentOf(plan->entries[entry], client.call(api::drawChart, {body})));
    };
}

void LiveChart::fetch()
{
    m_sinceAnswer.start();
    m_engine.perform(this, contentFetcher(request()),
                     [this, name = m_name, view = m_view](const Result<Content>& content) {
                         m_answerMilliseconds = m_sinceAnswer.restart();
                         if (name == m_name && view.axis == m_view.axis && view.range == m_view.range) {
                             const bool empty =
                                 content && std::ranges::all_of((*content)->traces, [](const Trace& trace) {
                                     return trace.columns.empty();
                                 });
                             present(content ? *content : std::make_shared<ChartContent>(),
                                     !content ? QString(content.error().what())
                                     : !empty ? QString()
                                     : isReadingName(name) && view.axis == XAxis::Steps
                                         ? tr("No reading falls on these steps. Try the time axis.")
                                         : tr("No points here."));
                         }
                         m_columns.finished();
                     });
}

void LiveChart::exportTo(const QString& file)
{
    if (file.endsWith(".csv", Qt::CaseInsensitive)) {
        saveAnswer(m_engine, this, callOf(api::exportChart, {request()}), file,
                   [this](const QString& cause) { emit failed(cause); });
        return;
    }
    constexpr QSize kPicture(960, 480);
    api::ChartRequest body = request();
    // Smoothing goes by columns, so more of them would change the line.
    if (look().smoothing == 0)
        body.columns = 2 * kPicture.width();
    m_engine.perform(this, contentFetcher(body),
                     [this, file, kPicture, look = look()](const Result<Content>& content) {
                         try {
                             if (!content)
                                 throw content.error();
                             Chart picture;
                             picture.resize(kPicture);
                             picture.setLook(look);
                             picture.present(*content);
                             picture.exportPicture(file);
                         } catch (const Error& error) {
                             emit failed(error.what());
                         }
                     });
}

void LiveChart::showMenu(QPoint place)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Show only this chart"), this, [this] { emit soloWanted(look().title); });
    menu->addAction(tr("Reset the zoom"), this, &Chart::wholeRangeWanted)
        ->setEnabled(m_view.range.has_value());
    menu->addSeparator();
    for (const QString format : {"png", "pdf", "csv"}) {
        menu->addAction(tr("Export as %1…").arg(format.toUpper()), this, [this, format] {
            if (const QString file = askWhereToSave(this, look().title, format); !file.isEmpty())
                exportTo(file);
        });
    }
    menu->popup(place);
}

void LiveChart::resizeEvent(QResizeEvent* event)
{
    m_menuButton->setGeometry(width() - 32, 4, 28, 26);
    if (m_plan && event->size().width() != event->oldSize().width())
        refreshSoon();
}

void LiveChart::contextMenuEvent(QContextMenuEvent* event)
{
    showMenu(event->globalPos());
}

} // namespace trainyard
