#include "comparison/cards/cards.h"
#include "comparison/figures/table_figure.h"

#include <QLocale>

#include <cmath>

namespace trainyard {
namespace {

// Gives the cells of those columns bars on one scale. Each cell comes with its value as its bar.
void scaleBars(std::vector<TableFigure::Row>& rows, std::size_t first, std::size_t end)
{
    double largest = 0;
    for (const auto& row : rows) {
        for (std::size_t column = first; column < end; ++column)
            largest = std::fmax(largest, row.cells[column].bar.value_or(0));
    }
    for (auto& row : rows) {
        for (std::size_t column = first; column < end; ++column) {
            auto& cell = row.cells[column];
            const double value = cell.bar.value_or(std::nan(""));
            cell.bar = std::isnan(value) ? std::nullopt : std::optional(largest > 0 ? value / largest : 0);
            if (!cell.bar)
                cell = {.text = QStringLiteral("–"), .tone = Tone::Muted};
        }
    }
}

template <typename Version>
QString unavailable(const std::vector<Version>& versions)
{
    QString reasons;
    for (const auto& version : versions) {
        if (version.unavailable)
            reasons += QStringLiteral("\n%1: %2").arg(qs(version.reference), qs(*version.unavailable));
    }
    return reasons;
}

QString secondsText(double seconds)
{
    return seconds < 1e-3 ? Cards::tr("%1 µs").arg(qs(roundedText(seconds * 1e6, 3)))
           : seconds < 1  ? Cards::tr("%1 ms").arg(qs(roundedText(seconds * 1e3, 3)))
                          : Cards::tr("%1 s").arg(qs(roundedText(seconds, 3)));
}

} // namespace

Card Cards::importance(const Comparison& comparison, std::size_t most)
{
    return whenAnswered(
        comparison.details->fetch(api::getComparedImportance, {comparison->id}), tr("Permutation importance"),
        [&](const api::ComparedImportance& answer) {
            const Strings& features = answer.features;
            const auto& versions = answer.versions;
            std::vector<TableFigure::Column> columns{
                {tr("Feature"), 0.3 * static_cast<double>(versions.size() + 1)}};
            for (std::size_t index = 0; index < versions.size(); ++index)
                columns.push_back({comparison.reference(index), 1, static_cast<int>(index),
                                   versions.size() > 4 ? 56 : 104});
            std::vector<TableFigure::Row> rows(std::min(features.size(), most));
            double like = 0.01;
            for (const auto& version : versions) {
                for (const double mean : version.mean)
                    like = std::fmax(like, mean);
            }
            for (std::size_t feature = 0; feature < rows.size(); ++feature) {
                rows[feature].cells.push_back({qs(features[feature])});
                for (int series = 0; const auto& version : versions) {
                    const auto number = [&](const std::vector<api::Number>& values) {
                        return feature < values.size() ? static_cast<double>(values[feature]) : std::nan("");
                    };
                    rows[feature].cells.push_back(
                        {.text = fixedText(number(version.mean), like),
                         .detail = versions.size() > 4 ? QString()
                                                       : "± " + fixedText(number(version.deviation), like),
                         .series = series++,
                         .bar = number(version.mean)});
                }
            }
            scaleBars(rows, 1, columns.size());
            QString note =
                tr("How much worse %1 gets when a column is shuffled: the mean of %2 shuffles of %3 rows.")
                    .arg(qs(answer.metric), countText(answer.repeats), countText(answer.rows));
            for (const auto& version : comparison->versions) {
                if (version.outOfFold)
                    note += ' ' + tr("%1 was cross-validated, so for it this is measured on training rows.")
                                      .arg(qs(version.identity.reference));
            }
            if (rows.size() < features.size())
                note += ' ' + tr("These are the first %1 of %2.").arg(rows.size()).arg(features.size());
            return rows.empty() ? Card{.note = tr("There is no column to shuffle.") + unavailable(versions)}
                                : Card{.note = note + unavailable(versions),
                                       .figure = std::make_shared<TableFigure>(columns, rows)};
        });
}

Card Cards::explanation(const Comparison& comparison, const Result<api::ComparedExplanations>* answer)
{
    return whenAnswered(answer, tr("Why this prediction"), [&](const api::ComparedExplanations& explained) {
        const auto& why = explained.versions.at(comparison.candidate).explanation;
        if (!why || why->contributions.empty())
            return Card{.note = unavailable(explained.versions).trimmed()};
        const double reach = std::abs(why->contributions.front().amount);
        const double like = why->label ? 1 : std::fmax(reach, std::abs(why->mean));
        std::vector<TableFigure::Row> rows;
        for (const auto& [feature, value, amount, error] : why->contributions) {
            rows.push_back(
                {{{qs(feature)},
                  {.text = value ? qs(*value).simplified() : tr("missing"), .tone = Tone::Muted},
                  {signedText(amount, like), "± " + fixedText(error, like)},
                  {.tone = amount > 0 ? Tone::Accent : Tone::Warning,
                   .interval = IntervalMark{amount, std::fmin(amount, 0), std::fmax(amount, 0), reach}}}});
        }
        const QString prediction = fixedText(why->prediction, like);
        QString note =
            (why->label ? tr("For row %1, the probability of “%2” is %3.")
                              .arg(QString::number(explained.row), qs(*why->label), prediction)
                        : tr("For row %1, it predicts %2.").arg(QString::number(explained.row), prediction)) +
            ' ' +
            tr("The mean of %1 rows is %2, and the columns add up to the difference.")
                .arg(countText(why->rows), fixedText(why->mean, like));
        if (comparison.version(comparison.candidate).outOfFold)
            note += ' ' + tr("This is the final model, which trained on the row. The list has the prediction "
                             "from cross-validation.");
        return Card{.note = note,
                    .figure = std::make_shared<TableFigure>(
                        std::vector<TableFigure::Column>{
                            {tr("Feature"), 2.3}, {tr("Value"), 1.1}, {tr("Adds"), 1.6}, {{}, 1.4}},
                        rows)};
    });
}

Card Cards::cost(const Comparison& comparison)
{
    return whenAnswered(
        comparison.latency(), tr("Size and latency"), [&](const api::ComparedLatency& answer) {
            std::vector<TableFigure::Row> rows;
            for (int series = 0; const auto& version : answer.versions) {
                const auto cell = [&](const QString& text, double value) {
                    return TableFigure::Cell{.text = text, .series = series, .bar = value};
                };
                const double median = version.rowSeconds.value_or(std::nan(""));
                const double slow = version.rowSecondsP95.value_or(std::nan(""));
                const double throughput = version.rowsPerSecond.value_or(std::nan(""));
                rows.push_back({{{.text = qs(version.reference), .series = series},
                                 cell(QLocale(QLocale::English)
                                          .formattedDataSize(static_cast<qint64>(version.size), 1,
                                                             QLocale::DataSizeSIFormat),
                                      static_cast<double>(version.size)),
                                 cell(secondsText(median), median),
                                 cell(secondsText(slow), slow),
                                 cell(countText(throughput), throughput)}});
                ++series;
            }
            scaleBars(rows, 1, 2);
            scaleBars(rows, 2, 4);
            scaleBars(rows, 4, 5);
            return Card{.note = tr("Measured on the engine's host, on one CPU thread.") +
                                unavailable(answer.versions),
                        .figure = std::make_shared<TableFigure>(
                            std::vector<TableFigure::Column>{{tr("Version"), 0.7},
                                                             {tr("Size"), 1, -1, 72},
                                                             {tr("One row, median"), 1, -1, 64},
                                                             {tr("One row, 95th percentile"), 1, -1, 64},
                                                             {tr("Rows a second, in batches"), 1, -1, 80}},
                            rows)};
        });
}

} // namespace trainyard
