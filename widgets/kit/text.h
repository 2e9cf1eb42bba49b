#pragma once

#include "base/json.h"
#include "base/text.h"

#include <QStringList>

namespace trainyard {

inline QString qs(const std::string& text)
{
    return QString::fromStdString(text);
}

// Empty for null.
QString textOf(const Json& value);
// In the window's language, if it is one of the engine's fixed texts.
QString reasonText(const Json& reason);
QString metricText(const Json& value);
// A distance from the baseline, with its sign.
QString changeText(double change);
// The name and value of the metric that says most.
QString headlineMetric(const Json& metrics);
QString dateTimeText(const Json& time);
// From `started` to `ended`, or to now; empty before the start.
QString elapsedText(const Json& runOrStep);
// Qt takes a tooltip that looks like HTML for HTML, and an & in a label for a mnemonic.
QString plainTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace trainyard
