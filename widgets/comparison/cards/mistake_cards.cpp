#include "comparison/cards/cards.h"
#include "comparison/figures/table_figure.h"
#include "comparison/row_texts.h"

namespace trainyard {
namespace {

// Empty if the version has none.
Confusion confusionOf(const api::ComparedVersion& version, std::optional<std::size_t> threshold)
{
    if (!threshold || !version.thresholds)
        return version.confusion;
    const api::ThresholdCounts& counts = *version.thresholds;
    return {{counts.tn.at(*threshold), counts.fp.at(*threshold)},
            {counts.fn.at(*threshold), counts.tp.at(*threshold)}};
}

} // namespace

CardRow Cards::confusion(const Comparison& comparison, const ConfusionOptions& options)
{
    const auto card = [&](const QString& title, std::size_t version, const Confusion& counts,
                          bool isDifference) {
        ConfusionFigure::Content content{comparison.classes(), counts,
                                         isDifference ? -1 : static_cast<int>(version)};
        if (options.chosen)
            content.chosen = [=, chosen = options.chosen](ConfusionFigure::Cell cell) {
                chosen({version, cell, isDifference});
            };
        if (options.current && options.current->version == version &&
            options.current->ofDifference == isDifference)
            content.current = options.current->cell;
        return Card{title, {}, std::make_shared<ConfusionFigure>(content), 2};
    };
    const Confusion before = confusionOf(comparison.version(0), options.threshold);
    const Confusion after = confusionOf(comparison.version(comparison.candidate), options.threshold);
    if (before.empty() || before.size() != after.size())
        return {};
    if (comparison.isAlone())
        return {card(tr("Confusion of %1").arg(comparison.reference(0)), 0, before, false)};
    Confusion difference = after;
    for (std::size_t actual = 0; actual < after.size(); ++actual) {
        for (std::size_t predicted = 0; predicted < after.size(); ++predicted)
            difference[actual][predicted] -= before[actual][predicted];
    }
    return {card(tr("Confusion of %1").arg(comparison.reference(0)), 0, before, false),
            card(tr("Confusion of %1").arg(comparison.reference(comparison.candidate)), comparison.candidate,
                 after, false),
            card(tr("Difference"), comparison.candidate, difference, true)};
}

Card Cards::atThreshold(const Comparison& comparison, std::size_t threshold)
{
    std::vector<TableFigure::Row> rows;
    double value = 0;
    for (std::size_t index = 0; index < comparison.count(); ++index) {
        const api::ComparedVersion& version = comparison.version(index);
        if (!version.thresholds)
            continue;
        value = version.thresholds->threshold.at(threshold);
        const Confusion counts = confusionOf(version, threshold);
        const auto [tn, fp, fn, tp] = std::tuple(counts[0][0], counts[0][1], counts[1][0], counts[1][1]);
        const auto share = [](qint64 part, qint64 whole) {
            return TableFigure::Cell{fixedText(static_cast<double>(part) / static_cast<double>(whole), 1)};
        };
        rows.push_back({{{.text = comparison.reference(index), .series = static_cast<int>(index)},
                         share(tp, tp + fp),
                         share(tp, tp + fn),
                         share(2 * tp, 2 * tp + fp + fn),
                         share(tp + tn, tp + tn + fp + fn)}});
    }
    return {tr("At the threshold %1").arg(value, 0, 'f', 2),
            {},
            std::make_shared<TableFigure>(std::vector<TableFigure::Column>{{tr("Version"), 1.6},
                                                                           {tr("precision"), 1.1},
                                                                           {tr("recall"), 0.9},
                                                                           {"f1", 0.9},
                                                                           {tr("accuracy"), 1.1}},
                                          rows),
            3};
}

Card Cards::rows(const Comparison& comparison, api::ShownRows show)
{
    constexpr qsizetype kMostColumns = 10;
    const QString title =
        (show == api::ShownRows::Fixed ? tr("Rows that %1 fixed") : tr("Rows that %1 broke"))
            .arg(comparison.reference(comparison.candidate));
    const api::ListComparedRows request{.id = comparison->id,
                                        .version = static_cast<std::int64_t>(comparison.candidate),
                                        .show = show,
                                        .limit = 6};
    return whenAnswered(
        comparison.details->fetch(api::listComparedRows, request), title, [&](const api::ComparedRows& page) {
            if (page.rows.empty())
                return Card{.note = tr("None.")};
            const TextRows texts = rowTexts(comparison, page);
            std::vector<TableFigure::Column> columns;
            for (const auto& name : texts.titles.mid(0, kMostColumns))
                columns.push_back({name, columns.empty() ? 0.5 : 1});
            std::vector<TableFigure::Row> lines;
            for (const auto& row : texts.rows) {
                lines.emplace_back();
                for (const auto& text : row.mid(0, kMostColumns))
                    lines.back().cells.push_back({text});
            }
            return Card{
                .note = tr("The %1 of %2 that changed most.").arg(lines.size()).arg(countText(page.total)),
                .figure = std::make_shared<TableFigure>(columns, lines)};
        });
}

} // namespace trainyard
