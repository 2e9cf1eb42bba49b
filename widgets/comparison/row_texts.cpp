#include "comparison/row_texts.h"

#include <QCoreApplication>

#include <cmath>

namespace trainyard {
namespace {

QString answerText(const Json& row, std::size_t version, bool isRegression)
{
    const Json& prediction = row.at("predictions").at(version);
    if (isRegression) {
        const double actual = numberOf(row.at("actual"));
        return QStringLiteral("%1  (%2)")
            .arg(fixedText(numberOf(prediction), actual), signedText(numberOf(prediction) - actual, actual));
    }
    const Json& probabilities = member(row, "probabilities");
    const double probability = probabilities.empty() ? std::nan("") : numberOf(probabilities.at(version));
    const QString answer = (prediction == row.at("actual") ? "✓ " : "✗ ") + textOf(prediction);
    return std::isnan(probability) ? answer
                                   : QStringLiteral("%1  (%2)").arg(answer, fixedText(probability, 1));
}

} // namespace

TextRows rowTexts(const Comparison& comparison, const Json& page)
{
    const bool isRegression = comparison["task"] == "regression";
    const Json& columns = page.at("columns");
    TextRows texts{{QCoreApplication::translate("trainyard::Comparison", "Row"),
                    QCoreApplication::translate("trainyard::Comparison", "Actual")}};
    for (std::size_t version = 0; version < comparison.count(); ++version)
        texts.titles << comparison.reference(version);
    for (const auto& column : columns) {
        if (column != comparison["target"])
            texts.titles << textOf(column);
    }
    for (const auto& row : page.at("rows")) {
        const double actual = isRegression ? numberOf(row.at("actual")) : 0;
        QStringList line{textOf(row.at("row")),
                         isRegression ? fixedText(actual, actual) : textOf(row.at("actual"))};
        for (std::size_t version = 0; version < comparison.count(); ++version)
            line << answerText(row, version, isRegression);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (columns[column] != comparison["target"])
                line << textOf(row.at("values").at(column));
        }
        texts.rows.push_back(line);
    }
    return texts;
}

} // namespace trainyard
