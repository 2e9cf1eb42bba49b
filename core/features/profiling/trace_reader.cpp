#include "features/profiling/profiler_trace.h"

#include "qt/tr.h"

#include <istream>
#include <unordered_map>

#include <zlib.h>

namespace trainyard {
namespace {

// zlib passes a file that is not compressed through as it is.
class GzipBuffer : public std::streambuf {
public:
    explicit GzipBuffer(const fs::path& file) : m_file(::gzopen(file.c_str(), "rbe"), ::gzclose) {}

private:
    int_type underflow() override
    {
        const int count =
            m_file ? ::gzread(m_file.get(), m_bytes.data(), static_cast<unsigned>(m_bytes.size())) : 0;
        if (count <= 0)
            return traits_type::eof();
        setg(m_bytes.data(), m_bytes.data(), m_bytes.data() + count);
        return traits_type::to_int_type(m_bytes[0]);
    }

    std::unique_ptr<gzFile_s, int (*)(gzFile)> m_file;
    std::array<char, std::size_t{64} * 1024> m_bytes{};
};

bool namesCommunication(const std::string& name)
{
    return name.starts_with("nccl") || name.starts_with("rccl") || name.starts_with("gloo:") ||
           name.starts_with("c10d::") || name == "record_param_comms";
}

// Takes the events as the parser meets them, since a trace may be larger than the memory.
// NOLINTBEGIN(readability-identifier-naming): the parser fixes these names.
class TraceBuilder : public Json::json_sax_t {
public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return number(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }
    bool start_array(std::size_t /*size*/) override { return ++m_level > 0; }
    bool end_array() override { return --m_level >= 0; }
    bool start_object(std::size_t /*size*/) override { return ++m_level > 0; }

    bool key(string_t& name) override
    {
        (m_level == 1 ? m_section : m_key) = name;
        return true;
    }

    bool string(string_t& text) override
    {
        if (std::string* field = textField())
            *field = text;
        return true;
    }

    bool end_object() override
    {
        if (isInEvent())
            add(std::exchange(m_event, {}));
        --m_level;
        if (m_count >= ProfilerTrace::kMostEvents)
            m_trace.problem = Tr::tr("Only its first %1 events are read.", m_count);
        return m_trace.problem.empty();
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& /*error*/) override
    {
        m_trace.problem =
            Tr::tr("It is torn or damaged at byte %1. The events before that are read.", position);
        return false;
    }

    ProfilerTrace finish()
    {
        for (auto& [name, lane] : m_lanes) {
            nest(lane);
            m_trace.lanes.push_back(std::move(lane));
        }
        std::ranges::stable_sort(m_trace.lanes, {}, [](const auto& lane) {
            return std::pair(!lane.onGpu, -std::ssize(lane.events));
        });
        return std::move(m_trace);
    }

private:
    // Times are in microseconds.
    struct Written {
        std::string phase, category, name, process, thread;
        double start = 0;
        double duration = 0;
    };

    bool isInEvent() const { return m_level == 3 && m_section == "traceEvents"; }

    std::string* textField()
    {
        return !isInEvent()      ? nullptr
               : m_key == "ph"   ? &m_event.phase
               : m_key == "cat"  ? &m_event.category
               : m_key == "name" ? &m_event.name
               : m_key == "pid"  ? &m_event.process
               : m_key == "tid"  ? &m_event.thread
                                 : nullptr;
    }

    bool number(double value)
    {
        if (m_level == 2 && m_section == "distributedInfo" && m_key == "rank" && value >= 0 &&
            value < INT32_MAX)
            m_trace.rank = static_cast<int>(value);
        else if (std::string* field = textField())
            *field = numberText(value);
        else if (isInEvent() && (m_key == "ts" || m_key == "dur"))
            (m_key == "ts" ? m_event.start : m_event.duration) = value;
        return true;
    }

    void add(const Written& event)
    {
        const std::string category = lowered(event.category);
        const bool onGpu =
            contains(std::array{"kernel", "gpu_memcpy", "gpu_memset", "memcpy", "memset"}, category);
        // The first spans the whole recording. The second repeats an annotation on the GPU's stream.
        if (event.phase != "X" || event.duration < 0 || category == "trace" ||
            category == "gpu_user_annotation")
            return;
        const auto [known, added] = m_names.try_emplace(event.name, m_trace.names.size());
        if (added)
            m_trace.names.push_back(event.name);
        ProfilerTrace::Lane& lane = m_lanes[{event.process, event.thread}];
        if (lane.events.empty())
            lane = {onGpu ? Tr::tr("GPU %1, stream %2", event.process, event.thread)
                          : Tr::tr("Thread %1", event.thread),
                    onGpu};
        const bool computes = onGpu || category == "cpu_op" || category == "operator";
        lane.events.push_back({.start = event.start,
                               .seconds = event.duration,
                               .name = known->second,
                               .kind = namesCommunication(event.name) ? api::SpanKind::Communication
                                       : computes                     ? api::SpanKind::Compute
                                                                      : api::SpanKind::Other});
        m_first = std::min(m_first, event.start);
        ++m_count;
    }

    void nest(ProfilerTrace::Lane& lane)
    {
        constexpr std::size_t kDeepest = 200;
        // Times are written to the nanosecond, so an event may seem to start just before its neighbour ends.
        constexpr double kRounding = 2e-9;
        std::ranges::sort(lane.events, {},
                          [](const auto& event) { return std::pair(event.start, -event.seconds); });
        std::vector<double> ends;
        for (auto& event : lane.events) {
            event.start = (event.start - m_first) / 1e6;
            event.seconds /= 1e6;
            while (!ends.empty() && ends.back() <= event.start + kRounding)
                ends.pop_back();
            event.depth = static_cast<std::uint16_t>(std::min(ends.size(), kDeepest));
            ends.push_back(event.start + event.seconds);
            lane.depth = std::max(lane.depth, event.depth + 1);
            m_trace.seconds = std::max(m_trace.seconds, ends.back());
        }
    }

    int m_level = 0;
    std::string m_section;
    std::string m_key;
    Written m_event;
    std::size_t m_count = 0;
    double m_first = HUGE_VAL;
    std::unordered_map<std::string, std::uint32_t> m_names;
    std::map<std::pair<std::string, std::string>, ProfilerTrace::Lane> m_lanes;
    ProfilerTrace m_trace;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

bool isProfilerTrace(const fs::path& file)
{
    const std::string name = lowered(file.filename().native());
    std::error_code absent;
    if ((!name.ends_with(".json") && !name.ends_with(".json.gz")) ||
        !fs::is_regular_file(fs::symlink_status(file, absent)))
        return false;
    GzipBuffer buffer(file);
    std::string start(std::size_t{64} * 1024, '\0');
    buffer.sgetn(start.data(), std::ssize(start));
    return start.find("\"traceEvents\"") != std::string::npos;
}

ProfilerTrace readProfilerTrace(const fs::path& file)
{
    GzipBuffer buffer(file);
    std::istream stream(&buffer);
    TraceBuilder builder;
    Json::sax_parse(stream, &builder);
    return builder.finish();
}

} // namespace trainyard
