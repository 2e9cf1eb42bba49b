#include "python/requirements.h"

#include <algorithm>

namespace trainyard {
namespace {

// Splits "-r base.txt" and "--requirement=base.txt" alike. The option is empty for a package.
std::pair<std::string, std::string> optionIn(std::string_view line)
{
    if (!line.starts_with('-'))
        return {"", std::string(line)};
    const auto end = std::min(line.starts_with("--") ? line.find_first_of(" \t=") : 2, line.size());
    return {std::string(line.substr(0, end)),
            std::string(trimmed(line.substr(end + (line.substr(end).starts_with('=') ? 1 : 0))))};
}

// Without comments, and with continued lines joined.
Strings logicalLines(const std::string& text)
{
    const std::string plain =
        replaced(replaced(replaced(text, "\xEF\xBB\xBF", ""), "\r\n", "\n"), "\r", "\n");
    Strings lines;
    for (const auto& line : split(replaced(plain, "\\\n", " "), '\n')) {
        const std::string spaced = " " + replaced(line, "\t", " ");
        if (const auto code = trimmed(std::string_view(spaced).substr(0, spaced.find(" #"))); !code.empty())
            lines.emplace_back(code);
    }
    return lines;
}

void readInto(PythonRequirements& wanted, const fs::path& file, bool asConstraints, int depth)
{
    constexpr int kDeepest = 20;
    if (depth > kDeepest)
        throw badInput(phrase("%1 includes itself.", file));
    const std::string text = readFile(file);
    if (text.find('\0') != std::string::npos)
        throw badInput(
            phrase("%1 is not UTF-8 text. PowerShell writes UTF-16; save it again as UTF-8.", file));
    for (const auto& line : logicalLines(text)) {
        const auto [option, value] = optionIn(line);
        if (option == "-r" || option == "--requirement")
            readInto(wanted, file.parent_path() / value, asConstraints, depth + 1);
        else if (option == "-c" || option == "--constraint")
            readInto(wanted, file.parent_path() / value, true, depth + 1);
        else if (asConstraints && option.empty())
            wanted.constraints.push_back(line);
        else
            wanted.add(line, file.parent_path());
    }
}

bool isArchive(std::string_view path)
{
    return path.ends_with(".whl") || path.ends_with(".tar.gz") || path.ends_with(".zip");
}

std::string fileUrl(const fs::path& path)
{
    std::string url = path.lexically_normal();
    for (const auto& [letter, code] : {std::pair("%", "%25"),
                                       {" ", "%20"},
                                       {"#", "%23"},
                                       {"?", "%3F"},
                                       {"'", "%27"},
                                       {"\"", "%22"},
                                       {";", "%3B"},
                                       {"$", "%24"}})
        url = replaced(std::move(url), letter, code);
    // A bracket in the last part starts a list of extras.
    const auto last = url.rfind('/');
    return "file://" + replaced(replaced(url.substr(0, last), "[", "%5B"), "]", "%5D") + url.substr(last);
}

} // namespace

void PythonRequirements::add(std::string_view line, const fs::path& folder)
{
    const auto [option, value] = optionIn(trimmed(line));
    const bool isLocal = value.find("://") == std::string::npos && !value.starts_with('$');
    const bool isPath = isLocal && (value.starts_with('.') || value.starts_with('/') || isArchive(value));
    if (option.empty() && packageNameIn(value) == "python") {
        python = replaced(value.substr(std::string_view("python").size()), " ", "");
        // As in conda, python=3.12 is any release of 3.12.
        python.erase(0, python.find_first_not_of('='));
    } else if ((option == "-f" || option == "--find-links") && isLocal) {
        lines.push_back("--find-links " + fileUrl(folder / value));
    } else if ((option.empty() && isPath) || ((option == "-e" || option == "--editable") && isLocal)) {
        // A copy of a folder's code would go stale, so it is imported from where it lies.
        lines.push_back((isArchive(value) ? "" : "-e ") + fileUrl(folder / value));
        if (std::error_code absent; isArchive(value))
            lines.push_back(phrase("# %1 of %2", fs::path(value).filename(),
                                   fs::last_write_time(folder / value, absent).time_since_epoch().count()));
    } else if (!value.empty() || !option.empty()) {
        lines.emplace_back(trimmed(line));
    }
}

PythonRequirements PythonRequirements::read(const fs::path& file)
{
    PythonRequirements wanted;
    if (file.filename() != "pyproject.toml" && file.filename() != "uv.lock") {
        readInto(wanted, file, false, 0);
        return wanted;
    }
    for (const char* name : {"pyproject.toml", "uv.lock", "uv.toml", ".python-version"}) {
        const fs::path path = file.parent_path() / name;
        if (fs::exists(path) || path == file || wanted.project.empty())
            wanted.project[name] = readFile(path);
    }
    return wanted;
}

std::string packageNameIn(std::string_view line)
{
    std::string name = lowered(line.substr(0, line.find_first_of(" <>=!~;[@(")));
    std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == '.'; }, '-');
    return name.starts_with('-') || name.find_first_of("/:#") != std::string::npos ? "" : name;
}

std::map<std::string, std::string> lockedVersions(std::string_view lock)
{
    std::map<std::string, std::string> versions;
    for (const auto& line : split(lock, '\n')) {
        const std::string pin = split(line, ' ').front();
        if (line.starts_with(kLockHeading))
            versions["python"] = line.substr(kLockHeading.size());
        else if (const auto equals = pin.find("==");
                 equals != std::string::npos && !packageNameIn(pin).empty())
            versions[packageNameIn(pin)] = pin.substr(equals + 2);
    }
    return versions;
}

std::string withoutPasswords(const std::string& lock)
{
    std::string text = lock;
    for (auto start = text.find("://"); start != std::string::npos; start = text.find("://", start)) {
        start += 3;
        const std::string authority = text.substr(start, text.find_first_of("/ \n", start) - start);
        const auto at = authority.rfind('@');
        if (at != std::string::npos && !authority.starts_with("git@") && authority.find("${") > at)
            text.erase(start, at + 1);
    }
    return text;
}

} // namespace trainyard
