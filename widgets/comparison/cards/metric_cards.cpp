#include "comparison/cards/cards.h"
#include "comparison/figures/verdict_figure.h"

#include <cmath>

namespace trainyard {
namespace {

using Cell = TableFigure::Cell;

constexpr std::size_t kCandidatesInARow = 2;

const Json& scoreOf(const Comparison& comparison, std::size_t version, const std::string& metric)
{
    return member(member(comparison.version(version), "metrics"), metric);
}

double widened(double reach, const Json& delta, const Json& interval)
{
    const auto [low, high] = boundsOf(interval);
    for (const double value : {low, high, numberOf(delta)})
        reach = std::isfinite(value) ? std::max(reach, std::abs(value)) : reach;
    return reach;
}

IntervalMark markOf(const Json& delta, const Json& interval, double reach)
{
    const auto [low, high] = boundsOf(interval);
    return {numberOf(delta), low, high, reach};
}

// On one scale for all versions.
IntervalMark markOf(const Comparison& comparison, std::size_t version, const std::string& metric)
{
    double reach = 0;
    for (std::size_t other = 1; other < comparison.count(); ++other) {
        const Json& score = scoreOf(comparison, other, metric);
        reach = widened(reach, member(score, "delta"), member(score, "delta_interval"));
    }
    const Json& score = scoreOf(comparison, version, metric);
    return markOf(member(score, "delta"), member(score, "delta_interval"), reach);
}

Cell changeCell(const Json& delta, const Json& interval, const Json& verdict, double like)
{
    const StateLook look = verdictLook(verdict);
    return {.text = signedText(numberOf(delta), like),
            .detail = signedRangeText(interval, like),
            .tone = look.tone,
            .bold = look.tone != Tone::Muted,
            .icon = look.icon};
}

TableFigure::Row metricRow(const Comparison& comparison, const Json& metric, std::size_t first,
                           std::size_t end)
{
    const std::string name = metric.at("name");
    const double like = numberOf(member(scoreOf(comparison, 0, name), "value"));
    const auto valueCell = [&](const Json& score) {
        return Cell{fixedText(numberOf(member(score, "value")), like),
                    rangeText(member(score, "interval"), like)};
    };
    TableFigure::Row row{{{.text = qs(name),
                           .detail = metric.at("higher_is_better") == true ? "↑" : "↓",
                           .bold = qs(name) == comparison.metric()},
                          valueCell(scoreOf(comparison, 0, name))}};
    for (std::size_t version = first; version < end; ++version) {
        const Json& score = scoreOf(comparison, version, name);
        row.cells.push_back(valueCell(score));
        row.cells.push_back(changeCell(member(score, "delta"), member(score, "delta_interval"),
                                       member(score, "verdict"), like));
        row.cells.push_back({.tone = row.cells.back().tone, .interval = markOf(comparison, version, name)});
    }
    return row;
}

TableFigure::Row sliceRow(const Json& slice, double reach, const Cards::SliceOptions& options)
{
    const double like = numberOf(slice.at("baseline"));
    Cell change = changeCell(slice.at("delta"), slice.at("interval"), slice.at("verdict"), like);
    if (options.brief || slice.at("judged") != true)
        change.detail = options.brief ? QString() : Cards::tr("too few rows to judge");
    const Cell mark{.tone = change.tone, .interval = markOf(slice.at("delta"), slice.at("interval"), reach)};
    TableFigure::Row row{.isCurrent = slice.at("column") == member(options.current, "column") &&
                                      slice.at("index") == member(options.current, "index")};
    if (options.brief)
        row.cells = {{textOf(slice.at("column")) + ": " + textOf(slice.at("label"))},
                     {.text = countText(slice.at("rows")), .tone = Tone::Muted},
                     change,
                     mark};
    else
        row.cells = {
            {.text = textOf(slice.at("column")), .tone = Tone::Muted},
            {textOf(slice.at("label"))},
            {countText(slice.at("rows"))},
            {fixedText(like, like)},
            {fixedText(numberOf(slice.at("value")), like)},
            change,
            mark,
            {.text = countText(slice.at("fixed")), .tone = slice.at("fixed") == 0 ? Tone::Muted : Tone::Good},
            {.text = countText(slice.at("broken")),
             .tone = slice.at("broken") == 0 ? Tone::Muted : Tone::Bad}};
    if (options.chosen)
        row.chosen = std::bind_front(options.chosen, slice);
    return row;
}

} // namespace

QString pairText(const Comparison& comparison)
{
    return Cards::tr("%1 against %2")
        .arg(comparison.reference(comparison.candidate), comparison.reference(0));
}

Card Cards::whenAnswered(const Comparison& comparison, const ApiCall& call, const QString& title,
                         const std::function<Card(const Json&)>& make)
{
    const Result<Json>* answer = comparison.fetch(call);
    Card card = !answer    ? Card{.note = tr("Working it out…")}
                : !*answer ? Card{.note = answer->error().what()}
                           : make(**answer);
    card.title = title;
    return card;
}

Card Cards::verdict(const Comparison& comparison, std::size_t index, const std::function<void()>& chosen)
{
    const std::string metric = comparison.metric().toStdString();
    const double like = numberOf(member(scoreOf(comparison, 0, metric), "value"));
    const Json& version = comparison.version(index);
    const Json& score = scoreOf(comparison, index, metric);
    const QString interval = signedRangeText(member(score, "delta_interval"), like);
    const VerdictFigure::Content content{
        .version = comparison.reference(index),
        .against = tr("against %1").arg(comparison.reference(0)),
        .series = static_cast<int>(index),
        .look = verdictLook(version.at("verdict")),
        .change = comparison.metric() + ' ' + signedText(numberOf(member(score, "delta")), like),
        .interval = interval.isEmpty() ? interval : comparison.level() + ' ' + interval,
        .mark = markOf(comparison, index, metric),
        .fixed = tr("%1 fixed").arg(countText(member(version, "fixed"))),
        .broken = tr("%1 broken").arg(countText(member(version, "broken"))),
        .summary = textOf(version.at("summary")),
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
    const Json& notes = comparison["notes"];
    return notes.empty() ? CardRows() : CardRows{{{tr("Keep in mind"), qs(join(notes, "\n"))}}};
}

CardRows Cards::metrics(const Comparison& comparison)
{
    const QString rows = countText(comparison["rows"]);
    QString note = comparison["group"].empty()
                       ? tr("On the same %1 rows, with %2 intervals. They cover the choice of rows, "
                            "not the training seed.")
                             .arg(rows, comparison.level())
                       : tr("On the same %1 rows, resampled by %2, with %3 intervals. They cover the "
                            "choice of rows, not "
                            "the training seed.")
                             .arg(rows, qs(join(comparison["group"])), comparison.level());
    if (comparison["left_out"] > 0)
        note += ' ' + tr("%1 more are left out, since a version trained on them.")
                          .arg(countText(comparison["left_out"]));
    if (comparison["positive"].is_string())
        note += ' ' + tr("The positive class is “%1”.").arg(textOf(comparison["positive"]));
    CardRows cards;
    for (std::size_t first = 1; first < comparison.count(); first += kCandidatesInARow) {
        const std::size_t end = std::min(first + kCandidatesInARow, comparison.count());
        std::vector<TableFigure::Column> columns{{tr("Metric"), 1.4}, {comparison.reference(0), 1.65, 0}};
        for (std::size_t version = first; version < end; ++version)
            columns.insert(columns.end(), {{comparison.reference(version), 1.65, static_cast<int>(version)},
                                           {tr("Change"), 2.1},
                                           {{}, end - first == 1 ? 2 : 0.8}});
        std::vector<TableFigure::Row> lines;
        for (const auto& metric : comparison["metrics"])
            lines.push_back(metricRow(comparison, metric, first, end));
        cards.push_back({{first == 1 ? tr("Metrics") : tr("Metrics of further versions"),
                          first == 1 ? note : QString(), std::make_shared<TableFigure>(columns, lines)}});
    }
    return cards;
}

Card Cards::slices(const Comparison& comparison, const SliceOptions& options)
{
    const QString title = options.brief ? tr("Where") : tr("Slices, the worst regression first");
    if (comparison["columns"].empty())
        return {title, tr("These rows have no columns to slice by.")};
    QueryValues query{{"version", toText(comparison.candidate)}};
    if (!options.column.empty())
        query["columns"] = options.column;
    return whenAnswered(comparison, comparison.detailCall("slices", query), title, [&](const Json& answer) {
        const Json& slices = answer.at("slices");
        const std::size_t shown = std::min(slices.size(), options.most);
        double reach = 0;
        for (std::size_t index = 0; index < shown; ++index) {
            if (slices[index].at("judged") == true || answer.at("judged") == 0)
                reach = widened(reach, slices[index].at("delta"), slices[index].at("interval"));
        }
        std::vector<TableFigure::Row> rows;
        rows.reserve(shown);
        for (std::size_t index = 0; index < shown; ++index)
            rows.push_back(sliceRow(slices[index], reach, options));
        if (options.brief)
            return Card{.note = tr("The slices where %1 compares worst, by %2.")
                                    .arg(comparison.reference(comparison.candidate), comparison.metric()),
                        .figure = std::make_shared<TableFigure>(
                            std::vector<TableFigure::Column>{
                                {tr("Slice"), 4.6}, {tr("Rows"), 1}, {tr("Change"), 1.6}, {{}, 1.8}},
                            rows)};
        QString note = tr("%1, by %2. The %3 intervals are corrected for the %4 slices that are judged.")
                           .arg(pairText(comparison), comparison.metric(), comparison.level(),
                                countText(answer.at("judged")));
        if (shown < slices.size())
            note += ' ' + tr("These are the first %1 of %2.").arg(shown).arg(slices.size());
        return Card{.note = note,
                    .figure = std::make_shared<TableFigure>(
                        std::vector<TableFigure::Column>{{tr("Column"), 2.3},
                                                         {tr("Slice"), 1.7},
                                                         {tr("Rows"), 0.7},
                                                         {comparison.reference(0), 1.1, 0},
                                                         {comparison.reference(comparison.candidate), 1.1,
                                                          static_cast<int>(comparison.candidate)},
                                                         {tr("Change"), 2.2},
                                                         {{}, 1.7},
                                                         {tr("Fixed"), 0.6},
                                                         {tr("Broken"), 0.6}},
                        rows)};
    });
}

} // namespace trainyard
