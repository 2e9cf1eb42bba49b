#include "comparison/comparison.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace trainyard {

QStringList Comparison::classes() const
{
    QStringList names;
    for (const auto& name : answer->classes)
        names << qs(name);
    return names;
}

QString Comparison::level() const
{
    return qs(roundedText(100 * answer->level)) + '%';
}

const Result<api::ComparedLatency>* Comparison::latency() const
{
    return details->fetch(api::getComparedLatency, {answer->id});
}

const Result<api::ModelDifference>* Comparison::difference(std::size_t index) const
{
    return details->fetch(api::getModelDifference, {.model = version(index).identity.reference,
                                                    .baseline = version(0).identity.reference});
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

QString rangeText(const api::ScoreInterval& interval, double like)
{
    const auto [low, high] = interval;
    return std::isnan(low + high)
               ? QString()
               : QStringLiteral("[%1, %2]").arg(fixedText(low, like), fixedText(high, like));
}

QString signedRangeText(const api::ScoreInterval& interval, double like)
{
    const auto [low, high] = interval;
    return std::isnan(low + high)
               ? QString()
               : QStringLiteral("[%1, %2]").arg(signedText(low, like), signedText(high, like));
}

StateLook verdictLook(api::Verdict verdict)
{
    if (verdict == api::Verdict::Better)
        return {"succeeded", QCoreApplication::translate("trainyard::Comparison", "Better"), Tone::Good};
    if (verdict == api::Verdict::Worse)
        return {"failed", QCoreApplication::translate("trainyard::Comparison", "Worse"), Tone::Bad};
    return {"inconclusive", QCoreApplication::translate("trainyard::Comparison", "Inconclusive"),
            Tone::Muted};
}

} // namespace trainyard
