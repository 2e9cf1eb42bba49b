#include "kit/text.h"

#include "client/run_requests.h"

#include <QDateTime>

namespace trainyard {

QString textOf(const Json& value)
{
    return value.is_null() ? QString() : qs(plainText(value));
}

QString reasonText(const std::string& reason)
{
    return QCoreApplication::translate("trainyard::Tr", reason.c_str());
}

QString metricText(double value)
{
    return qs(roundedText(value, 4));
}

QString changeText(double change)
{
    return QStringLiteral("Δ%1%2").arg(change < 0   ? "−"
                                       : change > 0 ? "+"
                                                    : "",
                                       qs(roundedText(std::abs(change), 3)));
}

QString headlineMetric(const api::Metrics& metrics)
{
    for (const auto* name : {"roc_auc", "r2", "loss"}) {
        if (metrics.contains(name))
            return QStringLiteral("%1 %2").arg(name, metricText(metrics.at(name)));
    }
    return metrics.empty()
               ? QString()
               : QStringLiteral("%1 %2").arg(qs(metrics.begin()->first), metricText(metrics.begin()->second));
}

QString dateTimeText(double time)
{
    const auto moment = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(time));
    return moment.toString(QStringLiteral("yyyy-MM-dd HH:mm"));
}

QString elapsedText(const api::Run& run)
{
    return qs(durationText(elapsedSeconds(run)));
}

QString elapsedText(const api::Step& step)
{
    const auto seconds = elapsedSeconds(step);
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
