#pragma once

#include "comparison/figures/card_view.h"
#include "support/workbench.h"

#include <QLabel>
#include <QTabWidget>
#include <QTreeView>

// Using a comparison in the window.
namespace trainyard {

// What the card with that title shows, as its copied text. It waits for the figure.
inline std::string cardText(const Workbench& bench, const QString& title)
{
    const auto figure = [&] {
        const auto* view = qobject_cast<CardView*>(bench.find(title));
        return view ? view->card().figure : nullptr;
    };
    return eventually([&] { return figure() != nullptr; }) ? figure()->text().toStdString() : "no such card";
}

// Its lines, cut into cells.
inline std::vector<Strings> cardCells(const Workbench& bench, const QString& title)
{
    std::vector<Strings> lines;
    for (const auto& line : split(cardText(bench, title), '\n'))
        lines.push_back(split(line, '\t'));
    return lines;
}

inline void clickSpot(const Workbench& bench, const QString& title, std::size_t spot)
{
    cardText(bench, title);
    QApplication::processEvents();
    const auto& view = bench.get<CardView>(title);
    bench.click(view.mapTo(&bench.window(), view.spots().at(spot).area.center().toPoint()));
}

inline void openComparisonTab(const Workbench& bench, const QString& title)
{
    const QTabBar& tabs = *bench.get<QTabWidget>("Views of the comparison").tabBar();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.tabText(tab) == title)
            bench.click(tabs.mapTo(&bench.window(), tabs.tabRect(tab).center()));
    }
}

// The listed rows' texts under that title. It waits for them.
inline Strings listedColumn(const Workbench& bench, const QString& title)
{
    const QAbstractItemModel& rows = *bench.get<QTreeView>("Rows").model();
    Strings texts;
    for (int column = 0; column < rows.columnCount(); ++column) {
        for (int row = 0; rows.headerData(column, Qt::Horizontal) == title && row < rows.rowCount(); ++row)
            texts.push_back(rows.index(row, column).data().toString().toStdString());
    }
    return texts;
}

} // namespace trainyard
