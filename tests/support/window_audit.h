#pragma once

#include <QWidget>

namespace trainyard {

// What is wrong with the visible part of a window: text that is cut off, and controls that a screen reader
// cannot name.
QStringList faultsOf(const QWidget& window);

} // namespace trainyard
