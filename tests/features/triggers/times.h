#pragma once

#include <QDateTime>

namespace trainyard {

inline std::int64_t timeOf(const char* iso)
{
    return QDateTime::fromString(QString::fromLatin1(iso), Qt::ISODate).toSecsSinceEpoch();
}

} // namespace trainyard
