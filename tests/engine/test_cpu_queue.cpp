#include "engine/cpu_queue.h"
#include "support/checks.h"

#include <random>

using namespace trainyard;

class CpuQueueTest : public QObject {
    Q_OBJECT

private slots:
    void grantsInOrderAndNeverBeyondCapacity()
    {
        std::mt19937 random(11);
        CpuQueue queue(4);
        std::vector<CpuQueue::Ticket> tickets;
        std::map<std::size_t, int> running;
        std::size_t granted = 0;
        while (tickets.size() < 2000 || !running.empty()) {
            if (tickets.size() < 2000 && (running.empty() || random() % 2 == 0)) {
                const int cpus = 1 + static_cast<int>(random() % 6);
                tickets.push_back(queue.request(cpus, [&, cpus, number = tickets.size()] {
                    QCOMPARE(number, granted++);
                    running[number] = std::min(cpus, 4);
                }));
            } else {
                const auto ending = std::next(running.begin(), static_cast<long>(random() % running.size()));
                queue.release(tickets[ending->first]);
                running.erase(ending);
            }
            queue.dispatch();
            int used = 0;
            for (const auto& step : running)
                used += step.second;
            QCOMPARE(queue.inUse(), used);
            QVERIFY(used <= 4);
        }
        QCOMPARE(granted, tickets.size());
    }

    void aWithdrawnRequestStopsBlockingOthers()
    {
        CpuQueue queue(2);
        queue.claim(1);
        const auto large = queue.request(2, [] { QFAIL("There is no room for it."); });
        const auto small = queue.request(1, [] {});
        queue.dispatch();
        QVERIFY(queue.isWaiting(small));
        queue.release(large);
        queue.dispatch();
        QVERIFY(!queue.isWaiting(small));
    }
};

QTEST_GUILESS_MAIN(CpuQueueTest)
#include "test_cpu_queue.moc"
