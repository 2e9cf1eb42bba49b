#include "compute/gpu_grid.h"

#include "kit/text.h"
#include "kit/theme.h"

#include <QPainter>

namespace trainyard {

GpuGrid::GpuGrid(int preferredHeight) : m_preferredHeight(preferredHeight)
{
    setAccessibleName(tr("GPUs"));
    hide();
}

void GpuGrid::present(const std::vector<api::GpuStatus>& gpus, const std::vector<api::Finding>& findings)
{
    for (; m_tiles.size() > gpus.size(); m_tiles.pop_back())
        delete m_tiles.back();
    while (m_tiles.size() < gpus.size()) {
        GpuTile* tile = m_tiles.emplace_back(new GpuTile(this));
        connect(tile, &GpuTile::clicked, this, [this, tile] {
            if (!tile->gpu().steps.empty())
                emit runWanted(std::string(tile->gpu().steps.front().run));
        });
        tile->show();
    }
    for (std::size_t i = 0; i < gpus.size(); ++i) {
        const auto finding =
            std::ranges::find_if(findings, [&](const auto& one) { return one.gpu == gpus[i].reading.uuid; });
        m_tiles[i]->present(gpus[i], finding == findings.end() ? nullptr : &*finding);
    }
    arrange();
    setVisible(!gpus.empty());
}

GpuGrid::Arrangement GpuGrid::arrangementOf(GpuTile::Size size) const
{
    constexpr int kSpace = 4;
    std::vector<std::pair<QString, int>> hosts;
    int most = 1;
    int label = 0;
    for (const GpuTile* tile : m_tiles) {
        const QString host = qs(tile->gpu().host);
        if (hosts.empty() || hosts.back().first != host)
            hosts.emplace_back(host, 0);
        most = std::max(most, ++hosts.back().second);
        label =
            std::clamp(QFontMetrics(Theme::font(Theme::kSmallText)).horizontalAdvance(host) + 14, label, 110);
    }
    const QRect area = contentsRect();
    const QSize cell = GpuTile::leastSize(size) + QSize(kSpace, kSpace);
    // Rows of equal length, and several hosts side by side where they fit.
    const int fitting = std::max(1, (area.width() - label) / cell.width());
    const int rowsOfMost = (most + fitting - 1) / fitting;
    const int columns = (most + rowsOfMost - 1) / rowsOfMost;
    const int abreast = std::clamp(area.width() / (label + columns * cell.width()), 1,
                                   std::max(1, static_cast<int>(hosts.size())));
    const int tileWidth = std::min((area.width() / abreast - label) / columns, cell.width() * 3 / 2);

    Arrangement arrangement{.height = area.top()};
    int top = 0;
    int place = 0;
    for (const auto& [host, count] : hosts) {
        top = place % abreast == 0 ? arrangement.height : top;
        const int left = area.left() + (place++ % abreast) * (area.width() / abreast);
        arrangement.hosts.emplace_back(QRect(left, top, label - 10, 22), host);
        for (int i = 0; i < count; ++i) {
            const QRect& tile = arrangement.tiles.emplace_back(left + label + (i % columns) * tileWidth,
                                                               top + (i / columns) * cell.height(),
                                                               tileWidth - kSpace, cell.height() - kSpace);
            arrangement.height = std::max(arrangement.height, tile.top() + cell.height());
        }
    }
    return arrangement;
}

void GpuGrid::arrange()
{
    using enum GpuTile::Size;
    for (const auto size : {Large, Medium, Small}) {
        m_arrangement = arrangementOf(size);
        if (m_arrangement.height > m_preferredHeight && size != Small)
            continue;
        for (std::size_t i = 0; i < m_tiles.size(); ++i) {
            m_tiles[i]->setSize(size);
            m_tiles[i]->setGeometry(m_arrangement.tiles[i]);
        }
        break;
    }
    setFixedHeight(m_arrangement.height + contentsMargins().bottom());
    update();
}

void GpuGrid::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(Theme::font(Theme::kSmallText));
    painter.setPen(Theme::colours().muted);
    for (const auto& [area, host] : m_arrangement.hosts)
        painter.drawText(area, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(host, Qt::ElideMiddle, area.width()));
}

} // namespace trainyard
