#pragma once

#include "contract/runs.h"

#include <QStringList>

namespace trainyard {

inline QString qs(const std::string& text)
{
    return QString::fromStdString(text);
}

// For a value that a user wrote. Empty for null.
QString textOf(const Json& value);
// Translates the reason if it is one of the engine's fixed texts.
QString reasonText(const std::string& reason);
QString metricText(double value);
// Empty if there is none.
template <typename T>
QString metricText(const std::optional<T>& value)
{
    return value ? metricText(*value) : QString();
}
// A distance from the baseline, with its sign.
QString changeText(double change);
// The training loss under any of its usual names, or else another loss. Empty if there is none.
std::string lossNameAmong(const api::Metrics& metrics);
// The name and value of the most telling metric: roc_auc, r2, the loss, or else the first.
QString headlineMetric(const api::Metrics& metrics);
QString dateTimeText(double time);
// From `started` to `ended`, or to now. Empty for a step that has not started.
QString elapsedText(const api::Run& run);
QString elapsedText(const api::Step& step);
// These keep Qt from reading a tooltip as HTML, and an & in a label as a mnemonic.
QString plainTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace trainyard
