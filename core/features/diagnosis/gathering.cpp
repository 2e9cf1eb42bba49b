#include "features/diagnosis/gathering.h"

#include "contract/training_steps.h"
#include "features/diagnosis/rules.h"
#include "protocol/readings.h"
#include "store/curve.h"

namespace trainyard {
namespace {

constexpr double kSharesSeconds = 30;
constexpr int kMostCourses = 12;

// Returns about the file's last `count` lines.
std::vector<Json> lastJsonLines(const fs::path& file, std::size_t count)
{
    constexpr std::uint64_t kLongestLine = std::uint64_t{256} * 1024;
    const std::uint64_t size = sizeOrZero(file);
    const auto linesIn = [&](std::uint64_t bytes) {
        Strings lines = split(readRange(file, size - std::min(size, bytes), bytes), '\n');
        lines.erase(lines.begin(),
                    lines.end() - static_cast<std::ptrdiff_t>(std::min(count + 1, lines.size())));
        return lines;
    };
    Strings lines = linesIn(kLongestLine);
    if (size > kLongestLine && lines.size() > 1 && lines.size() <= count)
        lines = linesIn(kLongestLine * (count + 1) / (lines.size() - 1));
    std::vector<Json> values;
    for (const auto& line : lines) {
        if (Json value = Json::parse(line, nullptr, false); member(value, "time").is_number())
            values.push_back(std::move(value));
    }
    return values;
}

// A launcher's ranks all belong to the one process that was started on their machine.
int rankIn(const Json& entry, int process, const StepRecord& step, std::size_t siblings)
{
    const Json& inner = member(entry, "rank");
    return inner.is_number() && (siblings > 1 || step.workers == 1) ? inner.get<int>() : process;
}

class Gatherer {
public:
    Gatherer(Storage& storage, const StepRecord& step)
        : m_storage(storage), m_step(step), m_series(storage.metrics.seriesOf(step.id))
    {
        if (const auto name = storage.metrics.busiestSeries(step.id))
            m_busiest.emplace(storage.database, step.id, *name, std::nullopt, step.attempts);
        if (m_busiest && !m_busiest->exists())
            m_busiest.reset();
    }

    StepEvidence gather()
    {
        const double delay = m_storage.notes.settings().alertAfterSeconds;
        m_found.ownCode = !isBuiltInTrainer(m_step.uses);
        m_found.even = m_step.roles.empty();
        m_found.patience = std::clamp(delay, 12.0, m_found.patience);
        if (m_step.state == State::Running) {
            readReadings();
            readStacks(delay);
        }
        readTimelines();
        readMetrics();
        readMemory();
        return std::move(m_found);
    }

private:
    ProcessFiles filesOf(int process) const
    {
        return m_storage.workspace.processFiles(m_step.run, m_step.name, m_step.attempts, process);
    }

    Curve curveOf(const std::string& name, int rank) const
    {
        return {m_storage.database, m_step.id, name, rank, m_step.attempts};
    }

    // Without the neighbours that Curve adds on each side.
    static std::vector<Extent> stretchesOf(const Curve& curve, double from, double to, int count)
    {
        std::vector<Extent> stretches = curve.exists() && to > from
                                            ? curve.columns({Axis::Time, from, to, count})
                                            : std::vector<Extent>();
        std::erase_if(stretches, [&](const Extent& one) {
            return one.greatestTime < from || one.leastTime > to || one.finiteCount() == 0;
        });
        return stretches;
    }

    void readReadings()
    {
        std::map<int, double> counts;
        double end = 0;
        for (int process = 0; process < m_step.workers; ++process) {
            const auto readings = lastJsonLines(filesOf(process).readings(), 60);
            const double last = readings.empty() ? 0 : readings.back().at("time").get<double>();
            end = std::max(end, last);
            for (const auto& reading : readings) {
                addGpuReadings(m_found.gpus, reading);
                const double age = last - reading.at("time").get<double>();
                const Json& ranks = member(reading, "ranks");
                if (age > kSharesSeconds || ranks.empty())
                    continue;
                for (const auto& entry : ranks) {
                    const int rank = rankIn(entry, process, m_step, ranks.size());
                    m_found.shares[rank].waiting += entry.value("waiting", 0.0);
                    m_found.shares[rank].loading += entry.value("loading", 0.0);
                    ++counts[rank];
                }
            }
        }
        // There is a reading each second. A rank that was there only briefly was a launcher.
        for (const auto& count : counts)
            m_found.sharesSeconds = std::max(m_found.sharesSeconds, count.second);
        for (const auto& [rank, count] : counts) {
            m_found.shares[rank] = {m_found.shares[rank].waiting / count,
                                    m_found.shares[rank].loading / count};
            if (count < m_found.sharesSeconds / 2)
                m_found.shares.erase(rank);
        }
        m_found.advancing = m_busiest && stretchesOf(*m_busiest, end - kSharesSeconds, end, 4).size() >= 3;
    }

    void readStacks(double delay)
    {
        double lastSign = m_busiest ? m_busiest->last().time : 0;
        double oldest = HUGE_VAL;
        double newest = 0;
        std::vector<api::RankStack> stacks;
        for (int process = 0; process < m_step.workers; ++process) {
            if (readAgentRecord(filesOf(process)).exit)
                continue;
            const auto lines = lastJsonLines(stacksFileOf(filesOf(process)), 1);
            if (lines.empty() || member(lines.back(), "stacks").empty())
                return;
            const Json& line = lines.back();
            lastSign = std::max(lastSign, line.value("silent_since", 0.0));
            oldest = std::min(oldest, line.value("time", 0.0));
            newest = std::max(newest, line.value("time", 0.0));
            for (const auto& entry : line.at("stacks")) {
                api::RankStack& stack = stacks.emplace_back(api::decode<api::RankStack>(entry));
                stack.step = m_step.name;
                stack.rank = rankIn(entry, process, m_step, line.at("stacks").size());
            }
        }
        // A rank that never prints may have been looked at before the others fell silent.
        if (stacks.empty() || oldest <= lastSign || newest - lastSign < 5)
            return;
        m_found.stacks = std::move(stacks);
        m_found.silentSeconds = newest - lastSign;
        m_found.stalled =
            m_found.silentSeconds >= delay &&
            std::ranges::any_of(m_storage.notes.alerts(m_step.run), [&](const api::RunAlert& alert) {
                return alert.kind == "no_progress" && alert.step == m_step.name &&
                       alert.attempt == m_step.attempts;
            });
    }

    void readTimelines()
    {
        std::map<int, RankShares> shares;
        double longest = 0;
        for (const auto& series : m_series) {
            const int rank = series.second;
            if (series.first != "timeline/compute" || !curveOf(series.first, rank).exists())
                continue;
            const Extent whole = curveOf(series.first, rank).extent();
            const double from =
                m_step.state == State::Running ? whole.greatestTime - kSharesSeconds : whole.leastTime;
            const auto secondsOf = [&](const char* name) {
                const auto stretch = stretchesOf(curveOf(name, rank), from, whole.greatestTime, 1);
                return stretch.empty() ? 0 : stretch[0].sum;
            };
            const double loading = secondsOf("timeline/data");
            const double waiting = secondsOf("timeline/wait");
            if (const double all = loading + waiting + secondsOf("timeline/compute"); all > 0) {
                shares[rank] = {waiting / all, loading / all};
                longest = std::max(longest, all);
            }
        }
        if (shares.empty())
            return;
        std::tie(m_found.shares, m_found.sharesSeconds) = std::pair(shares, longest);
        m_found.sharesReported = true;
        m_found.advancing = m_found.advancing || m_step.state != State::Running;
    }

    void readMetrics()
    {
        for (const auto& [name, rank] : m_series) {
            if (std::ssize(m_found.metrics) == kMostCourses)
                break;
            if ((!m_found.metrics.empty() && m_found.metrics.back().name == name) || !tellsOfLearning(name))
                continue;
            MetricCourse& course = m_found.metrics.emplace_back(MetricCourse{name});
            for (const auto& bucket : Curve(m_storage.database, m_step.id, name, rank).buckets(200)) {
                if (bucket.finiteCount() == 0)
                    continue;
                course.values.push_back(bucket.sum / static_cast<double>(bucket.finiteCount()));
                course.steps.push_back(bucket.leastStep);
            }
        }
    }

    // Only while it logs metrics, since memory also grows while data is loaded.
    void readMemory()
    {
        constexpr double kLongestSeconds = 3600;
        const Extent training = m_busiest ? m_busiest->extent() : Extent();
        const double from = std::max(training.leastTime, training.greatestTime - kLongestSeconds);
        if (!m_busiest || stretchesOf(*m_busiest, from, training.greatestTime, 6).size() < 5)
            return;
        const auto add = [&](const std::string& field, MemoryCourse course) {
            course.seconds = training.greatestTime - from;
            for (const auto& stretch : stretchesOf(curveOf(std::string(kReadingPrefix) + field, course.rank),
                                                   from, training.greatestTime, 12))
                course.bytes.push_back(stretch.least);
            m_found.memory.push_back(std::move(course));
        };
        for (const auto& gpu : m_storage.notes.gpus(m_step.id)) {
            const auto track =
                std::ranges::find(m_found.gpus, gpu.uuid, [](const auto& one) { return one.latest().uuid; });
            add("gpu_memory@" + gpu.uuid,
                {.rank = gpu.rank,
                 .gpu = gpuNameOf(gpu.host, gpu.index),
                 .limit = track == m_found.gpus.end() ? std::nullopt : track->latest().memoryTotal});
        }
        for (int rank = 0; rank < m_step.workers; ++rank)
            add("memory", {rank});
    }

    Storage& m_storage;
    const StepRecord& m_step;
    std::vector<std::pair<std::string, int>> m_series;
    std::optional<Curve> m_busiest;
    StepEvidence m_found;
};

} // namespace

StepEvidence gatherEvidence(Storage& storage, const StepRecord& step)
{
    return Gatherer(storage, step).gather();
}

void addGpuReadings(std::vector<GpuTrack>& tracks, const Json& reading)
{
    const double time = reading.at("time");
    const std::string host = reading.at("host");
    for (const auto& entry : member(reading, "gpus")) {
        auto gpu = api::decode<api::GpuReading>(entry);
        const auto track = std::ranges::find_if(
            tracks, [&](const GpuTrack& one) { return one.latest().uuid == gpu.uuid && one.host == host; });
        if (track == tracks.end())
            tracks.push_back({host, {{time, std::move(gpu)}}});
        else if (time > track->readings.back().first)
            track->readings.emplace_back(time, std::move(gpu));
    }
}

api::GpuStatus statusOf(const GpuTrack& gpu)
{
    api::GpuStatus status{gpu.host, gpu.latest()};
    for (const auto& reading : gpu.readings)
        status.history.push_back(reading.second.utilisation.value_or(NAN));
    return status;
}

std::vector<api::GpuStatus> pastGpusOf(Storage& storage, const StepRecord& step)
{
    std::vector<api::GpuStatus> gpus;
    for (const auto& used : storage.notes.gpus(step.id)) {
        const auto curveOf = [&](const char* field) {
            return Curve(storage.database, step.id, phrase("%1gpu_%2@%3", kReadingPrefix, field, used.uuid),
                         used.rank);
        };
        const auto meanOf = [](const Extent& all) {
            return all.sum / static_cast<double>(all.finiteCount());
        };
        const auto figure = [&](const char* field, bool peak) {
            const Extent all = curveOf(field).extent();
            return all.finiteCount() == 0 ? std::nullopt : std::optional(peak ? all.greatest : meanOf(all));
        };
        api::GpuStatus& status = gpus.emplace_back(
            api::GpuStatus{used.host, api::GpuReading{.uuid = used.uuid,
                                                      .index = used.index,
                                                      .name = used.name,
                                                      .utilisation = figure("utilisation", false),
                                                      .memory = figure("memory", true),
                                                      .power = figure("power", false),
                                                      .temperature = figure("temperature", true)}});
        for (const auto& bucket : curveOf("utilisation").buckets(60))
            status.history.push_back(meanOf(bucket));
    }
    return gpus;
}

} // namespace trainyard
