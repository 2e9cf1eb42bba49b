#include "client/mlflow_file_store.h"

#include "pipeline/yaml_tree.h"

#include <charconv>

namespace trainyard {
namespace {

constexpr std::size_t kLargestStoreText = std::size_t{1} << 20U;

bool isDesktopLitter(std::string_view name)
{
    return name == ".DS_Store" || name.starts_with("._") || name == "Thumbs.db" || name == "desktop.ini";
}

// Sorted. A folder that is absent has none.
std::vector<fs::path> subfoldersOf(const fs::path& folder, Strings* faults = nullptr)
{
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (std::error_code ignored; entry->is_directory(ignored))
            found.push_back(entry->path());
    }
    if (faults && error && error != std::errc::no_such_file_or_directory)
        faults->push_back(phrase("Cannot read %1: %2", folder, error.message()));
    std::ranges::sort(found, {}, &fs::path::native);
    return found;
}

// A key with slashes lies in subfolders. Links are not followed, as MLflow makes none.
void forEachKeyFile(const fs::path& folder, Strings& faults,
                    const std::function<void(const std::string&, const fs::path&)>& visit)
{
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string& path = entry->path().native();
        if (isDesktopLitter(std::string_view(path).substr(path.rfind('/') + 1)))
            continue;
        try {
            if (!entry->is_symlink() && entry->is_regular_file())
                visit(path.substr(folder.native().size() + 1), entry->path());
            else if (entry->is_symlink() || !entry->is_directory())
                faults.push_back(phrase("%1 is not a plain file, and is left out", path));
        } catch (const std::runtime_error& failure) {
            faults.emplace_back(failure.what());
        }
    }
    if (error && error != std::errc::no_such_file_or_directory)
        faults.push_back(phrase("Cannot read all of %1: %2", folder, error.message()));
}

std::string storeText(const fs::path& file)
{
    std::string text;
    streamFile(file, [&](std::string_view piece) {
        if (text.append(piece).size() > kLargestStoreText || contains(piece, '\0'))
            throw badInput(phrase("%1 is not a text that MLflow wrote, and is left out", file));
    });
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

api::Texts keyTexts(const fs::path& folder, Strings& faults)
{
    api::Texts texts;
    // Python reads line ends of either kind alike.
    forEachKeyFile(folder, faults, [&](const std::string& key, const fs::path& file) {
        texts[key] = replaced(storeText(file), "\r\n", "\n");
    });
    return texts;
}

// A folder's meta.yaml. Only its plain values are read, so no tag in it has an effect.
class MetaFile {
public:
    // It counts as damaged unless it has the key `needed`.
    MetaFile(const fs::path& folder, std::string_view needed, Strings& faults)
    {
        Problems problems;
        try {
            m_root = parseYaml(storeText(folder / "meta.yaml"), problems).value_or(YamlNode());
        } catch (const Error&) {
            m_root = {};
        }
        if (!m_root.entry(needed))
            faults.push_back(
                phrase("%1 is missing or damaged. The files beside it are imported as far as they can be",
                       folder / "meta.yaml"));
    }

    const YamlNode& operator[](std::string_view key) const { return m_root[key]; }
    std::string text(std::string_view key) const { return m_root[key].isNull() ? "" : m_root[key].text; }
    std::int64_t integer(std::string_view key) const { return parseInteger(text(key)).value_or(0); }
    double seconds(std::string_view key) const { return static_cast<double>(integer(key)) / 1000; }
    bool isDeleted() const { return text("lifecycle_stage") == "deleted"; }

private:
    YamlNode m_root;
};

// "MILLISECONDS VALUE STEP", which may go on with a run or a dataset. The first releases wrote no step.
std::optional<MetricPoint> pointInLine(std::string_view line)
{
    const char* next = line.data();
    const char* end = next + line.size();
    const auto take = [&](auto& number) {
        const auto [after, error] = std::from_chars(next, end, number);
        next = after == end ? end : after + 1;
        return error == std::errc() && (after == end || *after == ' ');
    };
    MetricPoint point;
    if (!take(point.time) || !take(point.value) || (next != end && !take(point.step)))
        return std::nullopt;
    point.time /= 1000;
    return api::isPlausiblePoint(point) ? std::optional(point) : std::nullopt;
}

std::vector<MetricPoint> pointsInFile(const fs::path& file, Strings& faults)
{
    constexpr std::size_t kLongestLine = 4096;
    std::vector<MetricPoint> points;
    std::int64_t lines = 0;
    std::int64_t unread = 0;
    std::int64_t firstUnread = 0;
    std::string begun; // the start of a line that the next piece goes on with
    const auto takeLine = [&](std::string_view line) {
        if (++lines == 1 && line.starts_with("\xEF\xBB\xBF"))
            line.remove_prefix(3);
        if (line.ends_with('\r'))
            line.remove_suffix(1);
        if (const auto point = pointInLine(line))
            points.push_back(*point);
        else if (!trimmed(line).empty() && unread++ == 0)
            firstUnread = lines;
    };
    streamFile(file, [&](std::string_view piece) {
        for (auto end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
            takeLine(begun.empty() ? piece.substr(0, end)
                                   : std::string_view(begun.append(piece.substr(0, end))));
            begun.clear();
            piece.remove_prefix(end + 1);
        }
        if (begun.size() < kLongestLine)
            begun += piece;
    });
    if (unread > 0)
        faults.push_back(
            phrase("%1: line %2 is not a point. Lines that are left out: %3", file, firstUnread, unread));
    // Its last number may have lost digits.
    if (!trimmed(begun).empty())
        faults.push_back(phrase("%1: line %2 is cut off, and is left out", file, lines + 1));
    return points;
}

bool isRunFolder(const fs::path& folder)
{
    std::error_code error;
    return !contains(Strings{"tags", "datasets", "traces", "models"}, folder.filename().native()) &&
           (fs::exists(folder / "meta.yaml", error) || fs::is_directory(folder / "metrics", error));
}

void readDatasetInputs(const fs::path& folder, MlflowContents::Run& stored)
{
    for (const auto& place : subfoldersOf(folder / "inputs")) {
        const MetaFile input(place, "source_id", stored.faults);
        if (input.text("source_type") != "DATASET" || contains(input.text("source_id"), '/'))
            continue;
        const MetaFile meta(folder.parent_path() / "datasets" / input.text("source_id"), "name",
                            stored.faults);
        api::MlflowDataset dataset{meta.text("name"),   meta.text("digest"), meta.text("source_type"),
                                   meta.text("source"), meta.text("schema"), meta.text("profile")};
        for (const auto& tag : input["tags"].entries)
            dataset.tags[tag.key.text] = tag.value.text;
        if (!dataset.name.empty())
            stored.run.datasets.push_back(std::move(dataset));
    }
}

void readRunFiles(MlflowContents& store, std::size_t place)
{
    MlflowContents::Run& stored = store.runs[place];
    stored.run.params = keyTexts(stored.folder / "params", stored.faults);
    stored.run.tags = keyTexts(stored.folder / "tags", stored.faults);
    forEachKeyFile(stored.folder / "metrics", stored.faults,
                   [&](const std::string& name, const fs::path& file) {
                       auto& points = stored.points[name] = pointsInFile(file, stored.faults);
                       if (!std::ranges::is_sorted(points, {}, &MetricPoint::time))
                           std::ranges::stable_sort(points, {}, &MetricPoint::time);
                   });
    readDatasetInputs(stored.folder, stored);
}

void readLoggedModelFolder(const fs::path& folder, MlflowContents& store)
{
    std::error_code error;
    // A store in SQLite may keep its artifacts in the same folders.
    if (!fs::exists(folder / "meta.yaml", error))
        return;
    const MetaFile meta(folder, "source_run_id", store.faults);
    if (meta.isDeleted())
        return;
    MlflowContents::LoggedModel logged{
        {folder.filename(), meta.text("name"), meta.text("model_type"),
         loggedModelStatusNamed(meta.integer("status")), meta.seconds("creation_timestamp"),
         keyTexts(folder / "params", store.faults), keyTexts(folder / "tags", store.faults)},
        meta.text("source_run_id"),
        meta.text("artifact_location")};
    forEachKeyFile(folder / "metrics", store.faults, [&](const std::string& name, const fs::path& file) {
        for (const auto& point : pointsInFile(file, store.faults))
            logged.score(name, {point.value, point.step});
    });
    store.loggedModels.push_back(std::move(logged));
}

void readExperimentFolder(const fs::path& folder, MlflowContents& store)
{
    static const Strings statuses = {"RUNNING", "RUNNING", "SCHEDULED", "FINISHED", "FAILED", "KILLED"};
    const MetaFile meta(folder, "name", store.faults);
    const std::string id = folder.filename();
    const std::string name = !meta.text("name").empty() ? meta.text("name") : id == "0" ? "Default" : id;
    store.experiments.push_back({id, name, meta.seconds("creation_time"), meta.seconds("last_update_time"),
                                 keyTexts(folder / "tags", store.faults)});
    for (const auto& place : subfoldersOf(folder, &store.faults)) {
        if (!isRunFolder(place))
            continue;
        MlflowContents::Run stored{.folder = place};
        const MetaFile run(place, "status", stored.faults);
        if (run.isDeleted()) {
            ++store.deletedRuns;
            continue;
        }
        const auto status = static_cast<std::size_t>(run.integer("status"));
        stored.run = {.id = place.filename(),
                      .experiment = name,
                      .name = run.text("run_name"),
                      .status = statuses[status < statuses.size() ? status : 0],
                      .started = run.seconds("start_time"),
                      .ended = run.seconds("end_time")};
        stored.location = run.text("artifact_uri");
        store.runs.push_back(std::move(stored));
    }
    for (const auto& place : subfoldersOf(folder / "models", &store.faults))
        readLoggedModelFolder(place, store);
}

void readRegisteredModelFolder(const fs::path& folder, MlflowContents& store)
{
    const MetaFile meta(folder, "name", store.faults);
    MlflowContents::RegisteredModel stored{{.name = folder.filename().native(),
                                            .description = meta.text("description"),
                                            .created = meta.seconds("creation_timestamp"),
                                            .tags = keyTexts(folder / "tags", store.faults)}};
    for (const auto& [alias, number] : keyTexts(folder / "aliases", store.faults))
        stored.model.aliases[alias] = parseInteger(trimmed(number)).value_or(-1);
    for (const auto& place : subfoldersOf(folder, &store.faults)) {
        if (!place.filename().native().starts_with("version-"))
            continue;
        const MetaFile version(place, "version", store.faults);
        if (version.integer("version") > 0)
            stored.versions.push_back({{version.integer("version"), version.seconds("creation_timestamp"),
                                        version.text("description"), version.text("current_stage"),
                                        keyTexts(place / "tags", store.faults), version.text("run_id")},
                                       version.text("source"),
                                       version.text("storage_location")});
    }
    store.registeredModels.push_back(std::move(stored));
}

} // namespace

bool isMlflowExperimentFolder(const fs::path& folder)
{
    std::error_code error;
    std::string meta;
    try {
        meta = fs::is_regular_file(folder / "meta.yaml", error) ? storeText(folder / "meta.yaml") : "";
    } catch (const Error&) {
        meta.clear();
    }
    if (meta.find("artifact_location:") != std::string::npos)
        return meta.find("model_id:") == std::string::npos;
    // Its description may be damaged.
    return parseInteger(folder.filename().native()) &&
           std::ranges::any_of(subfoldersOf(folder), [](const fs::path& run) {
               return api::isMlflowRunId(run.filename().native()) && isRunFolder(run);
           });
}

bool isMlflowFileStore(const fs::path& folder)
{
    return std::ranges::any_of(subfoldersOf(folder), isMlflowExperimentFolder);
}

MlflowContents readMlflowFileStore(const fs::path& folder)
{
    MlflowContents store{.complete = readRunFiles};
    if (isMlflowExperimentFolder(folder)) {
        readExperimentFolder(folder, store);
    } else {
        for (const auto& place : subfoldersOf(folder, &store.faults)) {
            if (isMlflowExperimentFolder(place))
                readExperimentFolder(place, store);
        }
        for (const auto& place : subfoldersOf(folder / ".trash"))
            store.deletedRuns += std::ranges::count_if(subfoldersOf(place), isRunFolder);
        for (const auto& place : subfoldersOf(folder / "models", &store.faults))
            readRegisteredModelFolder(place, store);
    }
    store.sortRuns();
    return store;
}

} // namespace trainyard
