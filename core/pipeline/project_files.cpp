#include "pipeline/project_files.h"

#include "base/paths.h"
#include "pipeline/litter.h"
#include "qt/tr.h"

#include <dirent.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::size_t kMostCodeFiles = 20'000;
constexpr std::uint64_t kLongestSource = std::uint64_t{32} << 20U;
constexpr std::uint64_t kLongestSettings = std::uint64_t{1} << 20U;
// More than this in one folder are records rather than settings.
constexpr std::size_t kMostSettingsFiles = 100;
// How many entries are read below a folder without finding a source, before it counts as data.
constexpr std::ptrdiff_t kPatience = 2000;
constexpr std::ptrdiff_t kGlance = 20;

using NameSet = std::set<std::string, std::less<>>;

NameSet nameSet(std::string_view words)
{
    const Strings names = split(words, ' ');
    return {names.begin(), names.end()};
}

std::string_view endingOf(std::string_view name)
{
    return name.substr(std::min(name.rfind('.'), name.size()));
}

bool hasSourceEnding(std::string_view name)
{
    static const NameSet endings = nameSet(
        ".py .pyi .pyx .pxd .ipynb .sh .bash .zsh .sbatch .slurm .r .R .Rmd .jl .lua .pl .rb .js .ts .go .rs "
        ".java .scala .c .cc .cpp .cu .cuh .h .hpp .m .sql .cmake .mk .proto");
    return endings.contains(endingOf(name));
}

bool looksLikeSettings(std::string_view name)
{
    static const NameSet endings = nameSet(
        ".yaml .yml .toml .json .jsonnet .cfg .conf .ini .gin .lock .txt .md .jinja .j2 .python-version");
    return endings.contains(endingOf(name)) || endingOf(name).empty();
}

class ProjectSurvey {
public:
    ProjectSurvey(fs::path folder, fs::path workspace)
        : m_folder(std::move(folder)), m_workspace(std::move(workspace))
    {
    }

    void add(const fs::path& name)
    {
        std::error_code absent;
        const fs::path file = m_folder / name;
        if (fs::is_regular_file(fs::symlink_status(file, absent)) && !holdsSecrets(file) &&
            sizeOrZero(file) <= (isSourceFile(name) ? kLongestSource : kLongestSettings) &&
            ::access(file.c_str(), R_OK) == 0)
            found.code.insert(name);
        if (found.code.size() > kMostCodeFiles)
            throw Error(
                ErrorCode::TooLarge,
                Tr::tr("%1 holds more than %2 files of code. Run the command from its project's own folder.",
                       m_folder, kMostCodeFiles));
    }

    void search(const fs::path& inside, bool takesSettings, std::ptrdiff_t& patience)
    {
        const Entries entries = read(inside, patience);
        for (const auto& name : entries.sources)
            add(inside / name);
        for (const auto& name : entries.settings) {
            if (takesSettings && entries.settings.size() <= kMostSettingsFiles)
                m_settings.insert(inside / name);
        }
        const bool holdsCode = inside.empty() || !entries.sources.empty();
        std::ptrdiff_t forAll = 10 * kPatience;
        for (const auto& name : entries.folders) {
            const fs::path child = inside / name;
            if (!holdsCode && patience <= 0)
                return;
            if (!isWorthSearching(child))
                continue;
            // Beside code, one folder of data must not use up the patience of the next.
            const std::ptrdiff_t share = std::clamp(forAll, kGlance, kPatience);
            std::ptrdiff_t left = share;
            search(child, takesSettings && !holdsRecords(name), holdsCode ? left : patience);
            forAll -= share - left;
            if (holdsCode && left <= 0)
                giveUpOn(child);
        }
    }

    void addSettings()
    {
        for (const auto& name : m_settings)
            add(name);
    }

    ProjectFiles found;

private:
    struct Entries {
        Strings sources;
        Strings settings;
        std::set<std::string> folders;
    };

    // The few sources that came up there stay.
    void giveUpOn(const fs::path& inside)
    {
        found.data.push_back(inside);
        const std::string prefix = inside / "";
        for (auto name = m_settings.lower_bound(prefix);
             name != m_settings.end() && name->starts_with(prefix);)
            name = m_settings.erase(name);
    }

    // Its JSON and YAML files are data, or what earlier runs wrote.
    static bool holdsRecords(const std::string& name)
    {
        static const NameSet names = nameSet("data dataset datasets output outputs out results runs logs "
                                             "lightning_logs multirun checkpoints build");
        return names.contains(lowered(name)) || name.starts_with("checkpoint-");
    }

    bool isWorthSearching(const fs::path& inside)
    {
        static const NameSet stores = nameSet("wandb mlruns mlartifacts node_modules __pycache__");
        const fs::path folder = m_folder / inside;
        const std::string name = inside.filename();
        if (name == ".git" || name == ".pixi" || isEnvironmentFolder(folder)) {
            found.direct.push_back(folder);
            return false;
        }
        return !name.starts_with('.') && !stores.contains(name) && folder != m_workspace &&
               !holdsSecrets(folder);
    }

    // std::filesystem would build a path for each of a hundred thousand names.
    Entries read(const fs::path& inside, std::ptrdiff_t& patience) const
    {
        Entries entries;
        const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir((m_folder / inside).c_str()), ::closedir);
        while (const dirent* entry = folder ? ::readdir(folder.get()) : nullptr) {
            const std::string_view name = entry->d_name;
            if (name == "." || name == "..")
                continue;
            if (!inside.empty() && entries.sources.empty() && --patience <= 0)
                return {};
            std::error_code gone;
            if (entry->d_type == DT_DIR ||
                (entry->d_type == DT_UNKNOWN &&
                 fs::is_directory(fs::symlink_status(m_folder / inside / name, gone))))
                entries.folders.emplace(name);
            else if (hasSourceEnding(name))
                entries.sources.emplace_back(name);
            else if (entries.settings.size() <= kMostSettingsFiles && looksLikeSettings(name))
                entries.settings.emplace_back(name);
        }
        return entries;
    }

    fs::path m_folder;
    fs::path m_workspace;
    std::set<std::string> m_settings; // unless their folder turns out to be data
};

} // namespace

bool isSourceFile(const fs::path& file)
{
    return hasSourceEnding(file.filename().native());
}

bool isEnvironmentFolder(const fs::path& folder)
{
    std::error_code unreadable;
    return fs::exists(folder / "pyvenv.cfg", unreadable) || fs::exists(folder / "conda-meta", unreadable);
}

ProjectFiles surveyProject(const fs::path& folder, const Strings& command, const fs::path& workspace)
{
    ProjectSurvey survey(folder, fs::weakly_canonical(workspace));
    std::ptrdiff_t unlimited = 0;
    survey.search({}, true, unlimited);
    survey.addSettings();
    for (const auto& word : command) {
        const fs::path named = (folder / word.substr(word.find('=') + 1)).lexically_normal();
        std::error_code absent;
        if (isWithin(named.native(), folder.native()) && !isWithinAny(named.native(), survey.found.direct) &&
            (isSourceFile(named) || looksLikeSettings(named.filename().native())) &&
            fs::canonical(named, absent) == named)
            survey.add(named.lexically_relative(folder));
    }
    return std::move(survey.found);
}

} // namespace trainyard
