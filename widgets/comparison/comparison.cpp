#include "comparison/comparison.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace trainyard {

QStringList Comparison::classes() const
{
    QStringList names;
    for (const auto& name : (*this)["classes"])
        names << textOf(name);
    return names;
}

QString Comparison::level() const
{
    return qs(roundedText(100 * numberOf((*this)["level"]))) + '%';
}

ApiCall Comparison::detailCall(const std::string& detail, QueryValues query) const
{
    return {.path = {"comparisons", plainText((*this)["id"]), detail}, .query = std::move(query)};
}

ApiCall Comparison::differenceCall(std::size_t index) const
{
    return {.path = {"models", reference(index).toStdString(), "difference"},
            .query = {{"baseline", reference(0).toStdString()}}};
}

double numberOf(const Json& value)
{
    return value.is_null() ? std::nan("") : decodeNumber(value);
}

std::pair<double, double> boundsOf(const Json& interval)
{
    return interval.size() == 2 ? std::pair(numberOf(interval[0]), numberOf(interval[1]))
                                : std::pair(std::nan(""), std::nan(""));
}

QString fixedText(double value, double like)
{
    if (std::isnan(value))
        return QStringLiteral("–");
    const double size = std::abs(std::isfinite(like) ? like : value);
    const int decimals = size >= 1000 ? 0 : size >= 100 ? 1 : size >= 10 ? 2 : 3;
    const double magnitude = std::abs(value);
    // Rounding must not turn a small difference into none.
    const bool vanishes = magnitude > 0 && magnitude < 0.5 * std::pow(10, -decimals);
    const bool isExtreme = (size > 0 && size < 0.01) || magnitude >= 1e10;
    return (value < 0 ? QStringLiteral("−") : QString()) +
           (vanishes || isExtreme ? qs(roundedText(magnitude, isExtreme ? 3 : 1))
                                  : QLocale(QLocale::English).toString(magnitude, 'f', decimals));
}

QString signedText(double value, double like)
{
    return (value > 0 ? "+" : "") + fixedText(value, like);
}

QString rangeText(const Json& interval, double like)
{
    const auto [low, high] = boundsOf(interval);
    return std::isnan(low + high)
               ? QString()
               : QStringLiteral("[%1, %2]").arg(fixedText(low, like), fixedText(high, like));
}

QString signedRangeText(const Json& interval, double like)
{
    const auto [low, high] = boundsOf(interval);
    return std::isnan(low + high)
               ? QString()
               : QStringLiteral("[%1, %2]").arg(signedText(low, like), signedText(high, like));
}

QString countText(const Json& count)
{
    return fixedText(std::round(numberOf(count)), 1000);
}

StateLook verdictLook(const Json& verdict)
{
    if (verdict == "better")
        return {"succeeded", QCoreApplication::translate("trainyard::Comparison", "Better"), Tone::Good};
    if (verdict == "worse")
        return {"failed", QCoreApplication::translate("trainyard::Comparison", "Worse"), Tone::Bad};
    return {"inconclusive", QCoreApplication::translate("trainyard::Comparison", "Inconclusive"),
            Tone::Muted};
}

} // namespace trainyard
