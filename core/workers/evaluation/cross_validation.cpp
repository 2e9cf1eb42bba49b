#include "base/process.h"
#include "protocol/table_files.h"
#include "protocol/trainer_orders.h"
#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/folds.h"
#include "workers/evaluation/scoring.h"
#include "workers/evaluation/steps.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/target.h"

#include <csignal>
#include <cstdio>

#include <sys/wait.h>
#include <unistd.h>

// Each fold is trained and scored in a child process, as if it were a step of its own. So any trainer works,
// also one that becomes a Python program or has several workers, and this process is left fresh for the last
// training.
namespace trainyard {
namespace {

// A fold's warnings would repeat those of the last training, so they become plain lines.
void relayLog(FileDescriptor log, const std::string& prefix)
{
    const auto relay = [&](const std::string& line) {
        logLine(line.starts_with(kWorkerErrorPrefix)
                    ? std::string(kWorkerErrorPrefix) + prefix + line.substr(kWorkerErrorPrefix.size())
                    : prefix + line);
    };
    std::array<char, 4096> buffer{};
    std::string rest;
    for (ssize_t count = 0; (count = ::read(log.get(), buffer.data(), buffer.size())) > 0;) {
        Strings lines = split(rest.append(buffer.data(), static_cast<std::size_t>(count)), '\n');
        rest = lines.back();
        std::for_each(lines.begin(), lines.end() - 1, relay);
    }
    if (!rest.empty())
        relay(rest);
}

// If the child fails, this process ends in the same way.
void runInChild(const fs::path& folder, const std::string& logPrefix, const std::function<void()>& work)
{
    Pipe log;
    const pid_t child = ::fork();
    if (child < 0)
        throw systemError("start a process in", folder);
    if (child == 0) {
        try {
            ::dup2(log.writeEnd.get(), STDERR_FILENO);
            fs::current_path(folder);
            for (const char* name : {"TRAINYARD_METRICS", "AIP_CHECKPOINT_DIR", kFinishVariable})
                ::unsetenv(name);
            work();
            std::_Exit(0);
        } catch (const std::exception& exception) {
            std::_Exit(reportFailure(Error::from(exception)));
        }
    }
    log.writeEnd = {};
    relayLog(std::move(log.readEnd), logPrefix);
    int status = 0;
    ::waitpid(child, &status, 0);
    if (WIFSIGNALED(status))
        std::raise(WTERMSIG(status));
    if (status != 0)
        std::_Exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

JobInput writeRows(const JobInput& table, const Places& numbers, const fs::path& path)
{
    if (hasImageFiles(table.path)) {
        fs::create_directory(path);
        fs::create_directory_symlink(fs::path(table.path) / kTableImagesFolder, path / kTableImagesFolder);
    }
    ParquetWriter writer(hasImageFiles(table.path) ? path / kTableRowsFile : path, readNotations(table));
    Strings columns;
    for (const auto& column : readHeader(table).columns())
        columns.push_back(column.name);
    auto next = numbers.begin();
    std::size_t first = 0;
    forEachBatch(table, [&](const RowBatch& rows) {
        std::vector<std::int64_t> places;
        for (; next != numbers.end() && *next < first + rows.size(); ++next)
            places.push_back(static_cast<std::int64_t>(*next - first));
        const RowBatch kept = rows.subset(places);
        writer.append({}, &kept, columns);
        first += rows.size();
    });
    writer.close();
    return {path, {}, table.label};
}

class CrossValidation {
public:
    CrossValidation(const WorkerJob& job, WorkerStep train) : m_job(job), m_train(train), m_ofFold(job)
    {
        if (job.uses != "finetune.language")
            m_target = fitTarget(m_table, job);
        const bool hasClasses = m_target && !m_target->isRegression();
        m_folds =
            assignFolds(job,
                        {allPlaces(countRows(m_table)), hashRows(m_table, sharedColumns(m_table, m_table)),
                         hasClasses ? hashRows(m_table, {m_target->name}) : RowHashes()},
                        job.option("folds"));
        // A fold's rows alone might suggest another task, or another positive class.
        if (m_target)
            m_ofFold.with["task"] = hasClasses ? "multiclass" : "regression";
        if (hasClasses && m_target->width() == 2)
            m_ofFold.with["positive"] = m_target->classes[1];
    }

    void run()
    {
        std::vector<Predictions> parts;
        // It sets the order of the classes.
        if (m_target)
            parts.push_back({m_target->name, m_target->classes, m_target->classes.size()});
        for (int fold = 0; fold < m_folds.count; ++fold) {
            if (!fs::exists(resultOf(fold)))
                runFold(fold);
            if (m_rank == 0)
                parts.push_back(readPredictions(resultOf(fold)));
        }
        if (m_rank == 0)
            writeFoldEvaluation(m_job, m_folds, std::move(parts));
        logLine("Now the model itself learns from all rows.");
    }

private:
    static fs::path folderOf(int fold) { return fs::absolute(phrase("fold-%1", fold + 1)); }

    // With the checkpoints, so that a step which is resumed goes on with its next fold.
    static fs::path resultOf(int fold)
    {
        return fs::absolute(fs::path(environmentValue("AIP_CHECKPOINT_DIR")) / "folds" / toText(fold + 1));
    }

    void runFold(int fold)
    {
        const fs::path folder = folderOf(fold);
        const fs::path model = folder / "model";
        const std::string prefix = phrase("Fold %1 of %2: ", fold + 1, m_folds.count);
        fs::create_directories(model);
        runInChild(folder, prefix, [&] {
            // Each worker writes its own, so that none has to wait for another.
            m_ofFold.inputs["train"] =
                writeRows(m_table, m_folds.trainingPlaces(fold), folder / phrase("train-%1", m_rank));
            m_ofFold.outputs = {{"model", model}};
            m_train(m_ofFold);
        });
        if (m_rank != 0)
            return;
        runInChild(folder, prefix, [&] {
            const Places held = m_folds.heldPlaces(fold);
            const Predictor predictor(model, m_job.threads, hasGpuGrant());
            Predictions predictions = scoreTable(predictor, writeRows(m_table, held, folder / "held"));
            for (std::int64_t& row : predictions.rows)
                row = static_cast<std::int64_t>(held.at(static_cast<std::size_t>(row)));
            writePredictions("predictions", predictions);
        });
        fs::create_directories(resultOf(fold).parent_path());
        const TemporaryPath draft(resultOf(fold).parent_path());
        fs::copy(folder / "predictions", draft.path());
        fs::rename(draft.path(), resultOf(fold));
        // Other workers may still be leaving this fold's folder, but not the one before.
        removeTree(folderOf(fold - 1));
    }

    const WorkerJob& m_job;
    WorkerStep m_train;
    WorkerJob m_ofFold;
    const JobInput& m_table = m_job.inputs.at("train");
    std::int64_t m_rank = parseInteger(environmentValue("RANK")).value_or(0);
    std::optional<Target> m_target;
    Folds m_folds;
};

} // namespace

void crossValidate(const WorkerJob& job, WorkerStep train)
{
    CrossValidation(job, train).run();
}

} // namespace trainyard
