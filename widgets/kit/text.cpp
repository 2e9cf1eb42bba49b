#include "kit/text.h"

#include "client/run_requests.h"

#include <QDateTime>

namespace trainyard {

QString textOf(const Json& value)
{
    return value.is_null() ? QString() : qs(plainText(value));
}

QString reasonText(const Json& reason)
{
    return QCoreApplication::translate("trainyard::Tr", qUtf8Printable(textOf(reason)));
}

QString metricText(const Json& value)
{
    return value.is_null() ? QString() : qs(roundedText(decodeNumber(value), 4));
}

QString changeText(double change)
{
    return QStringLiteral("Δ%1%2").arg(change < 0   ? "−"
                                       : change > 0 ? "+"
                                                    : "",
                                       qs(roundedText(std::abs(change), 3)));
}

QString headlineMetric(const Json& metrics)
{
    for (const auto* name : {"roc_auc", "r2", "loss"}) {
        if (metrics.contains(name))
            return QStringLiteral("%1 %2").arg(name, metricText(metrics.at(name)));
    }
    return metrics.empty()
               ? QString()
               : QStringLiteral("%1 %2").arg(qs(metrics.begin().key()), metricText(metrics.front()));
}

QString dateTimeText(const Json& time)
{
    const auto moment = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(time.get<double>()));
    return moment.toString(QStringLiteral("yyyy-MM-dd HH:mm"));
}

QString elapsedText(const Json& runOrStep)
{
    const auto seconds = elapsedSeconds(runOrStep);
    return seconds ? qs(durationText(*seconds)) : QString();
}

QString plainTip(const QString& text)
{
    return text.isEmpty()
               ? text
               : QStringLiteral("<p style='white-space: pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', QStringLiteral("&&"));
}

} // namespace trainyard
