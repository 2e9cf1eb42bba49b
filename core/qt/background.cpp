#include "qt/background.h"

namespace trainyard {

QThreadPool& poolOf(Lane lane)
{
    const auto poolWith = [](int threads) {
        auto* pool = new QThreadPool;
        pool->setMaxThreadCount(threads);
        return pool;
    };
    if (lane == Lane::Quick)
        return *QThreadPool::globalInstance();
    static auto* const longWork = poolWith(std::max(4, QThread::idealThreadCount()));
    static auto* const waits = poolWith(256);
    return lane == Lane::Long ? *longWork : *waits;
}

} // namespace trainyard
