#include "client/mlflow_import.h"

#include "client/mlflow_artifact_finder.h"
#include "client/mlflow_file_store.h"
#include "client/upload_requests.h"
#include "store/mlflow_database.h"

#include <future>
#include <list>

#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::size_t kPointsInBatch = 200'000;
constexpr std::size_t kRunsInBatch = 250;
constexpr std::size_t kTextInBatch = std::size_t{8} << 20U;

// The files that a request names.
class NamedFiles {
public:
    // Returns their digests by path. A file that cannot be read is left out, and noted.
    api::Texts add(const fs::path& root, const Listing& listing, Strings& faults)
    {
        api::Texts digests;
        auto& tree = m_trees.emplace_back(root, FileTree{.folder = listing.folder}).second;
        for (const auto& file : listing.files) {
            try {
                TreeEntry entry{.path = file.path, .size = file.version.size};
                entry.digest = digestOfFile(pathOf(root, entry));
                digests[listing.folder ? file.path : root.filename().native()] = entry.digest;
                tree.entries.push_back(std::move(entry));
            } catch (const Error& error) {
                faults.emplace_back(error.what());
            }
        }
        return digests;
    }

    void upload(EngineClient& client) const
    {
        std::vector<LocalTree> trees;
        trees.reserve(m_trees.size());
        for (const auto& [root, tree] : m_trees)
            trees.push_back({root, &tree});
        uploadTrees(client, trees, hold);
    }

    std::string hold = randomHex(20);

private:
    std::list<std::pair<fs::path, FileTree>> m_trees;
};

struct OutgoingRuns {
    struct Entry {
        ImportedRun result;
        bool isSent = false;
        bool goesOn = false; // the next batch has more of its points
    };

    std::vector<Entry> entries;
    Strings runs; // each as JSON
    std::size_t textBytes = 0;
    std::string points;
    NamedFiles files;

    std::size_t roomForPoints() const { return kPointsInBatch - points.size() / sizeof(MetricPoint); }
};

class StoreImport {
public:
    StoreImport(EngineClient& client, const fs::path& store,
                const std::function<void(const ImportedRun&)>& imported)
        : m_client(client),
          m_imported(imported),
          m_path(store),
          m_store(fs::is_directory(store) ? readMlflowFileStore(store) : readMlflowDatabase(store)),
          m_finder(store)
    {
    }

    void run()
    {
        open();
        // The next batch is read while the engine stores this one.
        const auto readAhead = [this] {
            return std::async(std::launch::async, [this] { return readBatch(); });
        };
        ImportedRun begun;
        for (auto next = readAhead();;) {
            const OutgoingRuns batch = next.get();
            if (batch.entries.empty())
                break;
            next = readAhead();
            send(batch, begun);
        }
        for (const auto& model : m_store.registeredModels)
            importModel(model);
        noteWhatIsLeftOut();
    }

private:
    void open()
    {
        std::erase_if(m_store.runs, [this](const MlflowContents::Run& stored) {
            const bool foreign = !api::isMlflowRunId(stored.run.id);
            if (foreign)
                m_store.faults.push_back(
                    phrase("'%1' is not a run's id, and is left out", shortened(stored.run.id)));
            return foreign;
        });
        m_prompts =
            std::erase_if(m_store.registeredModels, [](const MlflowContents::RegisteredModel& stored) {
                return contains(stored.model.tags, api::Texts::value_type("mlflow.prompt.is_prompt", "true"));
            });
        std::ranges::sort(m_store.loggedModels, {},
                          [](const auto& one) { return std::tie(one.model.created, one.model.id); });
        api::MlflowOutline outline{m_store.experiments};
        for (const auto& stored : m_store.runs) {
            outline.runs.push_back(stored.run.id);
            m_runLocations[stored.run.id] = stored.location;
        }
        for (const auto& logged : m_store.loggedModels)
            m_modelsByRun.emplace(logged.run, &logged);
        for (auto& [model, versions] : m_store.registeredModels) {
            std::erase_if(versions, [](const auto& one) { return one.version.stage == "Deleted_Internal"; });
            std::ranges::sort(versions, {}, [](const auto& one) { return one.version.number; });
            for (const auto& stored : versions)
                outline.versions.push_back(api::mlflowVersionKey(model.name, stored.version));
        }
        m_known = m_client.call(api::openMlflowImport, {std::move(outline)});
        std::ranges::sort(m_known.deleted);
        std::ranges::sort(m_known.versions);
    }

    OutgoingRuns readBatch()
    {
        OutgoingRuns batch;
        while (m_next < m_store.runs.size() && batch.entries.size() < kRunsInBatch &&
               batch.roomForPoints() > 0 && batch.textBytes < kTextInBatch) {
            MlflowContents::Run& stored = m_store.runs[m_next];
            if (!m_isBegun && !begin(stored, batch)) {
                if (!std::ranges::binary_search(m_known.deleted, stored.run.id))
                    batch.entries.push_back({resultOf(stored)});
            } else {
                m_isBegun = addPiece(stored, batch);
                if (m_isBegun)
                    break;
            }
            stored = {};
            ++m_next;
        }
        return batch;
    }

    static ImportedRun resultOf(const MlflowContents::Run& stored)
    {
        const api::MlflowRun& run = stored.run;
        return {.id = run.id, .name = run.name.empty() ? run.id : run.name, .faults = stored.faults};
    }

    // Reads the run, and returns whether it has to be sent.
    bool begin(MlflowContents::Run& stored, OutgoingRuns& batch)
    {
        m_store.complete(m_store, m_next);
        api::MlflowRun& run = stored.run;
        if (std::ranges::binary_search(m_known.deleted, run.id))
            return false;
        settlePointsAndTimes(stored);
        if (run.name.empty() && run.tags.contains("mlflow.runName"))
            run.name = run.tags.at("mlflow.runName");

        std::vector<fs::path> roots{folderOfRun(stored)};
        for (auto [found, end] = m_modelsByRun.equal_range(run.id); found != end; ++found) {
            const auto& [model, owner, location] = *found->second;
            if (model.name.empty() || contains(model.name, '/') || model.name.starts_with('.'))
                continue;
            run.models.push_back(model);
            ++m_modelsTaken;
            if (roots.emplace_back(m_finder.find(location, model.id)).empty() && model.status == "READY")
                stored.faults.push_back(phrase(
                    "the files of its model '%1' are not at %2, nor beside the store", model.name, location));
        }
        Hasher state;
        state.add(jsonText(api::encode(run)));
        std::vector<Listing> listings;
        for (const auto& root : roots) {
            for (const auto& [path, version, executable] :
                 listings.emplace_back(listArtifacts(root, stored.faults)).files)
                state.add(phrase("%1 %2 %3 %4\n", listings.size(), path, version.size, version.modified));
        }
        m_stamp = state.finish().substr(0, 32);
        if (const auto known = m_known.stamps.find(run.id);
            known != m_known.stamps.end() && known->second == m_stamp)
            return false;

        const std::size_t faultsBefore = stored.faults.size();
        for (std::size_t place = 0; place < roots.size(); ++place)
            (place == 0 ? run.files : run.models[place - 1].files) =
                batch.files.add(roots[place], listings[place], stored.faults);
        // The next import is to try those files again.
        if (stored.faults.size() > faultsBefore)
            m_stamp.clear();
        m_sentOfSeries = 0;
        return true;
    }

    // A run whose description is damaged, or that never ended, lasts from its first point to its last.
    static void settlePointsAndTimes(MlflowContents::Run& stored)
    {
        api::MlflowRun& run = stored.run;
        double first = INFINITY;
        double last = 0;
        for (auto& [name, points] : stored.points) {
            if (const auto count = std::erase_if(points, std::not_fn(api::isPlausiblePoint<MetricPoint>)))
                stored.faults.push_back(
                    phrase("%1 points of '%2' have a step beyond 2^53, and are left out", count, name));
            if (points.empty())
                continue;
            run.series.push_back({name, points.size()});
            first = std::min(first, points.front().time);
            last = std::max(last, points.back().time);
        }
        run.started = run.started > 0 || last == 0 ? run.started : first;
        run.ended = run.ended > 0 ? run.ended : last;
    }

    fs::path folderOfRun(const MlflowContents::Run& stored)
    {
        fs::path found = m_finder.find(stored.location, stored.run.id);
        std::error_code error;
        if (const fs::path own = stored.folder / "artifacts";
            found.empty() && !stored.folder.empty() && !fs::is_empty(own, error) && !error)
            return own;
        // MLflow makes the folder only for the first artifact, so a run without one may just have none.
        if (found.empty() && !stored.location.empty())
            ++m_runsWithoutFolder[m_finder.missingRootOf(stored.location, stored.run.id)];
        return found;
    }

    // Adds as many of the run's points as there is room for. Returns whether more are left.
    bool addPiece(MlflowContents::Run& stored, OutgoingRuns& batch)
    {
        api::MlflowRun& run = stored.run;
        run.series.clear();
        while (!stored.points.empty() && batch.roomForPoints() > 0) {
            const auto& [name, points] = *stored.points.begin();
            const std::size_t count = std::min(points.size() - m_sentOfSeries, batch.roomForPoints());
            batch.points.append(reinterpret_cast<const char*>(points.data() + m_sentOfSeries),
                                count * sizeof(MetricPoint));
            run.series.push_back({name, count});
            m_sentOfSeries += count;
            if (m_sentOfSeries == points.size()) {
                stored.points.erase(stored.points.begin());
                m_sentOfSeries = 0;
            }
        }
        const bool goesOn = !stored.points.empty();
        run.stamp = goesOn ? "" : m_stamp;
        batch.textBytes += batch.runs.emplace_back(jsonText(api::encode(run))).size();
        batch.entries.push_back({resultOf(stored), true, goesOn});
        run.params.clear();
        run.files.clear();
        run.models.clear();
        stored.faults.clear();
        return goesOn;
    }

    // `begun` gathers the results of a run that spans several batches.
    void send(const OutgoingRuns& batch, ImportedRun& begun)
    {
        std::vector<api::MlflowAdded> added;
        if (!batch.runs.empty()) {
            batch.files.upload(m_client);
            std::string body = phrase(R"({"store":%1,"hold":"%2","runs":[%3]})", jsonText(m_path.native()),
                                      batch.files.hold, join(batch.runs, ","));
            added = m_client.call(api::importMlflowRuns,
                                  {{.bytes = std::move(body.append("\n").append(batch.points))}});
        }
        for (std::size_t answered = 0; const auto& [result, isSent, goesOn] : batch.entries) {
            if (begun.id.empty())
                begun = result;
            if (isSent) {
                const api::MlflowAdded& own = added.at(answered++);
                begun.new_ = begun.new_ || own.new_;
                begun.points += own.count;
                begun.faults.insert(begun.faults.end(), own.faults.begin(), own.faults.end());
            }
            if (!goesOn)
                report(std::exchange(begun, {}), "run");
        }
    }

    void report(ImportedRun result, const char* kind) const
    {
        constexpr std::size_t kMostFaults = 10;
        if (const std::size_t count = result.faults.size(); count > kMostFaults) {
            result.faults.resize(kMostFaults);
            result.faults.push_back(phrase("there are %1 more notes", count - kMostFaults));
        }
        for (auto& fault : result.faults)
            fault = phrase("%1 %2: %3", kind, shortened(result.name), fault);
        m_imported(result);
    }

    // Also names the version's logged model, if it has one.
    fs::path filesOf(const MlflowContents::Version& stored, api::MlflowVersion& version)
    {
        const std::string& location = stored.location.empty() ? stored.source : stored.location;
        const Strings segments = MlflowArtifactFinder::segmentsOf(location);
        const bool inRun = location.starts_with("runs:/") && !segments.empty();
        const std::string path = inRun ? join({segments.begin() + 1, segments.end()}, "/") : "";
        if (inRun && m_runLocations.contains(segments[0])) {
            if (fs::path found = m_finder.find(m_runLocations.at(segments[0]) + "/" + path, segments[0]);
                !found.empty())
                return found;
        }
        for (auto logged = m_store.loggedModels.rbegin(); logged != m_store.loggedModels.rend(); ++logged) {
            const auto& [model, run, place] = *logged;
            if (contains(segments, model.id) || (inRun && run == segments[0] && model.name == path)) {
                version.loggedModel = model.id;
                version.run = version.run.empty() ? run : version.run;
                return m_finder.find(inRun || location.starts_with("models:") ? place : location, model.id);
            }
        }
        // Its run or its logged model may have been deleted, which leaves the files.
        const auto artifacts =
            std::ranges::adjacent_find(segments, [](const std::string& owner, const std::string& next) {
                return (api::isMlflowRunId(owner) || owner.starts_with("m-")) && next == "artifacts";
            });
        return artifacts == segments.end() ? m_finder.findModel(location)
                                           : m_finder.find(location, *artifacts);
    }

    void importModel(const MlflowContents::RegisteredModel& stored)
    {
        api::MlflowModel model = stored.model;
        NamedFiles files;
        ImportedRun result{.name = model.name};
        for (const auto& source : stored.versions) {
            api::MlflowVersion& version = model.versions.emplace_back(source.version);
            if (std::ranges::binary_search(m_known.versions, api::mlflowVersionKey(model.name, version)))
                continue;
            const fs::path root = filesOf(source, version);
            const std::size_t faultsBefore = result.faults.size();
            version.files = files.add(root, listArtifacts(root, result.faults), result.faults);
            if (result.faults.size() > faultsBefore)
                version.files.clear();
            if (version.files.empty())
                result.faults.push_back(phrase(
                    "version %1 is left out, because its files are not all at %2, nor beside the store",
                    version.number, source.location.empty() ? source.source : source.location));
        }
        model.store = m_path;
        model.hold = files.hold;
        files.upload(m_client);
        const api::MlflowAdded added = m_client.call(api::importMlflowModel, {std::move(model)});
        result.new_ = added.new_;
        result.versions = added.count;
        result.faults.insert(result.faults.end(), added.faults.begin(), added.faults.end());
        report(std::move(result), "model");
    }

    void noteWhatIsLeftOut()
    {
        Strings& faults = m_store.faults;
        const auto note = [&](auto count, const std::string& what) {
            if (count > 0)
                faults.push_back(phrase("%1: %2", what, count));
        };
        for (const auto& [root, count] : m_runsWithoutFolder) {
            if (!root.empty())
                note(
                    count,
                    phrase(
                        "%1 is not on this machine, nor beside the store. Runs that lack their artifacts, if "
                        "they had any",
                        root));
        }
        note(m_store.deletedRuns, "runs that are deleted in MLflow, and left out");
        note(m_known.deleted.size(), "runs that have been deleted here, and are left out");
        note(m_store.loggedModels.size() - m_modelsTaken,
             "logged models without a run, which are left out unless they are registered");
        note(m_prompts, "prompts, which are left out");
        if (!faults.empty())
            report({.name = m_path.filename(), .faults = faults}, "store");
    }

    EngineClient& m_client;
    const std::function<void(const ImportedRun&)>& m_imported;
    fs::path m_path;
    MlflowContents m_store;
    MlflowArtifactFinder m_finder;
    api::OpenedMlflowImport m_known;
    api::Texts m_runLocations;
    std::multimap<std::string, const MlflowContents::LoggedModel*> m_modelsByRun;
    std::map<std::string, std::int64_t> m_runsWithoutFolder; // by the folder that is missing
    std::size_t m_modelsTaken = 0;
    std::size_t m_prompts = 0;

    // The run that is being read.
    std::size_t m_next = 0;
    bool m_isBegun = false;
    std::string m_stamp;
    std::size_t m_sentOfSeries = 0; // points of its first remaining series
};

bool isMlflowDatabaseFile(const fs::path& file)
{
    std::error_code error;
    return fs::is_regular_file(file, error) && ::access(file.c_str(), R_OK) == 0 && looksLikeMlflow(file);
}

} // namespace

std::vector<fs::path> mlflowStoresIn(const fs::path& given)
{
    if (isMlflowDatabaseFile(given) || isMlflowExperimentFolder(given) || isMlflowFileStore(given))
        return {given};
    std::vector<fs::path> stores;
    std::error_code error;
    // Beside a database, these hold only its artifacts.
    const bool ofArtifacts = given.filename() == "mlruns" || given.filename() == "mlartifacts";
    const fs::path home = ofArtifacts ? given.parent_path() : given;
    for (fs::directory_iterator entry(home, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (contains(Strings{".db", ".sqlite", ".sqlite3"}, path.extension().native())
                ? isMlflowDatabaseFile(path)
                : path.filename() == "mlruns" && isMlflowFileStore(path))
            stores.push_back(path);
    }
    std::ranges::sort(stores);
    return stores;
}

void importMlflowStore(EngineClient& client, const fs::path& store,
                       const std::function<void(const ImportedRun&)>& imported)
{
    StoreImport(client, fs::canonical(store), imported).run();
}

} // namespace trainyard
