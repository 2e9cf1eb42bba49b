#include "comparison/row_texts.h"

#include <QCoreApplication>

#include <cmath>

namespace trainyard {
namespace {

QString answerText(const api::ComparedRow& row, std::size_t version, bool isRegression)
{
    const Json& prediction = row.predictions.at(version);
    if (isRegression) {
        const double actual = decodeNumber(row.actual);
        return QStringLiteral("%1  (%2)")
            .arg(fixedText(decodeNumber(prediction), actual),
                 signedText(decodeNumber(prediction) - actual, actual));
    }
    if (!row.losses.empty())
        return QStringLiteral("%1 %2  (%3)")
            .arg(textOf(prediction).trimmed() == textOf(row.actual).trimmed() ? "✓" : "✗",
                 textOf(prediction).simplified(), fixedText(row.losses.at(version), 1));
    const double probability =
        row.probabilities.empty() ? std::nan("") : static_cast<double>(row.probabilities.at(version));
    const QString answer = (prediction == row.actual ? "✓ " : "✗ ") + textOf(prediction);
    return std::isnan(probability) ? answer
                                   : QStringLiteral("%1  (%2)").arg(answer, fixedText(probability, 1));
}

} // namespace

TextRows rowTexts(const Comparison& comparison, const api::ComparedRows& page)
{
    const bool isRegression = comparison->task == api::ComparedTask::Regression;
    const Strings& columns = page.columns;
    TextRows texts{{QCoreApplication::translate("trainyard::Comparison", "Row"),
                    QCoreApplication::translate("trainyard::Comparison", "Actual")}};
    for (std::size_t version = 0; version < comparison.count(); ++version)
        texts.titles << comparison.reference(version);
    for (const auto& column : columns) {
        if (column != comparison->target)
            texts.titles << qs(column);
    }
    for (const auto& row : page.rows) {
        const double actual = isRegression ? decodeNumber(row.actual) : 0;
        QStringList line{QString::number(row.row),
                         isRegression ? fixedText(actual, actual) : textOf(row.actual).simplified()};
        for (std::size_t version = 0; version < comparison.count(); ++version)
            line << answerText(row, version, isRegression);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (columns[column] != comparison->target)
                line << qs(row.values.at(column).value_or("")).replace('\n', ' ');
        }
        texts.rows.push_back(line);
    }
    return texts;
}

} // namespace trainyard
