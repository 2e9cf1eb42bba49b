#include "protocol/worker_job.h"

#include "base/text.h"
#include "protocol/worker_parent.h"
#include "protocol/worker_programs.h"

#include <cstdio>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobInput, path, digest, label)

namespace {

constexpr int kJobVersion = 1;

} // namespace

Json WorkerJob::toJson() const
{
    return {{"version", kJobVersion}, {"uses", uses},       {"with", with},       {"inputs", inputs},
            {"files", files},         {"outputs", outputs}, {"threads", threads}, {"memory", memory}};
}

WorkerJob WorkerJob::fromJson(const Json& json)
{
    if (member(json, "version") != kJobVersion)
        throw badInput("The job was written by another version of Trainyard.");
    return {json.at("uses"),    json.at("with"),    json.at("inputs"),        json.at("files"),
            json.at("outputs"), json.at("threads"), json.value("memory", 0.0)};
}

std::string WorkerJob::text(std::string_view name) const
{
    return option(name).is_null() ? std::string() : plainText(option(name));
}

Strings WorkerJob::texts(std::string_view name) const
{
    return option(name).is_null() ? Strings() : option(name).get<Strings>();
}

void logLine(std::string_view text)
{
    const std::string line = std::string(text) + "\n";
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void logWarning(std::string_view text)
{
    logLine(std::string(kWorkerWarningPrefix).append(text));
}

int reportFailure(const Error& error)
{
    logLine(std::string(kWorkerErrorPrefix) + error.what());
    return error.code() == ErrorCode::BadInput ? kWorkerBadInputExit : 1;
}

int workerMain(int argc, char** argv, const std::map<std::string, WorkerStep>& steps)
{
    endWithParentIfAsked();
    // The loader has read it. The programs that this one starts have libraries of their own.
    if (const char* path = std::getenv(kNodeLibraryPathVariable))
        *path ? ::setenv("LD_LIBRARY_PATH", path, 1) : ::unsetenv("LD_LIBRARY_PATH");
    try {
        if (argc != 2)
            throw badInput("The engine starts this program, with the path of a job file.");
        const auto job = WorkerJob::fromJson(parseJson(readFile(argv[1]), "The job"));
        const auto step = steps.find(job.uses);
        if (step == steps.end())
            throw badInput(phrase("This worker cannot run '%1'.", job.uses));
        step->second(job);
        return 0;
    } catch (const std::exception& exception) {
        return reportFailure(Error::from(exception));
    }
}

} // namespace trainyard
