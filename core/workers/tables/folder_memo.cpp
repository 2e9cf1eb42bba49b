#include "workers/tables/folder_memo.h"

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr auto kEarlierTable = "earlier.parquet";

// The store shares a file between folders by hard links, and never changes one.
std::string stampOf(const fs::path& file)
{
    struct stat status{};
    return ::stat(file.c_str(), &status) != 0 ? ""
                                              : phrase("%1 %2 %3.%4", status.st_ino, status.st_size,
                                                       status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// Some rows of one of the two views.
struct Stretch {
    const char* view;
    std::int64_t first = 0;
    std::int64_t count = 0;
};

} // namespace

FolderMemo::FolderMemo(fs::path folder) : m_folder(std::move(folder))
{
    if (m_folder.empty())
        return;
    // Another run may replace it meanwhile.
    std::error_code absent;
    fs::create_hard_link(m_folder / "table", kEarlierTable, absent);
    const Json memo = Json::parse(readRange(m_folder / "files.json", 0, SIZE_MAX), nullptr, false);
    if (absent || plainText(member(memo, "build")) != stampOf("/proc/self/exe") ||
        plainText(member(memo, "table")) != stampOf(kEarlierTable))
        return;
    memo.at("layouts").get_to(m_layouts);
    memo.at("columns").get_to(m_columns);
    m_typing = memo.at("typing");
    for (const auto& [name, file] : memo.at("files").items())
        m_files[name] = {file.at(0), file.at(1), file.at(2)};
}

bool FolderMemo::holdsOnly(const std::function<fs::path(const std::string&)>& locate) const
{
    return !m_files.empty() && std::ranges::all_of(m_files, [&](const auto& file) {
        return stampOf(locate(file.first)) == file.second.stamp;
    });
}

const Strings* FolderMemo::columnsOf(const std::string& file) const
{
    const auto found = m_files.find(file);
    return found == m_files.end() ? nullptr : &m_layouts.at(found->second.layout);
}

std::optional<std::int64_t> FolderMemo::extend(Duck& duck, const std::vector<FileLayout>& all,
                                               const std::vector<CellSource>& added,
                                               const ReadingOptions& options, const fs::path& root)
{
    constexpr std::size_t kMostStretches = 100;
    const std::string output = options.job().outputs.at("table");
    const std::string addedTable = fs::absolute("added.parquet");
    const TypedRows news = added.empty() ? TypedRows{.typing = m_typing}
                                         : writeTyped(duck, added, options, addedTable, m_typing);
    if (news.typing.at("types") != m_typing.at("types"))
        return std::nullopt;

    TypedRows whole{.typing = news.typing};
    std::vector<Stretch> stretches;
    std::array<Stretch, 2> next{Stretch{"earlier"}, Stretch{"added"}};
    auto newRows = news.byFile.begin();
    for (const auto& file : all) {
        const bool known = m_files.contains(file.name);
        const std::int64_t rows = whole.byFile.emplace_back(known ? m_files.at(file.name).rows : *newRows++);
        Stretch& own = next.at(known ? 0 : 1);
        if (rows > 0 && (stretches.empty() || stretches.back().view != own.view))
            stretches.push_back(own);
        if (rows > 0)
            stretches.back().count += rows;
        own.first += rows;
    }
    if (stretches.size() > kMostStretches)
        return std::nullopt;

    if (news.total() == 0) {
        fs::copy_file(kEarlierTable, output, fs::copy_options::overwrite_existing);
    } else {
        Strings selects;
        for (const auto& stretch : stretches)
            selects.push_back(phrase("(FROM read_parquet(%1, hive_partitioning = false) LIMIT %2 OFFSET %3)",
                                     sqlText(phrase("%1.parquet", stretch.view)), stretch.count,
                                     stretch.first));
        if (duck.writeParquet(join(selects, " UNION ALL "), output, news.notations) != whole.total())
            return std::nullopt;
    }
    write(all, whole, output, root);
    return whole.total();
}

void FolderMemo::write(const std::vector<FileLayout>& files, const TypedRows& typed, const fs::path& table,
                       const fs::path& root) const
{
    if (m_folder.empty())
        return;
    Json memo = {{"build", stampOf("/proc/self/exe")},
                 {"table", stampOf(table)},
                 {"columns", columnsOfAll(files)},
                 {"typing", typed.typing}};
    std::map<Strings, std::size_t> layouts;
    for (std::size_t number = 0; number < files.size(); ++number) {
        const auto [layout, isNew] = layouts.emplace(files[number].columns, layouts.size());
        if (isNew)
            memo["layouts"].push_back(layout->first);
        memo["files"][files[number].name] = {stampOf(root / files[number].name), layout->second,
                                             typed.byFile.at(number)};
    }
    try {
        fs::create_directories(m_folder);
        const TemporaryPath link(m_folder);
        fs::create_hard_link(table, link.path());
        fs::rename(link.path(), m_folder / "table");
        replaceFile(m_folder / "files.json", jsonText(memo));
    } catch (const std::exception&) {
        // The next run reads all the files.
        return;
    }
}

} // namespace trainyard
