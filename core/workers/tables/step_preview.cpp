#include "protocol/table_files.h"
#include "workers/tables/preview.h"
#include "workers/tables/steps.h"

#include <fcntl.h>
#include <unistd.h>

// A preview runs the steps' own functions, so it shows what a run would make of the same rows.
namespace trainyard {
namespace {

// Keeps the warnings of the steps before the one that is shown out of the log.
class Silence {
public:
    Silence() { ::dup2(openFile("/dev/null", O_WRONLY).get(), STDERR_FILENO); }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() { ::dup2(m_log.get(), STDERR_FILENO); }

private:
    FileDescriptor m_log{::dup(STDERR_FILENO)};
};

class StepPreview {
public:
    explicit StepPreview(const WorkerJob& job) : m_job(job) {}

    Json run()
    {
        const Json& steps = m_job.option("steps");
        Json preview = {{"sampled", false}, {"warnings", Json::array()}};
        for (const auto& step : steps) {
            const bool isShown = &step == &steps.back();
            const auto silence = isShown ? nullptr : std::make_unique<Silence>();
            try {
                const WorkerJob job = jobOf(step);
                if (!tableSteps().contains(job.uses))
                    throw badInput(phrase("%1 has no preview.", job.uses));
                tableSteps().at(job.uses)(job);
            } catch (const std::exception& fault) {
                preview["fault"] = {{"step", step.at("id")}, {"message", fault.what()}};
                return preview;
            }
        }
        Duck duck(m_job);
        duck.createView("source", tableAt(m_job.text("show"), false));
        preview.update({{"page", pageOfRows(duck, 0, kRowsShown)}, {"sampled", m_sampled}});
        if (m_job.option("profile") == true)
            preview["profile"] = profileOfColumns(duck, m_job.text("target"));
        return preview;
    }

private:
    static constexpr std::int64_t kRowsShown = 100;

    std::string newFile() { return fs::absolute(phrase("table-%1", ++m_files)); }

    WorkerJob jobOf(const Json& step)
    {
        WorkerJob job{.uses = step.at("uses"), .with = step.at("with"), .threads = m_job.threads};
        job.with.erase("memo");
        // A sample of the right table would leave most rows without a partner.
        for (const auto& [port, link] : step.at("inputs").items())
            job.inputs[port] = tableAt(link, job.uses == "table.join" && port == "right");
        for (const auto& port :
             job.uses == "table.split" ? Strings{"train", "validation", "test"} : Strings{"table"}) {
            const std::string link = phrase("%1.%2", plainText(step.at("id")), port);
            m_made[link] = {job.outputs[port] = newFile(), {}, link};
        }
        return job;
    }

    JobInput tableAt(const std::string& link, bool whole)
    {
        constexpr std::int64_t kMostRows = 50'000;
        constexpr std::int64_t kMostCells = 500'000;
        if (const auto made = m_made.find(link); made != m_made.end())
            return made->second;
        if (!m_job.inputs.contains(link))
            throw badInput(phrase("Nothing gives %1.", link));
        const JobInput& stored = m_job.inputs.at(link);
        if (whole || !isTable(stored.path))
            return stored;
        Duck duck(m_job);
        duck.createView("source", stored);
        const std::int64_t rows =
            std::clamp(kMostCells / std::ssize(duck.columnsOf("source")), kRowsShown, kMostRows);
        if (duck.count("SELECT count(*) FROM source") <= rows)
            return stored;
        m_sampled = true;
        const JobInput sample{newFile(), {}, stored.label};
        duck.writeTable(phrase("FROM source LIMIT %1", rows), sample.path);
        return m_made[link] = sample;
    }

    const WorkerJob& m_job;
    std::map<std::string, JobInput> m_made; // by STEP.PORT
    int m_files = 0;
    bool m_sampled = false;
};

} // namespace

void previewSteps(const WorkerJob& job)
{
    writeFile(job.outputs.at("json"), jsonText(StepPreview(job).run()));
}

} // namespace trainyard
