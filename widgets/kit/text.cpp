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

std::string lossNameAmong(const api::Metrics& metrics)
{
    // The plainest name is the shortest, such as loss beside loss_scale.
    const auto rank = [](const std::string& name) {
        return std::pair(lowered(name) != "loss" && lowered(name).find("train") == std::string::npos,
                         name.size());
    };
    std::string best;
    for (const auto& name : keysOf(metrics)) {
        if (lowered(name).find("loss") != std::string::npos && (best.empty() || rank(name) < rank(best)))
            best = name;
    }
    return best;
}

QString headlineMetric(const api::Metrics& metrics)
{
    for (const std::string name : {"roc_auc", "r2"}) {
        if (metrics.contains("cv_" + name) && metrics.contains("cv_" + name + "_std"))
            return QStringLiteral("%1 %2 ± %3")
                .arg(qs(name), qs(roundedText(metrics.at("cv_" + name), 3)),
                     qs(roundedText(metrics.at("cv_" + name + "_std"), 1)));
    }
    for (const auto& name : Strings{"roc_auc", "r2", "cv_roc_auc", "cv_r2", lossNameAmong(metrics),
                                    metrics.empty() ? "" : metrics.begin()->first}) {
        if (metrics.contains(name))
            return QStringLiteral("%1 %2").arg(qs(name), metricText(metrics.at(name)));
    }
    return {};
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
