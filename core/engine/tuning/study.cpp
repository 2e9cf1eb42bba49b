#include "engine/tuning/study.h"

namespace trainyard {

Expansion* makeStudy(ExpansionContext /*context*/, QObject* /*parent*/)
{
    throw badInput("This step cannot be tuned.");
}

} // namespace trainyard
