#include "pipeline/project_name.h"

#include "base/process.h"
#include "base/text.h"

namespace trainyard {
namespace {

fs::path plainFolder(const fs::path& folder)
{
    std::error_code unknown;
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder, unknown), unknown);
    const fs::path known = unknown ? folder.lexically_normal() : whole;
    return known.has_filename() ? known : known.parent_path();
}

// A linked worktree's .git is a file that says "gitdir: REPOSITORY/.git/worktrees/NAME".
std::string repositoryName(const fs::path& checkout)
{
    std::error_code unknown;
    if (!fs::is_regular_file(checkout / ".git", unknown))
        return checkout.filename();
    const std::string link = readRange(checkout / ".git", 0, 4096);
    const auto end = link.rfind("/.git/worktrees/");
    return end == std::string::npos ? checkout.filename() : fs::path(link.substr(0, end)).filename();
}

} // namespace

std::string projectNameOf(const fs::path& folder)
{
    const fs::path start = plainFolder(folder);
    // A repository of dotfiles in the home folder is not the project of all that lies below it.
    const fs::path home = plainFolder(environmentValue("HOME"));
    for (fs::path place = start; place.has_filename() && place != home; place = place.parent_path()) {
        if (std::error_code unknown; fs::exists(place / ".git", unknown))
            return repositoryName(place);
    }
    return start.filename();
}

} // namespace trainyard
