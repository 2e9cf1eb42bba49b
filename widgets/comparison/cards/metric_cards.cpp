#include "comparison/cards/cards.h"
#include "comparison/figures/verdict_figure.h"

#include <cmath>

namespace trainyard {
namespace {

using Cell = TableFigure::Cell;

constexpr std::size_t kCandidatesInARow = 2;

// A score's difference from the baseline's.
struct ScoreChange {
    double delta = 0;
    api::ScoreInterval interval;
    api::Verdict verdict = api::Verdict::Inconclusive;
};

ScoreChange changeOf(const api::ComparedScore& score)
{
    const api::Number unknown = std::nan("");
    return {score.delta.value_or(unknown), score.deltaInterval.value_or(api::ScoreInterval(unknown, unknown)),
            score.verdict.value_or(api::Verdict::Inconclusive)};
}

ScoreChange changeOf(const api::ComparedSlice& slice)
{
    return {slice.delta, slice.interval, slice.verdict};
}

IntervalMark markOf(const ScoreChange& change, double reach)
{
    const auto [low, high] = change.interval;
    return {change.delta, low, high, reach};
}

double widened(double reach, const ScoreChange& change)
{
    const IntervalMark mark = markOf(change, reach);
    for (const double value : {mark.low, mark.high, mark.value})
        reach = std::isfinite(value) ? std::max(reach, std::abs(value)) : reach;
    return reach;
}

// On one scale for all versions.
IntervalMark markOf(const Comparison& comparison, std::size_t version, const std::string& metric)
{
    double reach = 0;
    for (std::size_t other = 1; other < comparison.count(); ++other)
        reach = widened(reach, changeOf(comparison.score(other, metric)));
    return markOf(changeOf(comparison.score(version, metric)), reach);
}

Cell changeCell(const ScoreChange& change, double like)
{
    const StateLook look = verdictLook(change.verdict);
    return {.text = signedText(change.delta, like),
            .detail = signedRangeText(change.interval, like),
            .tone = look.tone,
            .bold = look.tone != Tone::Muted,
            .icon = look.icon};
}

TableFigure::Row metricRow(const Comparison& comparison, const api::ComparedMetric& metric, std::size_t first,
                           std::size_t end)
{
    const std::string& name = metric.name;
    const double like = comparison.score(0, name).value;
    const auto valueCell = [&](const api::ComparedScore& score) {
        return Cell{fixedText(score.value, like), rangeText(score.interval, like)};
    };
    TableFigure::Row row{{{.text = qs(name),
                           .detail = metric.higherIsBetter ? "↑" : "↓",
                           .bold = qs(name) == comparison.metric()},
                          valueCell(comparison.score(0, name))}};
    for (std::size_t version = first; version < end; ++version) {
        const api::ComparedScore& score = comparison.score(version, name);
        row.cells.push_back(valueCell(score));
        row.cells.push_back(changeCell(changeOf(score), like));
        row.cells.push_back({.tone = row.cells.back().tone, .interval = markOf(comparison, version, name)});
    }
    return row;
}

TableFigure::Row sliceRow(const api::ComparedSlice& slice, double reach, const Cards::SliceOptions& options,
                          bool isAlone)
{
    const double like = slice.baseline;
    Cell change = changeCell(changeOf(slice), like);
    if (options.brief || !slice.judged)
        change.detail = options.brief ? QString() : Cards::tr("too few rows to judge");
    const Cell mark{.tone = change.tone, .interval = markOf(changeOf(slice), reach)};
    TableFigure::Row row{.isCurrent = options.current && slice.column == options.current->column &&
                                      slice.index == options.current->index};
    if (options.brief)
        row.cells = {{qs(slice.column) + ": " + qs(slice.label)},
                     {.text = countText(slice.rows), .tone = Tone::Muted},
                     change,
                     mark};
    else
        row.cells = {{.text = qs(slice.column), .tone = Tone::Muted},
                     {qs(slice.label)},
                     {countText(slice.rows)},
                     {fixedText(like, like)},
                     {fixedText(slice.value, like)},
                     change,
                     mark,
                     {.text = countText(slice.fixed), .tone = slice.fixed == 0 ? Tone::Muted : Tone::Good},
                     {.text = countText(slice.broken), .tone = slice.broken == 0 ? Tone::Muted : Tone::Bad}};
    if (isAlone && !options.brief)
        row.cells.resize(row.cells.size() - 2);
    if (options.chosen)
        row.chosen = std::bind_front(options.chosen, slice);
    return row;
}

QString weakSlicesNote(const api::ComparedSlices& answer)
{
    const auto worse = std::ranges::count(answer.slices, api::Verdict::Worse, &api::ComparedSlice::verdict);
    if (worse == 0)
        return Cards::tr("In none of %1 slices is %2 clearly worse than on all rows. These may be chance.")
            .arg(countText(answer.judged), qs(answer.metric));
    return Cards::tr("In %1 of %2 slices, %3 is clearly worse than on all rows.")
        .arg(countText(worse), countText(answer.judged), qs(answer.metric));
}

} // namespace

QString pairText(const Comparison& comparison)
{
    return Cards::tr("%1 against %2")
        .arg(comparison.reference(comparison.candidate), comparison.reference(0));
}

Card Cards::pending()
{
    return {.note = tr("Working it out…")};
}

Card Cards::verdict(const Comparison& comparison, std::size_t index, const std::function<void()>& chosen)
{
    const std::string& metric = comparison->metric;
    const double like = comparison.score(0, metric).value;
    const api::ComparedVersion& version = comparison.version(index);
    const ScoreChange change = changeOf(comparison.score(index, metric));
    const QString interval = signedRangeText(change.interval, like);
    const VerdictFigure::Content content{.version = comparison.reference(index),
                                         .against = tr("against %1").arg(comparison.reference(0)),
                                         .series = static_cast<int>(index),
                                         .look = verdictLook(change.verdict),
                                         .change = comparison.metric() + ' ' + signedText(change.delta, like),
                                         .interval = interval.isEmpty() ? interval
                                                                        : comparison.level() + ' ' + interval,
                                         .mark = markOf(comparison, index, metric),
                                         .fixed = tr("%1 fixed").arg(countText(version.fixed.value_or(0))),
                                         .broken = tr("%1 broken").arg(countText(version.broken.value_or(0))),
                                         .summary = qs(version.summary),
                                         .chosen = chosen,
                                         .isCurrent = chosen && index == comparison.candidate};
    return {.figure = std::make_shared<VerdictFigure>(content)};
}

CardRows Cards::verdicts(const Comparison& comparison, const std::function<void(std::size_t)>& chosen)
{
    const bool isChoice = chosen && comparison.count() > 2;
    CardRows rows;
    for (std::size_t index = 1; index < comparison.count(); ++index) {
        if ((index - 1) % (comparison.count() == 4 ? 3 : kCandidatesInARow) == 0)
            rows.emplace_back();
        rows.back().push_back(verdict(
            comparison, index, isChoice ? std::function<void()>(std::bind_front(chosen, index)) : nullptr));
    }
    return rows;
}

CardRows Cards::notes(const Comparison& comparison)
{
    const Strings& notes = comparison->notes;
    return notes.empty() ? CardRows() : CardRows{{{tr("Keep in mind"), qs(join(notes, "\n"))}}};
}

CardRows Cards::metrics(const Comparison& comparison)
{
    const QString rows = countText(comparison->rows);
    QString note = comparison.isAlone() ? tr("On %1 rows, with %2 intervals.").arg(rows, comparison.level())
                   : comparison->group.empty()
                       ? tr("On the same %1 rows, with %2 intervals. They cover the choice of rows, "
                            "not the training seed.")
                             .arg(rows, comparison.level())
                       : tr("On the same %1 rows, resampled by %2, with %3 intervals. They cover the "
                            "choice of rows, not "
                            "the training seed.")
                             .arg(rows, qs(join(comparison->group)), comparison.level());
    if (comparison->leftOut > 0)
        note +=
            ' ' +
            tr("%1 more are left out, since a version trained on them.").arg(countText(comparison->leftOut));
    if (comparison->positive)
        note += ' ' + tr("The positive class is “%1”.").arg(qs(*comparison->positive));
    for (const auto& version : comparison->versions) {
        if (version.outOfFold)
            note += ' ' + tr("The predictions of %1 are out of fold.").arg(qs(version.identity.reference));
    }
    CardRows cards;
    for (std::size_t first = 1; first == 1 || first < comparison.count(); first += kCandidatesInARow) {
        const std::size_t end = std::min(first + kCandidatesInARow, comparison.count());
        std::vector<TableFigure::Column> columns{{tr("Metric"), 1.4}, {comparison.reference(0), 1.65, 0}};
        for (std::size_t version = first; version < end; ++version)
            columns.insert(columns.end(), {{comparison.reference(version), 1.65, static_cast<int>(version)},
                                           {tr("Change"), 2.1},
                                           {{}, end - first == 1 ? 2 : 0.8}});
        std::vector<TableFigure::Row> lines;
        for (const auto& metric : comparison->metrics)
            lines.push_back(metricRow(comparison, metric, first, end));
        cards.push_back({{first == 1 ? tr("Metrics") : tr("Metrics of further versions"),
                          first == 1 ? note : QString(), std::make_shared<TableFigure>(columns, lines)}});
    }
    return cards;
}

Card Cards::slices(const Comparison& comparison, const SliceOptions& options)
{
    const bool isAlone = comparison.isAlone();
    const QString title = isAlone         ? tr("Worst slices")
                          : options.brief ? tr("Where")
                                          : tr("Slices, the worst regression first");
    if (comparison->columns.empty())
        return {title, tr("These rows have no columns to slice by.")};
    api::ListComparedSlices request{comparison->id, static_cast<std::int64_t>(comparison.candidate)};
    if (!options.column.empty())
        request.columns = {options.column};
    return whenAnswered(
        comparison.details->fetch(api::listComparedSlices, request), title,
        [&](const api::ComparedSlices& answer) {
            const auto& slices = answer.slices;
            const std::size_t shown = std::min(slices.size(), options.most);
            double reach = 0;
            for (std::size_t index = 0; index < shown; ++index) {
                if (slices[index].judged || answer.judged == 0)
                    reach = widened(reach, changeOf(slices[index]));
            }
            std::vector<TableFigure::Row> rows;
            rows.reserve(shown);
            for (std::size_t index = 0; index < shown; ++index)
                rows.push_back(sliceRow(slices[index], reach, options, isAlone));
            if (options.brief)
                return Card{.note = isAlone ? weakSlicesNote(answer)
                                            : tr("The slices where %1 compares worst, by %2.")
                                                  .arg(comparison.reference(comparison.candidate),
                                                       comparison.metric()),
                            .figure = std::make_shared<TableFigure>(
                                std::vector<TableFigure::Column>{
                                    {tr("Slice"), 4.6}, {tr("Rows"), 1}, {tr("Change"), 1.6}, {{}, 1.8}},
                                rows)};
            QString note = tr("%1, by %2. The %3 intervals are corrected for the %4 slices that are judged.")
                               .arg(isAlone ? tr("Each slice against all rows") : pairText(comparison),
                                    qs(answer.metric), comparison.level(), countText(answer.judged));
            if (shown < slices.size())
                note += ' ' + tr("These are the first %1 of %2.").arg(shown).arg(slices.size());
            std::vector<TableFigure::Column> columns{
                {tr("Column"), 2.3}, {tr("Slice"), 1.7}, {tr("Rows"), 0.7}};
            if (isAlone)
                columns.insert(columns.end(), {{tr("All rows"), 1.1}, {tr("These rows"), 1.1}});
            else
                columns.insert(columns.end(), {{comparison.reference(0), 1.1, 0},
                                               {comparison.reference(comparison.candidate), 1.1,
                                                static_cast<int>(comparison.candidate)}});
            columns.insert(columns.end(), {{tr("Change"), 2.2}, {{}, 1.7}});
            if (!isAlone)
                columns.insert(columns.end(), {{tr("Fixed"), 0.6}, {tr("Broken"), 0.6}});
            return Card{.note = note, .figure = std::make_shared<TableFigure>(columns, rows)};
        });
}

} // namespace trainyard
