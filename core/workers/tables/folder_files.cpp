#include "workers/tables/folder_files.h"

#include "protocol/unfinished_files.h"
#include "workers/tables/delimited_rows.h"
#include "workers/tables/sources.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>
#include <set>

namespace trainyard {
namespace {

// What Spark and its kin leave beside the rows.
bool isJobLitter(const std::string& name)
{
    return contains(Strings{"_SUCCESS", "_temporary", "_metadata", "_common_metadata", "_spark_metadata"},
                    name) ||
           name.starts_with("_committed_") || name.starts_with("_started_") || name.ends_with("_$folder$");
}

// Their files hold deleted and outdated rows too, and only their logs tell which.
void refuseVersionedTable(const fs::path& name)
{
    const char* format =
        name.filename() == "_delta_log" ? "a Delta Lake"
        : name.filename() == ".hoodie"  ? "an Apache Hudi"
        : name.native().ends_with(".metadata.json") && name.parent_path().filename() == "metadata"
            ? "an Apache Iceberg"
            : nullptr;
    if (format)
        throw badInput(
            phrase("This is %1 table, which cannot be read: its files hold outdated rows too. Export "
                   "it to plain Parquet first.",
                   format));
}

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const bool escaped =
            text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
        decoded += escaped ? static_cast<char>(byte) : text[at];
        at += escaped ? 2 : 0;
    }
    return decoded;
}

// A browser's "a (1).csv", or a file manager's "a copy.csv", with the same bytes as a.csv.
bool isCopy(const fs::path& file)
{
    const std::string name = file.filename();
    const std::string lower = lowered(name);
    const std::string ending = name.substr(std::min(name.find('.', 1), name.size()));
    Strings originals;
    if (lower.starts_with("copy of "))
        originals.push_back(name.substr(std::strlen("copy of ")));
    for (const char* mark : {" (", "(", " - copy", " copy", "_copy", "-copy", " - kopie"}) {
        if (const auto at = lower.rfind(mark); at != std::string::npos)
            originals.push_back(name.substr(0, at) + ending);
    }
    return std::ranges::any_of(originals, [&](const std::string& original) {
        const fs::path other = file.parent_path() / original;
        std::error_code absent;
        if (original == name || !fs::is_regular_file(other, absent) || sizeOrZero(other) != sizeOrZero(file))
            return false;
        std::ifstream one(file);
        std::ifstream two(other);
        return std::equal(std::istreambuf_iterator<char>(one), {}, std::istreambuf_iterator<char>(two));
    });
}

using ColumnSet = std::set<std::string>;

ColumnSet setOf(const Strings& names)
{
    ColumnSet set;
    for (const auto& name : names)
        set.insert(lowered(name));
    return set;
}

} // namespace

Strings tableFilesIn(const fs::path& folder)
{
    Strings names;
    for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator();
         ++entry) {
        const std::string name = entry->path().filename();
        refuseVersionedTable(entry->path());
        if (isHiddenOrUnfinished(name) || isBackup(name) || isJobLitter(name))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() && isCopy(entry->path()))
            logLine(phrase("%1 is a copy of another file, and is read once.", name));
        else if (entry->is_regular_file())
            names.push_back(entry->path().lexically_relative(folder));
    }
    if (names.empty())
        throw badInput("The folder has no file to read.");
    std::ranges::sort(names);
    for (const auto& name : names) {
        if ((name.ends_with("-wal") || name.ends_with("-journal")) &&
            std::ranges::binary_search(names, name.substr(0, name.rfind('-'))))
            throw badInput(
                phrase("%1 is a SQLite database that is in use. Give it as the `path` of a step of its own.",
                       name.substr(0, name.rfind('-'))));
    }
    return names;
}

std::vector<std::pair<std::string, std::string>> partitionsOf(const fs::path& file)
{
    std::vector<std::pair<std::string, std::string>> partitions;
    for (const auto& folder : file.parent_path()) {
        const std::string& name = folder.native();
        if (const auto equals = name.find('='); equals != std::string::npos && equals > 0)
            partitions.emplace_back(
                percentDecoded(name.substr(0, equals)),
                replaced(percentDecoded(name.substr(equals + 1)), "__HIVE_DEFAULT_PARTITION__", ""));
    }
    return partitions;
}

bool isBlankFile(const fs::path& file)
{
    constexpr std::size_t kLongest = 4096;
    if (sizeOrZero(file) > kLongest)
        return false;
    return replaced(firstBytes(file, kLongest), "\xEF\xBB\xBF", "").find_first_not_of(" \t\r\n") ==
           std::string::npos;
}

void refuseOddLayouts(std::vector<FileLayout> files)
{
    // So that 9.csv comes before 10.csv.
    std::ranges::sort(files, [](const FileLayout& one, const FileLayout& other) {
        return ::strverscmp(one.name.c_str(), other.name.c_str()) < 0;
    });
    std::map<ColumnSet, std::size_t> votes;
    for (const auto& file : files)
        votes[setOf(file.columns)] += file.count;
    const FileLayout& usual = *std::ranges::max_element(
        files, {}, [&](const FileLayout& file) { return votes[setOf(file.columns)]; });
    const ColumnSet expected = setOf(usual.columns);

    std::vector<Error> faults;
    ColumnSet seen;
    for (const auto& file : files) {
        const ColumnSet own = setOf(file.columns);
        // A file from before a column was added lacks it, and nothing else is odd about it.
        const bool earlier = std::ranges::includes(expected, own) && own.size() * 2 >= expected.size();
        const auto lacking = std::ranges::find_if(usual.columns, [&](const std::string& name) {
            return !own.contains(lowered(name)) && (!earlier || seen.contains(lowered(name)));
        });
        if (lacking == usual.columns.end())
            seen.insert(own.begin(), own.end());
        else
            faults.push_back(badInput(
                phrase("%1: It has no column '%2', which %3 has.", file.name, *lacking, usual.name)));
    }
    if (!faults.empty())
        throw BadFiles(std::move(faults));
}

Strings columnsOfAll(const std::vector<FileLayout>& files)
{
    Strings names;
    ColumnSet known;
    for (const auto& file : files) {
        for (const auto& name : file.columns) {
            if (known.insert(lowered(name)).second)
                names.push_back(name);
        }
    }
    return names;
}

} // namespace trainyard
